package dev.mipscope.diagnostics.explain;

import dev.mipscope.base.OpaqueNames;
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
import dev.mipscope.diagnostics.explain.MaterialUses.MaterialUse;
import dev.mipscope.diagnostics.shared.ListOutput;
import dev.mipscope.diagnostics.shared.NameLookup;
import dev.mipscope.diagnostics.shared.TextureCost;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.Streamer;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;

/** The ListMaterials command, which lists the memory that each material's textures take, and its pixels on screen. */
public final class MaterialList {
    private static final ListOutput OUTPUT =
            ListOutput.withColumns("name", "textures", "objects", "residentBytes", "sourceBytes", "pixels");

    /** One material's row. {@code pixels} is empty where nothing was counted. */
    private record Row(MaterialUse material, TextureCost cost, Optional<Long> pixels) {
        List<String> textureNames() {
            return material.textures().stream().map(ManagedTexture::name).toList();
        }

        List<String> textureLabels() {
            return material.textures().stream()
                    .map(texture -> OpaqueNames.withSlot(texture.name(), material.slotOf(texture)))
                    .toList();
        }

        JsonFields fields() {
            return new JsonFields()
                    .put("name", material.name())
                    .put("textures", textureNames())
                    .put("objects", material.objects())
                    .put("residentBytes", cost.residentBytes())
                    .put("sourceBytes", cost.sourceBytes())
                    .put("pixels", pixels)
                    .putEach(
                            "slots",
                            material.slots().entrySet(),
                            slot -> new JsonFields()
                                    .put("slot", slot.getKey())
                                    .put("texture", slot.getValue().name()));
        }
    }

    private final Streamer streamer;
    private final NameLookup names;

    public MaterialList(Streamer streamer, NameLookup names) {
        this.streamer = streamer;
        this.names = names;
    }

    public Command command() {
        Command.Builder command = Command.named(
                        "ListMaterials", "Lists what each material's textures cost, largest first")
                .help("A texture that materials share counts in each of their rows, and once in the total. Materials"
                        + " without textures, and those of particles and other untracked effects, are not listed.")
                .optional(names.materialParam())
                .option(
                        "-sort",
                        "Orders the rows: by resident bytes (size), bytes of all mips (source), pixels or name",
                        Param.choice("ORDER", "", "size", "source", "pixels", "name"))
                .option("-texture", "Keeps the materials that use a texture", names.textureParam());
        return OUTPUT.addOptions(command)
                .example("ListMaterials -sort source -top 10")
                .runs(this::list);
    }

    private Result list(Args args) throws CommandException {
        MaterialUses uses =
                new MaterialUses(streamer.inventory().objects().table().all());
        List<MaterialUse> materials = chosen(uses.all(), args);
        streamer.countEveryPixel();
        streamer.refresh();
        Optional<ToLongFunction<MaterialUse>> pixels =
                streamer.measuring().latestCount().map(uses::pixelsIn);
        List<Row> matching = materials.stream()
                .map(material -> new Row(
                        material, TextureCost.of(material.textures()), pixels.map(of -> of.applyAsLong(material))))
                .sorted(order(args.optionalText("ORDER").orElse("size")))
                .toList();
        List<Row> rows = OUTPUT.top(matching, args);
        List<JsonFields> fields = rows.stream().map(Row::fields).toList();
        Text text = rows.isEmpty() ? new Text().line("No materials to list.") : new Text().table(table(rows));
        OUTPUT.finish(fields, matching.size(), args, text);
        return Result.of(new JsonFields().put("materials", fields), text);
    }

    private List<MaterialUse> chosen(List<MaterialUse> all, Args args) throws CommandException {
        List<String> known = all.stream().map(MaterialUse::name).distinct().toList();
        Set<String> named =
                Set.copyOf(args.has("MATERIAL") ? NameLookup.materialNames(known, args.text("MATERIAL")) : known);
        Set<ManagedTexture> used = args.has("-texture") ? Set.copyOf(names.textures(args.text("NAME"))) : Set.of();
        return all.stream()
                .filter(material -> named.contains(material.name()))
                .filter(material -> used.isEmpty() || !Collections.disjoint(used, material.textures()))
                .toList();
    }

    private static Comparator<Row> order(String order) {
        ToLongFunction<Row> key =
                switch (order) {
                    case "name" -> row -> 0;
                    case "source" -> row -> -row.cost().sourceBytes();
                    case "pixels" -> row -> -row.pixels().orElse(0L);
                    default -> row -> -row.cost().residentBytes();
                };
        return Comparator.comparingLong(key).thenComparing(row -> row.material().name(), String.CASE_INSENSITIVE_ORDER);
    }

    private static Table table(List<Row> rows) {
        Table table = new Table()
                .left("Material")
                .right("Resident", "Source", "Pixels", "Objects")
                .left("Textures")
                .expendable("Textures", "Objects");
        for (Row row : rows) {
            table.row(
                    Style.NAME.of(row.material().name()),
                    Formats.megabytes(row.cost().residentBytes()),
                    Formats.megabytes(row.cost().sourceBytes()),
                    row.pixels().map(String::valueOf).orElse("-"),
                    row.material().objects(),
                    String.join(", ", row.textureLabels()));
        }
        TextureCost total = TextureCost.of(
                rows.stream().flatMap(row -> row.material().textures().stream()).toList());
        return table.total(
                Formats.count(rows.size(), "material"),
                Formats.megabytes(total.residentBytes()),
                Formats.megabytes(total.sourceBytes()),
                "",
                "",
                "");
    }
}
