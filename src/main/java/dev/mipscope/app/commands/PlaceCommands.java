package dev.mipscope.app.commands;

import dev.mipscope.app.flight.BookmarkFile;
import dev.mipscope.app.flight.CameraLines;
import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.base.Suggestions;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Effect;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.shared.NameLookup;
import dev.mipscope.scene.Camera;
import dev.mipscope.scene.ClearView;
import dev.mipscope.scene.Picker;
import dev.mipscope.scene.World;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.PlacedModel;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.scene.spawn.Spawned;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The GoTo and Bookmark commands. */
final class PlaceCommands {
    private final Viewer viewer;
    private final World world;
    private final BookmarkFile bookmarks;

    PlaceCommands(Viewer viewer, BookmarkFile bookmarks) {
        this.viewer = viewer;
        this.world = viewer.scene();
        this.bookmarks = bookmarks;
    }

    Command[] all() {
        Command goTo = Command.named(
                        "GoTo", "Moves the camera to a clear view of a texture or an object, or to a bookmark")
                .help(
                        "A whole name wins, in this order: a bookmark, a level or a spawned id, an object, a texture. Then"
                                + " come parts of names and globs. Of several objects it takes the one that it sees best.")
                .required(Param.word("NAME", "A bookmark, an id, an object or a texture")
                        .completing(() -> Stream.concat(
                                        bookmarkNames().stream(), viewer.queries().names().idsAndTextures().stream())
                                .distinct()
                                .toList()))
                .example("GoTo sign_01")
                .runs(args -> goTo(args.text("NAME")));
        Command bookmark = Command.named(
                        "Bookmark", "Keeps this view under a name for GoTo, or lists the scene's bookmarks")
                .help("Bookmarks belong to the scene's file, and last between runs. A name that is in use is replaced.")
                .optional(Param.word("NAME", "What to call the view").completing(this::bookmarkNames))
                .option("-delete", "Forgets the bookmark instead")
                .effect(Effect.WRITES_FILES, "with NAME", args -> args.has("NAME"))
                .example("Bookmark door")
                .runs(this::bookmark);
        return new Command[] {goTo, bookmark};
    }

    private Result goTo(String name) throws CommandException {
        Map.Entry<String, CameraPose> mark = null;
        String fileFault = "";
        try {
            mark = bookmarks.of(world.file()).subMap(name, true, name, true).firstEntry();
        } catch (CommandException e) {
            fileFault = " " + e.getMessage();
        }
        if (mark != null) {
            return arrive(mark.getValue(), "bookmark", mark.getKey(), "");
        }
        try {
            return goToContent(name);
        } catch (CommandException e) {
            throw new CommandException(e.getMessage() + fileFault, e);
        }
    }

    private Result goToContent(String name) throws CommandException {
        Optional<List<String>> ofId = Optional.empty();
        if (world.hasId(name)) {
            Stream<PlacedModel> content = Stream.concat(
                    world.spawned().stream()
                            .filter(each -> each.id().equalsIgnoreCase(name))
                            .map(Spawned::content),
                    world.levels().stream()
                            .filter(each -> each.id().equalsIgnoreCase(name))
                            .flatMap(each -> each.content().stream()));
            ofId = Optional.of(content.flatMap(each -> each.objects().stream())
                    .map(SceneObject::name)
                    .toList());
        }
        NameLookup.Match match = ofId.isPresent()
                ? new NameLookup.Match(false, ofId.get())
                : viewer.queries()
                        .names()
                        .objectsOrTextures(
                                world.objects().stream().map(SceneObject::name).toList(), name);
        Set<String> wanted = new HashSet<>(match.names());
        Function<SceneObject, Stream<String>> namesOf =
                object -> (match.areTextures() ? object.textureNames().stream() : Stream.of(object.name()))
                        .filter(wanted::contains);
        List<SceneObject> matching = world.objects().stream()
                .filter(object -> namesOf.apply(object).findAny().isPresent())
                .toList();
        List<SceneObject> objects =
                matching.stream().filter(object -> !object.isSky()).toList();
        if (objects.isEmpty()) {
            throw new CommandException(
                    matching.isEmpty()
                            ? "Nothing of \"" + name + "\" is in the world now. ListLevels shows what is hidden."
                            : "\"" + name + "\" is the sky, which is the same from everywhere.");
        }
        Optional<CameraPose> clear =
                ClearView.find(world, objects, viewer.queries().alphas());
        CameraPose pose = clear.orElseGet(() -> ClearView.framing(objects));
        SceneObject seen =
                Picker.pick(
                                world,
                                new Camera(pose, world.bounds()),
                                640,
                                360,
                                1280,
                                720,
                                viewer.queries().alphas())
                        .stream()
                        .map(Picker.Hit::object)
                        .filter(objects::contains)
                        .findFirst()
                        .orElse(objects.get(0));
        String remark = (match.areTextures() ? " on " + seen.name() : "")
                + (clear.isEmpty() ? ", of which there is no clear view" : "");
        return arrive(
                pose,
                match.areTextures() ? "texture" : "object",
                namesOf.apply(seen).findFirst().orElseThrow(),
                remark);
    }

    private Result arrive(CameraPose pose, String kind, String name, String remark) {

        viewer.pick().clear();
        viewer.jumpTo(pose);
        return Result.line(
                CameraCommands.fields(pose).put("kind", kind).put("name", name),
                "At the " + kind + " ",
                Style.NAME.of(name),
                remark + ".");
    }

    private Result bookmark(Args args) throws CommandException {
        NavigableMap<String, CameraPose> marks = bookmarks.of(world.file());
        if (!args.has("NAME")) {
            if (args.has("-delete")) {
                throw new CommandException("Name the bookmark to delete.");
            }
            Table table = new Table().left("Bookmark", "View");
            marks.forEach((name, pose) -> table.row(Style.NAME.of(name), CameraLines.line(pose)));
            return marks.isEmpty()
                    ? Result.line(fields(marks), "This scene has no bookmarks. Bookmark NAME keeps the present view.")
                    : Result.of(fields(marks), new Text().table(table));
        }
        String name = args.text("NAME");
        if (name.isBlank()) {
            throw new CommandException("A bookmark needs a name that is not blank.");
        }
        boolean existed = marks.remove(name) != null;
        if (!args.has("-delete")) {
            marks.put(name, viewer.camera().pose());
        } else if (!existed) {
            throw new CommandException(
                    "There is no bookmark \"" + name + "\"." + Suggestions.didYouMean(name, marks.keySet()));
        }
        bookmarks.save(world.file(), marks);
        String verb = args.has("-delete") ? "Deleted" : existed ? "Replaced" : "Kept";
        return Result.line(fields(marks), verb + " the bookmark ", Style.NAME.of(name), ".");
    }

    private static JsonFields fields(Map<String, CameraPose> marks) {
        return new JsonFields()
                .put(
                        "bookmarks",
                        marks.entrySet().stream()
                                .map(mark -> new JsonFields()
                                        .put("name", mark.getKey())
                                        .putAll(CameraCommands.fields(mark.getValue())))
                                .toList());
    }

    private List<String> bookmarkNames() {
        try {
            return List.copyOf(bookmarks.of(world.file()).keySet());
        } catch (CommandException e) {
            // The command itself says what is wrong with the file.
            return List.of();
        }
    }
}
