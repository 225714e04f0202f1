package dev.mipscope.app.commands;

import dev.mipscope.api.Bounds;
import dev.mipscope.app.flight.CameraLines;
import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.base.NameTable;
import dev.mipscope.base.OpaqueNames;
import dev.mipscope.config.ObjectOptions;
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
import dev.mipscope.diagnostics.shared.TextureCost;
import dev.mipscope.scene.World;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.PlacedObject;
import dev.mipscope.streaming.TextureInventory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The ListObjects command, which lists the objects of every loaded level and everything spawned, with the memory that
 * their textures take.
 */
final class ObjectList {
    private static final ListOutput OUTPUT = ListOutput.withColumns(
            "name",
            "owner",
            "shown",
            "type",
            "material",
            "triangles",
            "min",
            "max",
            "streamingDistanceMultiplier",
            "forceMipStreaming",
            "textures",
            "residentBytes",
            "sourceBytes");

    private record Costed(OwnedObject entry, TextureCost cost) {}

    private final World world;

    /** The streamer's records of the objects whose bounds it knows, by name. */
    private final NameTable<PlacedObject> tracked;

    private final NameLookup names;

    ObjectList(Viewer viewer, TextureInventory inventory) {
        this.world = viewer.scene();
        this.tracked = inventory.objects().table();
        this.names = viewer.queries().names();
    }

    Command definition() {
        Command.Builder command = Command.named(
                        "ListObjects", "Lists the objects, where they are and what their textures cost")
                .help("It covers every loaded level, hidden or not, and all that is spawned. Untracked objects are"
                        + " particles, effects and spawned decals. A shared texture counts in each of its objects' rows,"
                        + " and once in the total.")
                .optional(Param.word("GLOB", "An id, an object's or a node's name, or else any part of names or a glob")
                        .completing(() -> Stream.concat(world.ids().stream(), tracked.names().stream())
                                .distinct()
                                .toList()))
                .option(
                        "-sort",
                        "Orders the rows: by their textures' resident bytes (size) or bytes of all mips (source), by triangles or"
                                + " by name. Without it they are in the scene's order",
                        Param.choice("ORDER", "", "size", "source", "triangles", "name"))
                .option("-texture", "Keeps the objects that use a texture", names.textureParam())
                .option("-material", "Keeps the objects that have a material", names.materialParam());
        return OUTPUT.addOptions(command)
                .example("ListObjects sign_*")
                .example("ListObjects -texture sign_01 -top 5")
                .runs(this::list);
    }

    private Result list(Args args) throws CommandException {
        List<Costed> matching = chosen(args).stream()
                .map(entry -> new Costed(entry, cost(entry.object().textureNames())))
                .sorted(order(args.optionalText("ORDER").orElse("")))
                .toList();
        List<Costed> rows = OUTPUT.top(matching, args);
        Table table = new Table()
                .left("Object", "In", "Type", "Material")
                .right("Triangles", "Centre", "Multiplier", "Resident", "Source")
                .left("Textures")
                .expendable("Triangles", "Centre", "Multiplier", "In", "Textures", "Type");
        List<JsonFields> objects = new ArrayList<>();
        rows.forEach(row -> objects.add(describe(row.entry(), row.cost(), table)));
        long triangles =
                rows.stream().mapToLong(row -> triangles(row.entry().object())).sum();
        TextureCost total = cost(rows.stream()
                .flatMap(row -> row.entry().object().textureNames().stream())
                .toList());
        table.total(
                Formats.count(objects.size(), "object"),
                "",
                "",
                "",
                triangles,
                "",
                "",
                Formats.megabytes(total.residentBytes()),
                Formats.megabytes(total.sourceBytes()),
                "");
        Text text = new Text().table(table);
        OUTPUT.finish(objects, matching.size(), args, text);
        return Result.of(new JsonFields().put("objects", objects), text);
    }

