package dev.mipscope.diagnostics.explain;

import dev.mipscope.base.OutputFile;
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
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** ListStreamingTextures and ListTextures. */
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
                .runs(args -> list(args, false));
    }

    public Command allTextures() {
        return withOptions(Command.named("ListTextures", "Lists every texture, and says why one does not stream"))
                .example("ListTextures -group WorldNormalMap")
                .runs(args -> list(args, true));
    }

    private Command.Builder withOptions(Command.Builder command) {
        String[] types =
                Stream.of(StreamType.values()).map(StreamType::toString).toArray(String[]::new);
        return command.optional(names.textureParam())
                .option(
                        "-sort",
                        "Orders the rows: by resident bytes (size), name, wanted bytes, mips missing (short), priority"
                                + " or distance",
                        Param.choice("ORDER", "", "size", "name", "wanted", "short", "priority", "distance"))
                .option("-type", "Keeps one stream type", Param.choice("TYPE", "", types))
                .option(
                        "-group",
                        "Keeps one texture group",
                        Param.word("GROUP", "").completing(groups::all))
                .option("-csv", "Also writes the rows to a file", Param.outputFile("FILE", "", TextureTables.CSV));
    }

    private Result list(Args args, boolean all) throws CommandException {
        Collection<ManagedTexture> named = args.has("NAME")
                ? names.textures(args.text("NAME"))
                : streamer.inventory().textures().all();
        Predicate<TextureStatus> wanted = filter(args);
        streamer.refresh();
        List<TextureFacts> matching = named.stream()
                .map(texture -> TextureFacts.of(streamer.status(), texture))
                .filter(facts -> wanted.test(facts.status()))
                .sorted(order(args.optionalText("ORDER").orElse("size")))
                .toList();
        List<TextureFacts> rows = matching.stream()
                .filter(facts -> all || facts.status().streams())
                .toList();

        Text text = rows.isEmpty()
                ? new Text().line("No textures to list.")
                : new Text().table(TextureTables.forPeople(rows, all));
        if (rows.size() < matching.size()) {
            text.line(Style.DIM.of("Left out: " + Formats.count(matching.size() - rows.size(), "non-streaming texture")
                    + ". ListTextures says why."));
        }
        if (args.has("-csv")) {
            writeCsv(args.output("FILE"), rows);
            text.line(
                    "Wrote ",
                    Formats.count(rows.size(), "row"),
                    " to ",
                    Style.NAME.of(args.output("FILE").toString()));
        }
        return Result.of(
                new JsonFields()
                        .put("textures", rows.stream().map(TextureFacts::fields).toList()),
                text);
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
        return filter;
    }

    /** The rows arrive in order of name and the sort is stable, so names break ties. */
    private static Comparator<TextureFacts> order(String order) {
        ToDoubleFunction<TextureFacts> key =
                switch (order) {
                    case "name" -> facts -> 0;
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

    private static void writeCsv(OutputFile file, List<TextureFacts> rows) throws CommandException {
        try {
            file.write(out -> {
                try (Writer writer = new OutputStreamWriter(out, StandardCharsets.UTF_8)) {
                    TextureTables.forSpreadsheets(rows).writeCsv(writer);
                }
            });
        } catch (IOException e) {
            throw new CommandException(String.valueOf(e.getMessage()), e);
        }
    }
}
