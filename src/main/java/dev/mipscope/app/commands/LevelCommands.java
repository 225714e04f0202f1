package dev.mipscope.app.commands;

import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.console.Console;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Pending;
import dev.mipscope.console.command.Reply;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.scene.World;
import dev.mipscope.scene.level.Level;
import dev.mipscope.scene.model.SceneException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The commands that load, show, hide, unload and list levels, and the event that tells of each change. */
final class LevelCommands {
    private final Viewer viewer;
    private final World world;
    private final Console console;
    private final boolean fixedStep;

    /**
     * The level that a command is waiting for. That command reports a failure, so {@link #announce} need not warn of
     * it.
     */
    private @Nullable Level awaited;

    LevelCommands(Viewer viewer, Console console, boolean fixedStep) {
        this.viewer = viewer;
        this.world = viewer.scene();
        this.console = console;
        this.fixedStep = fixedStep;
        world.addLevelListener(this::announce);
    }

    Command[] all() {
        Param id = Param.word("ID", "A level's id; the first scene is main").completing(world::levelIds);
        return new Command[] {
            Command.named("LoadLevel", "Loads a further scene in the background, and shows it")
                    .help("One Level event says that it has loaded or failed. With a fixed step it loads at once.")
                    .required(
                            Param.word("ID", "A new id, which other commands know it by"),
                            Param.inputFile("FILE", "A model, an image or a folder of images"))
                    .option("-wait", "Holds later commands until it has loaded, and fails if it does")
                    .option("-hidden", "Leaves it hidden until ShowLevel")
                    .example("LoadLevel cellar cellar.gltf -hidden")
                    .runs(this::load),
            Command.named("ShowLevel", "Draws a level and lets it make demand, now or once it has loaded")
                    .required(id)
                    .example("ShowLevel cellar")
                    .runs(args -> visibility(viewer.change(() -> world.showLevel(args.text("ID"))), "shown")),
            Command.named("HideLevel", "Stops a level being drawn and making demand, but keeps it loaded")
                    .required(id)
                    .example("HideLevel cellar")
                    .runs(args -> visibility(viewer.change(() -> world.hideLevel(args.text("ID"))), "hidden")),
            Command.named("UnloadLevel", "Frees a level's objects and textures, or gives up loading it")
                    .required(id)
                    .example("UnloadLevel cellar")
                    .runs(args -> Result.silent(fields(viewer.change(() -> world.unloadLevel(args.text("ID")))))),
            Command.named("ListLevels", "Lists the levels and their states").runs(args -> list())
        };
    }

    private Reply load(Args args) throws CommandException {
        boolean waits = fixedStep || args.has("-wait");
        return viewer.change(() -> {
            Level level = world.loadLevel(SpawnCommands.newId(args), args.path("FILE"), !args.has("-hidden"));
            awaited = waits ? level : null;
            // The answer is made here, because a quick load may already have ended or failed when the change returns.
            String news = level.state() == Level.State.LOADING ? "is loading." : "is loaded already.";
            return waits ? untilLoaded(level) : Result.line(fields(level), describe(level, news));
        });
    }

    private Pending untilLoaded(Level level) {
        return new Pending() {
            @Override
            public Optional<Result> poll() throws CommandException {
                if (level.state() == Level.State.LOADING) {
                    return Optional.empty();
                }
                awaited = null;
                Optional<SceneException> failure = level.failure();
                if (failure.isPresent()) {
                    throw new CommandException(notLoaded(level, failure.get()), failure.get());
                }
                return Optional.of(Result.silent(fields(level)));
            }

            @Override
            public void cancel() {
                awaited = null;
            }
        };
    }

    private Result list() {
        Table table =
                new Table().left("Level", "State").right("Objects", "Textures").left("File");
        List<Level> levels = world.levels();
        for (Level level : levels) {
            table.row(
                    Style.NAME.of(level.id()),
                    stateWord(level),
                    level.objectCount(),
                    level.textureCount(),
                    level.file().toString());
        }

        return Result.of(new JsonFields().putEach("levels", levels, LevelCommands::fields), new Text().table(table));
    }

    private void announce(Level level) {
        Optional<SceneException> failure = level.failure();
        if (failure.isPresent()) {
            console.event("Level", fields(level).put("error", failure.get().getMessage()));
            if (!level.equals(awaited)) {
                console.output().warning(notLoaded(level, failure.get()));
            }
            return;
        }
        String news = level.state() == Level.State.UNLOADED
                ? "is unloaded."
                : "is loaded and " + (level.state() == Level.State.SHOWN ? "shown: " : "hidden: ")
                        + Formats.count(level.objectCount(), "object") + " and "
                        + Formats.count(level.textureCount(), "texture") + ".";
        console.event("Level", fields(level), describe(level, news));
    }

    private static Result visibility(Level level, String word) {
        String news =
                level.state() == Level.State.LOADING ? "will be " + word + " once it has loaded." : "is " + word + ".";
        return Result.line(fields(level), describe(level, news));
    }

    private static Line describe(Level level, String news) {
        return Line.of("The level ", Style.NAME.of(level.id()), " " + news);
    }

    private static String notLoaded(Level level, SceneException cause) {
        return "The level " + level.id() + " did not load: " + cause.getMessage();
    }

    private static JsonFields fields(Level level) {
        return new JsonFields()
                .put("id", level.id())
                .put("state", stateWord(level))
                .put("file", level.file())
                .put("objectCount", level.objectCount())
                .put("textureCount", level.textureCount());
    }

    private static String stateWord(Level level) {
        return switch (level.state()) {
            case LOADING -> "Loading";
            case SHOWN -> "Shown";
            case HIDDEN -> "Hidden";
            case FAILED -> "Failed";
            case UNLOADED -> "Unloaded";
        };
    }
}
