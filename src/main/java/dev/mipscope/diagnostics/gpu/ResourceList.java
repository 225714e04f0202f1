package dev.mipscope.diagnostics.gpu;

import dev.mipscope.base.EnumWords;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.shared.ListOutput;
import dev.mipscope.diagnostics.shared.NameLookup;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.resource.MemoryClass;
import dev.mipscope.gpu.resource.ResourceInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** The ListResources command, which lists every resource of the GPU layer, such as textures, buffers and meshes. */
public final class ResourceList {
    private static final ListOutput OUTPUT =
            ListOutput.withColumns("name", "kind", "class", "usage", "state", "bytes", "resident", "lastUseFrame");

    private ResourceList() {}

    public static Command of(Gpu gpu) {
        String[] classes = Arrays.stream(MemoryClass.values()).map(Enum::name).toArray(String[]::new);
        String[] kinds =
                Arrays.stream(ResourceInfo.Kind.values()).map(EnumWords::of).toArray(String[]::new);
        Command.Builder command = Command.named(
                        "ListResources", "Lists every resource of the GPU runtime, largest first")
                .help("A mesh lies within buffers that are listed too, so the total leaves meshes out. A streaming"
                        + " texture has a row for its tail and one for its larger chain.")
                .optional(Param.word("NAME", "A resource's name, or else any part of names or a glob"))
                .option("-class", "Only one memory class", Param.choice("CLASS", "The class", classes))
                .option("-kind", "Only one kind", Param.choice("KIND", "The kind", kinds));
        return OUTPUT.addOptions(command)
                .example("ListResources -class DEFAULT")
                .example("ListResources -kind mesh")
                .runs(args -> list(chosen(gpu.resources(), args), gpu.timeline().frame(), args));
    }

    /** Sums some resources' sizes. Meshes are left out, because they lie within buffers that are resources too. */
    static long totalBytes(List<ResourceInfo> resources) {
        return resources.stream()
                .filter(info -> info.kind() != ResourceInfo.Kind.MESH)
                .mapToLong(ResourceInfo::sizeBytes)
                .sum();
    }

    private static List<ResourceInfo> chosen(List<ResourceInfo> all, Args args) throws CommandException {
        List<String> labels = all.stream().map(ResourceInfo::label).distinct().toList();
        Set<String> named =
                Set.copyOf(args.has("NAME") ? NameLookup.resourceNames(labels, args.text("NAME"), "resource") : labels);
        return all.stream()
                .filter(info -> named.contains(info.label()))
                .filter(info -> !args.has("-class") || info.memoryClass().name().equals(args.text("CLASS")))
                .filter(info -> !args.has("-kind") || EnumWords.of(info.kind()).equals(args.text("KIND")))
                .sorted(Comparator.comparingLong(ResourceInfo::sizeBytes)
                        .reversed()
                        .thenComparing(ResourceInfo::label))
                .toList();
    }

    private static Result list(List<ResourceInfo> matching, long frame, Args args) throws CommandException {
        List<ResourceInfo> resources = OUTPUT.top(matching, args);
        Table table = new Table()
                .left("Resource", "Kind", "Class", "Usage", "State")
                .right("Size")
                .left("Where")
                .right("Last use");
        List<JsonFields> rows = new ArrayList<>();
        for (ResourceInfo info : resources) {
            List<String> usage = info.usage().stream().sorted().map(Enum::name).toList();
            boolean used = info.lastUseFrame() != ResourceInfo.NEVER_USED;
            table.row(
                    Style.NAME.of(info.label()),
                    EnumWords.of(info.kind()),
                    info.memoryClass(),
                    String.join(", ", usage),
                    info.state() == null ? "" : info.state(),
                    size(info.sizeBytes()),
                    info.resident() ? "GPU" : info.memoryClass().isOnGpu() ? Style.WARNING.of("evicted") : "RAM",
                    used ? ago(frame - info.lastUseFrame()) : "never");
            rows.add(new JsonFields()
                    .put("name", info.label())
                    .put("kind", EnumWords.of(info.kind()))
                    .put("class", info.memoryClass())
                    .put("usage", usage)
                    .put("state", info.state())
                    .put("bytes", info.sizeBytes())
                    .put("resident", info.resident())
                    .put("lastUseFrame", used ? info.lastUseFrame() : null));
        }
        long totalBytes = totalBytes(resources);
        String total = totalBytes == 0 ? "" : Formats.megabytes(totalBytes);
        table.total(Formats.count(resources.size(), "resource"), "", "", "", "", total, "", "");
        Text text = new Text().table(table);
        OUTPUT.finish(rows, matching.size(), args, text);
        return Result.of(new JsonFields().put("resources", rows).put("totalBytes", totalBytes), text);
    }

    private static String size(long bytes) {
        if (bytes == 0) {
            return "";
        }
        return bytes < 1024 ? bytes + " B" : bytes < 1 << 17 ? bytes / 1024 + " KB" : Formats.megabytes(bytes);
    }

    private static String ago(long frames) {
        return frames == 0 ? "this frame" : Formats.count(frames, "frame") + " ago";
    }
}
