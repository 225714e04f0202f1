package dev.mipscope.diagnostics.gpu;

import static dev.mipscope.console.text.Formats.count;
import static dev.mipscope.console.text.Formats.megabytes;
import static dev.mipscope.diagnostics.shared.PanelCells.meshes;

import dev.mipscope.base.Units;
import dev.mipscope.console.Console;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.shared.NameLookup;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.DeviceGoneException;
import dev.mipscope.gpu.device.EvictableResource;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.MemoryClass;
import java.util.List;
import java.util.Set;

/** The commands that act on GPU resources directly: EvictResource, MakeResident, FlushGPU and LoseDevice. */
public final class ResourceCommands {
    private static final int HIGHEST_PRIORITY = 1000;

    private final Runnable deviceReset;
    private final Gpu gpu;
    private final Console console;

    public ResourceCommands(Gpu gpu, Runnable deviceReset, Console console) {
        this.deviceReset = deviceReset;
        this.gpu = gpu;
        this.console = console;
    }

    public Command[] all() {
        Param name = Param.word("NAME", "A mesh's name in ListResources, or else any part of names or a glob")
                .completing(gpu.residency()::labels);
        return new Command[] {
            Command.named("EvictResource", "Takes meshes off the GPU")
                    .help("Their room is free once the GPU has finished reading it, and each comes back when it is next"
                            + " drawn. Textures are the streamer's to evict: see StreamOut.")
                    .required(name)
                    .example("EvictResource *")
                    .runs(args -> evict(matching(args.text("NAME")))),
            Command.named("MakeResident", "Puts meshes on the GPU ahead of need")
                    .help("They stay for at least ResidencyGraceTime.")
                    .required(name)
                    .option(
                            "-priority",
                            "Meshes with the lowest priority are evicted first; all start at 0",
                            Param.integer("N", "The priority", -HIGHEST_PRIORITY, HIGHEST_PRIORITY))
                    .example("MakeResident * -priority 1")
                    .runs(this::makeResident),
            Command.named("FlushGPU", "Waits until the GPU is idle, and frees all that waited for a fence")
                    .runs(args -> flush()),
            Command.named("LoseDevice", "Destroys the OpenGL context and recovers, as after a driver's reset")
                    .help(
                            "MANAGED resources and every resident mip are restored before it answers; DEFAULT ones are"
                                    + " made again by their owners. A window closes and opens again, since it holds its context.")
                    .runs(args -> loseDevice())
        };
    }

    private List<EvictableResource> matching(String typed) throws CommandException {

        Set<String> labels = Set.copyOf(NameLookup.resourceNames(gpu.residency().labels(), typed, "mesh"));
        return gpu.residency().all().stream()
                .filter(mesh -> labels.contains(mesh.label()))
                .toList();
    }

    private static Result evict(List<EvictableResource> matches) {
        List<EvictableResource> leaving =
                matches.stream().filter(EvictableResource::isResident).toList();
        leaving.forEach(EvictableResource::evict);
        return answer("Evicted %s", leaving, matches.size(), "off the GPU");
    }

    private Result makeResident(Args args) throws CommandException {
        List<EvictableResource> matches = matching(args.text("NAME"));
        List<EvictableResource> coming =
                matches.stream().filter(mesh -> !mesh.isResident()).toList();
        for (EvictableResource mesh : matches) {
            if (args.has("-priority")) {
                mesh.setPriority(args.integer("N"));
            }
            try {
                mesh.makeResident();
            } catch (OutOfDeviceMemoryException e) {
                throw new CommandException("Out of GPU memory: " + e.getMessage() + ".", e);
            }
        }
        return answer("Put %s on the GPU", coming, matches.size(), "there");
    }

    /** Says what was done to some meshes, and how many other matches were already on or off the GPU as asked. */
    private static Result answer(String doneTemplate, List<EvictableResource> changed, int matches, String where) {
        long sizeBytes =
                changed.stream().mapToLong(EvictableResource::sizeBytes).sum();
        int others = matches - changed.size();
        return Result.line(
                new JsonFields().put("meshes", changed.size()).put("bytes", sizeBytes),
                doneTemplate.replace("%s", meshes(changed.size()) + " (" + megabytes(sizeBytes) + ")"),
                others == 0 ? "." : "; " + others + (others == 1 ? " was " : " were ") + where + " already.");
    }

    private Result flush() {
        int releases = gpu.timeline().retiredCount();
        gpu.timeline().flush();
        return Result.line(
                new JsonFields()
                        .put("passedFence", gpu.timeline().passedFence())
                        .put("releases", releases),
                "The GPU is idle; " + count(releases, "release") + " had been waiting.");
    }

    private Result loseDevice() throws CommandException {
        long startNanos = System.nanoTime();
        try {
            deviceReset.run();
        } catch (DeviceGoneException e) {
            console.requestQuit();
            throw new CommandException("No new context can be had.", e);
        }
        double seconds = Units.secondsSince(startNanos);
        long restoredBytes = ResourceList.totalBytes(gpu.resources().stream()
                .filter(info -> info.memoryClass() == MemoryClass.MANAGED)
                .toList());
        return Result.line(
                new JsonFields()
                        .put("deviceResets", gpu.resets())
                        .put("restoredBytes", restoredBytes)
                        .put("wallSeconds", seconds),
                "The device was lost and made again in " + Formats.decimal(seconds, 2) + " s, with "
                        + megabytes(restoredBytes) + " of MANAGED resources.");
    }
}
