package dev.mipscope.app.commands;

import dev.mipscope.app.flight.BookmarkFile;
import dev.mipscope.app.flight.CameraLines;
import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.base.EnumWords;
import dev.mipscope.base.Suggestions;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Effect;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.shared.NameLookup;
import dev.mipscope.diagnostics.shared.NameLookup.Match.Kind;
import dev.mipscope.scene.ClearView;
import dev.mipscope.scene.Picker;
import dev.mipscope.scene.World;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.SceneObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The commands that move the camera to something by name (GoTo), and save a view under a name (Bookmark). */
final class PlaceCommands {
    private final Viewer viewer;
    private final World world;
    private final NameLookup names;
    private final BookmarkFile bookmarks;

    PlaceCommands(Viewer viewer, BookmarkFile bookmarks) {
        this.viewer = viewer;
        this.world = viewer.scene();
        this.names = viewer.queries().names();
        this.bookmarks = bookmarks;
    }

    Command[] all() {
        Command goTo = Command.named(
                        "GoTo",
                        "Moves the camera to a clear view of a texture, a material or an object, or to a bookmark")
                .help(
                        "A whole name wins, in this order: a bookmark, a level or a spawned id, an object, a texture, a material. Then"
                                + " come parts of names and globs. Of several objects it takes the one that it sees best.")
                .required(Param.word("NAME", "A bookmark, an id, an object, a texture or a material")
                        .completing(this::destinations))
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
            return arrive(mark.getValue(), "bookmark", mark.getKey(), Line.of(Style.NAME.of(mark.getKey())));
        }
        try {
            return goToContent(name);
        } catch (CommandException e) {
            throw new CommandException(e.getMessage() + fileFault, e);
        }
    }

    private Result goToContent(String typed) throws CommandException {
        NameLookup.Match match = world.hasId(typed)
                ? objectsOfId(typed)
                : names.match(
                        world.objects().stream().map(SceneObject::name).toList(),
                        world.objects().stream()
                                .map(object -> object.material().name())
                                .distinct()
                                .toList(),
                        typed);
        Set<String> wanted = Set.copyOf(match.names());
        List<SceneObject> matching = world.objects().stream()
                .filter(object -> namesOf(object, match.kind()).stream().anyMatch(wanted::contains))
                .toList();
        List<SceneObject> objects =
                matching.stream().filter(object -> !object.isSky()).toList();
        if (objects.isEmpty()) {
            throw new CommandException(
                    matching.isEmpty()
                            ? "Nothing of \"" + typed + "\" is in the world now. ListLevels shows what is hidden."
                            : "\"" + typed + "\" is the sky, which is the same from everywhere.");
        }
        Picker.Alphas alphas = viewer.queries().alphas();
        Optional<CameraPose> clear = ClearView.find(world, objects, alphas);
        CameraPose pose = clear.orElseGet(() -> ClearView.framing(objects));
        SceneObject seen = ClearView.pickCenter(world, pose, alphas).stream()
                .map(Picker.Hit::object)
                .filter(objects::contains)
                .findFirst()
                .orElse(objects.get(0));
        String name = namesOf(seen, match.kind()).stream()
                .filter(wanted::contains)
                .findFirst()
                .orElseThrow();
        Line place = Line.of(
                Style.NAME.of(match.kind() == Kind.TEXTURE ? textureLabel(name, seen) : name),
                match.kind() == Kind.OBJECT ? "" : " on " + seen.name(),
                clear.isEmpty() ? ", of which there is no clear view" : "");
        return arrive(pose, EnumWords.of(match.kind()), name, place);
    }

    private NameLookup.Match objectsOfId(String id) {
        List<String> objects = OwnedObject.ownedBy(id, world).stream()
                .map(each -> each.object().name())
                .toList();
        return new NameLookup.Match(Kind.OBJECT, objects);
    }

    private static List<String> namesOf(SceneObject object, Kind kind) {
        return switch (kind) {
            case OBJECT -> List.of(object.name());
            case TEXTURE -> object.textureNames();
            case MATERIAL -> List.of(object.material().name());
        };
    }

    /**
     * Returns a texture's name for a message. A name that is only a number or a hash also gets the material and slot
     * that use the texture on {@code object}.
     */
    private String textureLabel(String texture, SceneObject object) {
        return names.texturesNamed(List.of(texture))
                .get(0)
                .label(user -> user.name().equals(object.name()));
    }

    private Result arrive(CameraPose pose, String kind, String name, Line place) {
        viewer.pick().clear();
        viewer.jumpTo(pose);
        return Result.line(
                CameraCommands.fields(pose).put("kind", kind).put("name", name), "At the " + kind + " ", place, ".");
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
        List<JsonFields> rows = new ArrayList<>();
        marks.forEach(
                (name, pose) -> rows.add(new JsonFields().put("name", name).putAll(CameraCommands.fields(pose))));
        return new JsonFields().put("bookmarks", rows);
    }

    private List<String> destinations() {
        return Stream.of(bookmarkNames(), names.idsAndTextures(), names.materials())
                .flatMap(List::stream)
                .distinct()
                .toList();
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
