package dev.mipscope.diagnostics.explain;

import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.shared.GroupNames;
import dev.mipscope.diagnostics.shared.NameLookup;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.plan.StreamType;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The commands ListStreamingTextures and ListTextures, which print a filtered and sorted table of textures. */
public final class ListCommands {
    private final Streamer streamer;
    private final GroupNames groups;
    private final NameLookup names;

    public ListCommands(Streamer streamer, GroupNames groups, NameLookup names) {
        this.streamer = streamer;
        this.groups = groups;
        this.names = names;
    }

    public Command streamingTextures() {
        return withOptions(Command.named("ListStreamingTextures", "Lists the textures that stream, largest first"))
                .help("Wanted is before the budget, and Limit names what keeps the next larger mip out. Priority is"
                        + " that of the texture's next mip: from 100 up it is wanted, and higher goes first.")
                .example("ListStreamingTextures")
                .example("ListStreamingTextures sign -sort short")
                .runs(args -> list(args, /* all= */ false));
    }

    public Command allTextures() {
        return withOptions(Command.named("ListTextures", "Lists every texture, and says why one does not stream"))
                .example("ListTextures -sort source -top 10")
                .example("ListTextures -group WorldNormalMap")
                .runs(args -> list(args, /* all= */ true));
    }

    private Command.Builder withOptions(Command.Builder command) {
        String[] types =
                Stream.of(StreamType.values()).map(StreamType::toString).toArray(String[]::new);
        command.optional(names.textureParam())
                .option(
                        "-sort",
                        "Orders the rows: by resident bytes (size), bytes of all mips (source), name, wanted bytes, mips"
                                + " missing (short), priority or distance",
                        Param.choice("ORDER", "", "size", "source", "name", "wanted", "short", "priority", "distance"))
                .option("-type", "Keeps one stream type", Param.choice("TYPE", "", types))
                .option(
                        "-group",
                        "Keeps one texture group",
                        Param.word("GROUP", "").completing(groups::all))
                .option("-material", "Keeps the textures of a material", names.materialParam());
        return TextureTables.OUTPUT.addOptions(command);
    }

    private Result list(Args args, boolean all) throws CommandException {
        Collection<ManagedTexture> named = args.has("NAME")
                ? names.textures(args.text("NAME"))
                : streamer.inventory().textures().all();
        Predicate<TextureStatus> wanted = filter(args);
        String order = args.optionalText("ORDER").orElse("size");
        streamer.refresh();
        List<TextureFacts> matching = named.stream()
                .map(texture -> TextureFacts.of(streamer.status(), texture))
                .filter(facts -> wanted.test(facts.status()))
                .sorted(order(order))
                .toList();
        List<TextureFacts> listable = matching.stream()
                .filter(facts -> all || facts.status().streams())
                .toList();
        List<TextureFacts> rows = TextureTables.OUTPUT.top(listable, args);

        Text text = rows.isEmpty()
                ? new Text().line("No textures to list.")
                : new Text().table(TextureTables.table(rows, all, order.equals("source")));
        if (listable.size() < matching.size()) {
            text.line(Style.DIM.of(
                    "Left out: " + Formats.count(matching.size() - listable.size(), "non-streaming texture")
                            + ". ListTextures says why."));
        }
        List<JsonFields> fields = rows.stream().map(TextureFacts::fields).toList();
        TextureTables.OUTPUT.finish(fields, listable.size(), args, text);
        return Result.of(new JsonFields().put("textures", fields), text);
    }

    private Predicate<TextureStatus> filter(Args args) throws CommandException {
        Predicate<TextureStatus> filter = status -> true;
        if (args.has("-type")) {
            filter = filter.and(status -> status.streamType().toString().equals(args.text("TYPE")));
        }
        if (args.has("-group")) {
            String group = groups.named(args.text("GROUP"));
            filter = filter.and(status -> status.policy().group().name().equalsIgnoreCase(group));
        }
        if (args.has("-material")) {
            Set<String> used = names.texturesOfMaterial(args.text("MATERIAL"));
            filter = filter.and(status -> used.contains(status.name()));
        }
        return filter;
    }

    /** Returns the order that -sort names. Rows arrive in order of name and the sort is stable, so names break ties. */
    private static Comparator<TextureFacts> order(String order) {
        ToDoubleFunction<TextureFacts> key =
                switch (order) {
                    case "name" -> facts -> 0;
                    case "source" -> facts -> -facts.status().sourceBytes();
                    case "wanted" -> facts -> -facts.status().wantedBytes();
                    case "short" ->
                        facts -> facts.status().residentMips()
                                - facts.status().decision().wantedMips();
                    case "priority" -> facts -> -facts.status().decision().priority();
                    case "distance" ->
                        facts -> facts.neediest()
                                .map(use -> use.estimate().distance())
                                .orElse(Float.POSITIVE_INFINITY);
                    default -> facts -> -facts.status().residentBytes();
                };
        return Comparator.comparingDouble(key);
    }
}