    private List<OwnedObject> chosen(Args args) throws CommandException {
        Stream<OwnedObject> chosen =
                (args.has("GLOB") ? matching(args.text("GLOB")) : OwnedObject.allOf(world)).stream();
        if (args.has("-texture")) {
            Set<String> used = names.textures(args.text("NAME")).stream()
                    .map(ManagedTexture::name)
                    .collect(Collectors.toSet());
            chosen = chosen.filter(
                    entry -> entry.object().textureNames().stream().anyMatch(used::contains));
        }
        if (args.has("-material")) {
            List<String> known = OwnedObject.allOf(world).stream()
                    .map(entry -> entry.object().material().name())
                    .distinct()
                    .toList();
            Set<String> materials = Set.copyOf(NameLookup.materialNames(known, args.text("MATERIAL")));
            chosen = chosen.filter(
                    entry -> materials.contains(entry.object().material().name()));
        }
        return chosen.toList();
    }

    private TextureCost cost(List<String> textures) {
        return TextureCost.of(names.texturesNamed(textures));
    }

    private static Comparator<Costed> order(String order) {
        return switch (order) {
            case "size" -> Comparator.comparingLong(row -> -row.cost().residentBytes());
            case "source" -> Comparator.comparingLong(row -> -row.cost().sourceBytes());
            case "triangles" ->
                Comparator.comparingInt(row -> -triangles(row.entry().object()));
            case "name" -> Comparator.comparing(row -> row.entry().object().name(), String.CASE_INSENSITIVE_ORDER);
            default -> Comparator.comparingInt(row -> 0);
        };
    }

    /** Adds an object's row to the table, and returns the same values as JSON fields. */
    private JsonFields describe(OwnedObject entry, TextureCost cost, Table table) {
        SceneObject object = entry.object();
        Optional<PlacedObject> placed = object.isTracked() ? tracked.named(object.name()) : Optional.empty();
        Optional<ObjectOptions> options = placed.map(PlacedObject::options);
        Optional<Double> multiplier = options.map(ObjectOptions::streamingDistanceMultiplier);
        boolean forced = options.filter(ObjectOptions::forceMipStreaming).isPresent();
        String type =
                placed.map(known -> known.isDynamic() ? "Dynamic" : "Static").orElse("Untracked");
        List<String> textures = object.textureNames();
        Bounds box = object.bounds();
        table.row(
                Style.NAME.of(object.name()),
                entry.owner() + (entry.shown() ? "" : " (hidden)"),
                type,
                object.material().name(),
                triangles(object),
                centerText(box),
                multiplier.map(Formats::number).orElse("-") + (forced ? " forced" : ""),
                Formats.megabytes(cost.residentBytes()),
                Formats.megabytes(cost.sourceBytes()),
                texturesText(object));
        return new JsonFields()
                .put("name", object.name())
                .put("owner", entry.owner())
                .put("shown", entry.shown())
                .put("type", type)
                .put("material", object.material().name())
                .put("triangles", triangles(object))
                .put("min", List.of(box.minX(), box.minY(), box.minZ()))
                .put("max", List.of(box.maxX(), box.maxY(), box.maxZ()))
                .put("streamingDistanceMultiplier", multiplier)
                .put("forceMipStreaming", forced)
                .put("textures", textures)
                .put("residentBytes", cost.residentBytes())
                .put("sourceBytes", cost.sourceBytes());
    }

    private static String centerText(Bounds box) {
        return CameraLines.coordinates(Boxes.center(box))
                .map(coordinate -> Formats.decimal(coordinate, 2))
                .collect(Collectors.joining(" "));
    }

    private static String texturesText(SceneObject object) {
        return object.material().slots().stream()
                .map(slot -> OpaqueNames.withSlot(slot.texture().name(), slot.name()))
                .distinct()
                .collect(Collectors.joining(", "));
    }

    private List<OwnedObject> matching(String typed) throws CommandException {
        List<OwnedObject> owned = OwnedObject.ownedBy(typed, world);
        if (!owned.isEmpty()) {
            return owned;
        }
        if (world.hasId(typed)) {
            throw new CommandException("The level " + typed + " is not loaded.");
        }
        List<OwnedObject> all = OwnedObject.allOf(world);
        Set<String> named = Set.copyOf(NameLookup.objectNames(
                all.stream().map(entry -> entry.object().name()).toList(), typed));
        return all.stream()
                .filter(entry -> named.contains(entry.object().name()))
                .toList();
    }

    private static int triangles(SceneObject object) {
        Mesh mesh = object.mesh();
        return mesh.topology() == Mesh.Topology.TRIANGLES ? mesh.indices().length / 3 : 0;
    }
}
