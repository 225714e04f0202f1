package dev.mipscope.app.commands;

import dev.mipscope.api.StreamedTexture;
import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.base.EnumWords;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Reply;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.scene.World;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.scene.spawn.SpawnKind;
import dev.mipscope.scene.spawn.Spawned;
import dev.mipscope.scene.spawn.Spawns;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The commands that add a model or an image to the running world (Spawn), move it (Move) and remove it (Despawn). */
final class SpawnCommands {
    private final Viewer viewer;
    private final World world;

    SpawnCommands(Viewer viewer) {
        this.viewer = viewer;
        this.world = viewer.scene();
    }

    Command[] all() {
        Param spawnedId = Param.word("ID", "The id that Spawn gave it").completing(world::spawnedIds);
        Param[] point = Stream.of("x", "y", "z")
                .map(axis -> Param.number(axis, "A point, in the scene's units; Y is up"))
                .toArray(Param[]::new);
        String[] kinds = Stream.of(SpawnKind.values()).map(EnumWords::of).toArray(String[]::new);
        Command spawn = Command.named("Spawn", "Puts a model or an image into the world")
                .help("A dynamic object is tracked, and wants what its distance asks for. An effect or a decal is not:"
                        + " its textures want every allowed mip until 90 s after it was last drawn.")
                .required(
                        Param.word("ID", "A new id, which other commands know it by"),
                        Param.inputFile("FILE", "A model, an image or a folder of images"))
                .required(point)
                .option("-as", "What it becomes", Param.choice("KIND", "dynamic by default", kinds))
                .option(
                        "-size",
                        "Scales it",
                        Param.number(
                                "SIZE",
                                "Multiplies a model's size, or is an image's longer side; 1 by default",
                                Spawns.MIN_SIZE,
                                Spawns.MAX_SIZE))
                .example("Spawn fox fox.glb 2 0 -5")
                .example("Spawn mark scorch.png 0 0 -3 -as decal -size 2")
                .runs(this::spawn);
        Command move = Command.named("Move", "Puts a spawned object somewhere else")
                .required(spawnedId)
                .required(point)
                .example("Move fox 2 0 -20")
                .runs(this::move);
        Command despawn = Command.named("Despawn", "Takes a spawned object out of the world")
                .help("Its textures stay loaded. Those that lose their last tracked user become Orphaned.")
                .required(spawnedId)
                .example("Despawn fox")
                .runs(this::despawn);
        return new Command[] {spawn, move, despawn};
    }

    private Reply spawn(Args args) throws CommandException {
        // Neither case needs the file to be read: an id that is taken is refused, and a loaded model is used again.
        if (world.hasId(newId(args)) || world.isLoadedForSpawning(args.path("FILE"))) {
            return spawn(args, Optional.empty());
        }
        return viewer.loading().read(args.path("FILE"), draft -> {
            Result spawned = spawn(args, Optional.of(draft));
            return () -> Optional.of(spawned);
        });
    }

    private Result spawn(Args args, Optional<ModelDraft> draft) throws CommandException {
        SpawnKind kind = args.optionalText("KIND")
                .map(word -> SpawnKind.valueOf(word.toUpperCase(Locale.ROOT)))
                .orElse(SpawnKind.DYNAMIC);
        Spawned spawned = viewer.change(() ->
                world.spawn(newId(args), args.path("FILE"), draft, point(args), kind, (float) args.number("SIZE", 1)));
        return Result.line(
                fields(spawned),
                "Spawned ",
                Style.NAME.of(spawned.id()),
                " as " + EnumWords.of(kind) + ": "
                        + Formats.count(spawned.content().objects().size(), "object") + " and "
                        + Formats.count(textureNames(spawned).size(), "texture") + ".");
    }

    private Result move(Args args) throws CommandException {
        return Result.silent(fields(viewer.change(() -> world.move(args.text("ID"), point(args)))));
    }

    private Result despawn(Args args) throws CommandException {
        Spawned gone = viewer.change(() -> world.despawn(args.text("ID")));
        return Result.line(fields(gone), "Despawned ", Style.NAME.of(gone.id()), ".");
    }

    static String newId(Args args) throws CommandException {
        if (args.text("ID").equalsIgnoreCase("view")) {
            throw new CommandException("The id view is taken: Boost uses it for the camera. Choose another.");
        }
        return args.text("ID");
    }

    private static Vector3fc point(Args args) {
        return new Vector3f((float) args.number("x"), (float) args.number("y"), (float) args.number("z"));
    }

    private static JsonFields fields(Spawned spawned) {
        Vector3fc at = spawned.position();
        return new JsonFields()
                .put("id", spawned.id())
                .put("file", spawned.file())
                .put("kind", EnumWords.of(spawned.kind()))
                .put("position", List.of(at.x(), at.y(), at.z()))
                .put("size", spawned.size())
                .putEach("objectNames", spawned.content().objects(), SceneObject::name)
                .put("textureNames", textureNames(spawned));
    }

    private static List<String> textureNames(Spawned spawned) {
        return spawned.content().model().textures().stream()
                .map(StreamedTexture::name)
                .distinct()
                .toList();
    }
}
