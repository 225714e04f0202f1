package dev.mipscope.app.commands;

import dev.mipscope.api.Bounds;
import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.base.NameTable;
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
import dev.mipscope.diagnostics.shared.NameLookup;
import dev.mipscope.scene.World;
import dev.mipscope.scene.level.Level;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.streaming.PlacedObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ListObjects command, which covers every loaded level and everything spawned. */
final class ObjectList {
    /** One object to list. {@code owner} is the id of the level or the spawned file that it came with. */
    private record Entry(SceneObject object, String owner, boolean shown) {}

    private final World world;
    private final NameTable<PlacedObject> tracked;

    ObjectList(World world, NameTable<PlacedObject> tracked) {
        this.world = world;
        this.tracked = tracked;
    }

    Command definition() {
        return Command.named("ListObjects", "Lists the objects, where they are and which textures they use")
                .help("It covers every loaded level, hidden or not, and all that is spawned. Untracked objects are"
                        + " particles, effects and spawned decals.")
                .optional(Param.word("GLOB", "An id, an object's or a node's name, or else any part of names or a glob")
                        .completing(() -> Stream.concat(world.ids().stream(), tracked.names().stream())
                                .distinct()
                                .toList()))
                .example("ListObjects sign_*")
                .runs(this::list);
    }

    private Result list(Args args) throws CommandException {
        List<Entry> entries = args.has("GLOB") ? matching(args.text("GLOB")) : entries();
        Table table = new Table()
                .left("Object", "In", "Type", "Material")
                .right("Triangles", "Centre", "Multiplier")
                .left("Textures")
                .expendable("Triangles", "Material", "Centre", "Multiplier", "In");
        List<JsonFields> objects = new ArrayList<>();
        entries.forEach(entry -> objects.add(describe(entry, table)));
        long triangles =
                entries.stream().mapToLong(entry -> triangles(entry.object())).sum();
        table.total(Formats.count(objects.size(), "object"), "", "", "", triangles, "", "", "");
        return Result.of(new JsonFields().put("objects", objects), new Text().table(table));
    }

    /** Adds an object's row to the table, and returns the same values as JSON fields. */
    private JsonFields describe(Entry entry, Table table) {
        SceneObject object = entry.object();
        Optional<PlacedObject> placed = object.isTracked() ? tracked.named(object.name()) : Optional.empty();
        Optional<ObjectOptions> options = placed.map(PlacedObject::options);
        Optional<Double> multiplier = options.map(ObjectOptions::streamingDistanceMultiplier);
        boolean forced = options.filter(ObjectOptions::forceMipStreaming).isPresent();
        String type =
                placed.map(known -> known.isDynamic() ? "Dynamic" : "Static").orElse("Untracked");
        List<String> textures = Viewer.textureNames(object);
        Bounds box = object.bounds();
        table.row(
                Style.NAME.of(object.name()),
                entry.owner() + (entry.shown() ? "" : " (hidden)"),
                type,
                object.material().name(),
                triangles(object),
                Stream.of(box.minX() + box.maxX(), box.minY() + box.maxY(), box.minZ() + box.maxZ())
                        .map(sum -> Formats.decimal(sum / 2, 2))
                        .collect(Collectors.joining(" ")),
                multiplier.map(Formats::number).orElse("-") + (forced ? " forced" : ""),
                String.join(", ", textures));
        return new JsonFields()
                .put("name", object.name())
                .put("owner", entry.owner())
                .put("shown", entry.shown())
                .put("type", type)
                .put("material", object.material().name())
                .put("triangles", triangles(object))
                .put("min", List.of(box.minX(), box.minY(), box.minZ()))
                .put("max", List.of(box.maxX(), box.maxY(), box.maxZ()))
                .put("streamingDistanceMultiplier", multiplier.orElse(null))
                .put("forceMipStreaming", forced)
                .put("textures", textures);
    }

    private List<Entry> matching(String typed) throws CommandException {
        List<Entry> all = entries();
        List<Entry> owned = all.stream()
                .filter(entry -> entry.owner().equalsIgnoreCase(typed))
                .toList();
        if (!owned.isEmpty()) {
            return owned;
        }
        if (world.hasId(typed)) {
            throw new CommandException("The level " + typed + " is not loaded.");
        }
        Set<String> names = Set.copyOf(NameLookup.objectNames(
                all.stream().map(entry -> entry.object().name()).toList(), typed));
        return all.stream()
                .filter(entry -> names.contains(entry.object().name()))
                .toList();
    }

    private List<Entry> entries() {
        Stream<Entry> placed = world.levels().stream()
                .flatMap(level -> level.content().stream()
                        .flatMap(content -> content.objects().stream())
                        .map(object -> new Entry(object, level.id(), level.state() == Level.State.SHOWN)));
        Stream<Entry> spawned = world.spawned().stream()
                .flatMap(
                        spawn -> spawn.content().objects().stream().map(object -> new Entry(object, spawn.id(), true)));
        return Stream.concat(placed, spawned).toList();
    }

    private static int triangles(SceneObject object) {
        Mesh mesh = object.mesh();
        return mesh.topology() == Mesh.Topology.TRIANGLES ? mesh.indices().length / 3 : 0;
    }
}
