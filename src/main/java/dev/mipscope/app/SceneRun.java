package dev.mipscope.app;

import dev.mipscope.app.commands.ResolutionSetting;
import dev.mipscope.app.commands.SceneCommands;
import dev.mipscope.app.demo.DemoWorld;
import dev.mipscope.app.flight.BookmarkFile;
import dev.mipscope.app.viewer.DeviceKind;
import dev.mipscope.app.viewer.OpenedDevice;
import dev.mipscope.app.viewer.Screen;
import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.base.PictureSize;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ConfigLoader;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.console.Console;
import dev.mipscope.console.History;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.LineParser;
import dev.mipscope.console.output.Origin;
import dev.mipscope.console.output.Output;
import dev.mipscope.console.terminal.Stdio;
import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.survey.LatestSurvey;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.overlay.DropDownConsole;
import dev.mipscope.runtime.Engine;
import dev.mipscope.runtime.FrameClock;
import dev.mipscope.scene.World;
import dev.mipscope.scene.level.Level;
import dev.mipscope.scene.load.SceneLoader;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.streaming.status.StreamingStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A run that opens a scene. It loads the settings, opens the device and loads the scene, and then cooks it, surveys it or
 * runs frames until the end.
 */
final class SceneRun {
    private final Options options;
    private final Console console;
    private final Output output;
    private final FrameClock frames;
    private final Stdio stdio;
    private final History history;
    private final BookmarkFile bookmarks;

    SceneRun(
            Options options, Console console, FrameClock frames, Stdio stdio, History history, BookmarkFile bookmarks) {
        this.options = options;
        this.console = console;
        this.output = console.output();
        this.frames = frames;
        this.stdio = stdio;
        this.history = history;
        this.bookmarks = bookmarks;
    }

    void run()
            throws ConfigException, SceneException, CommandException, DeviceUnavailableException,
                    OutOfDeviceMemoryException, InterruptedException {
        try (EarlyRead early = options.scene == null ? null : new EarlyRead(options.scene)) {
            // The drop-down console is made first, so that its scrollback has everything that is printed while loading.
            DropDownConsole dropDown = new DropDownConsole(console, history);
            ConfigStack settings = loadSettings();
            refuseConflictingOptions();
            for (Options.Commands commands : options.commands) {
                commands.submitTo(console);
            }
            if (options.scene != null && Files.notExists(options.scene)) {
                throw new SceneException(options.scene, "no such file or folder");
            }
            PictureSize size = options.size == null ? ResolutionSetting.of(settings.current()) : options.size;
            try (OpenedDevice opened = openDevice(size);
                    Engine engine = startEngine(opened, settings);
                    Screen screen = new Screen(engine.gpu(), opened, size, dropDown, console)) {
                // A pack is for a host, whose shaders expect the GPU to decode sRGB.
                if (options.packFolder == null) {
                    engine.images().leaveSrgbToShaders();
                }
                World scene = loadScene(engine, screen, early);
                if (options.onlyCooks()) {
                    finishCooking(scene, engine);
                } else {
                    view(scene, engine, screen, size);
                }
            }
        }
    }

    private ConfigStack loadSettings() throws ConfigException {
        // The launcher names the folder that holds the default ini file. A bare jar uses the working folder.
        Path baseIni = Path.of(System.getProperty("mipscope.home", ""), "config", "streaming.ini");
        ConfigLoader loader = options.surveyFolder == null ? ConfigLoader.forViewer() : ConfigLoader.forSurvey();
        if (options.profile != null) {
            loader.profile(options.profile);
        }
        return loader.baseIni(baseIni)
                .iniFiles(options.iniFiles)
                .settings(options.settings)
                .load(output::warning);
    }

    private void refuseConflictingOptions() throws CommandException {
        String cookOption = options.packFolder == null ? "--cook" : "--pack";
        if (options.onlyCooks() && !options.commands.isEmpty()) {
            throw new CommandException(
                    cookOption + " runs no commands: leave out --exec and --script, or " + cookOption + ".");
        }
        if (options.surveyFolder != null && (options.onlyCooks() || options.device == DeviceKind.NONE)) {
            throw new CommandException(
                    "--survey counts pixels, so it cannot go with " + cookOption + " or --device none.");
        }
    }

    private OpenedDevice openDevice(PictureSize size) throws DeviceUnavailableException {
        DeviceKind asked = options.onlyCooks() ? DeviceKind.NONE : options.device;
        if (asked == null && options.surveyFolder != null) {
            asked = DeviceKind.OFFSCREEN;
        }
        return asked == null ? OpenedDevice.openAny(size, output) : OpenedDevice.open(asked, size, output);
    }

    private Engine startEngine(OpenedDevice opened, ConfigStack settings) throws OutOfDeviceMemoryException {
        boolean fixedStep = options.fixedStep || options.surveyFolder != null || opened.kind() == DeviceKind.NONE;
        return new Engine(new Engine.Parts(opened.device(), fixedStep, settings, options.cacheFolder, console, frames));
    }

    /** Loads the scene that {@code early} is reading or, without one, the demo world. */
    private World loadScene(Engine engine, Screen screen, @Nullable EarlyRead early)
            throws SceneException, InterruptedException {
        World scene;
        if (early == null) {
            Path demo = DemoWorld.ensure(
                    options.cacheFolder, (done, total) -> output.progress("Generating the demo world", done, total));
            scene = World.open(demo, engine.api(), output::warning, frames.isFixedStep());
        } else {
            ModelDraft draft = early.take(output::warning, screen::stayResponsive);
            scene = World.open(early.file(), draft, engine.api(), output::warning, frames.isFixedStep());
        }
        output.info(
                "Loaded " + scene.name() + ": " + Formats.count(scene.objects().size(), "object") + " and "
                        + Formats.count(scene.textures().size(), "texture") + ", "
                        + engine.images().cookedCount()
                        + " of them newly cooked.");
        return scene;
    }

    /**
     * Cooks the textures of the levels that the scene names, which would otherwise wait until the camera reaches them, and
     * writes the pack if one was asked for.
     */
    private void finishCooking(World scene, Engine engine) throws SceneException, CommandException {
        try {
            for (Level level : scene.levels()) {
                if (level.state() == Level.State.UNLOADED) {
                    // The textures stay loaded for the pack, but the geometry need not.
                    SceneLoader.read(level.file(), output::warning).load(engine.api());
                }
            }
            if (options.packFolder != null) {
                engine.api().writePack(options.packFolder);
            }
        } catch (IOException e) {
            throw new CommandException(e);
        }
        if (options.cook && engine.images().cacheFailed()) {
            throw new CommandException("--cook could not fill the cache. Choose another folder with --cache.");
        }
    }

    /** Streams in the first view, and runs frames until the run ends. */
    private void view(World scene, Engine engine, Screen screen, PictureSize size)
            throws InterruptedException, OutOfDeviceMemoryException {
        CameraPose start = options.camera == null ? scene.startPose() : options.camera;
        try (Viewer viewer = new Viewer(engine, scene, screen, start, frames)) {
            SceneCommands.register(console, engine, viewer, frames, bookmarks);
            engine.setFrameHooks(viewer);
            if (options.size == null) {
                engine.followSettings(new ResolutionSetting(viewer, size, output)::follow);
            }
            viewer.enter();
            screen.followLoading("Streaming in textures", () -> streamedShare(engine));
            viewer.loading().streamInFirstView();
            screen.loaded(scene.name());
            try {
                FrameLoop loop = new FrameLoop(engine, viewer, console, stdio, frames);
                if (options.surveyFolder == null) {
                    loop.run(history, options.commands.isEmpty());
                } else {
                    surveyInto(options.surveyFolder, loop, engine.latestSurvey());
                }
            } finally {
                viewer.recorder().stopAtExit(console);
            }
        } finally {
            scene.stopLoading();
        }
    }

    /** Returns the resident share, from 0 to 1, of the wanted bytes that fit in the pool. */
    private static double streamedShare(Engine engine) {
        StreamingStats stats = engine.streamer().status().stats();
        long fittingBytes = Math.max(1, stats.wantedBytes() - stats.overBudgetBytes());
        return Math.min(1, (double) stats.streamingBytes() / fittingBytes);
    }

    /** Runs the commands that were given, then the survey, and then its report unless it failed. */
    private void surveyInto(Path folder, FrameLoop loop, LatestSurvey latest)
            throws InterruptedException, OutOfDeviceMemoryException {
        loop.runQueuedCommands();
        latest.clear();
        submit("Survey", folder.resolve("survey.json"));
        loop.runQueuedCommands();
        if (latest.get().isPresent()) {
            submit("Report", folder.resolve("report.html"));
            loop.runQueuedCommands();
        }
    }

    private void submit(String command, Path file) {
        console.submit(command + " " + LineParser.quote(file.toString()), Origin.SCRIPT);
    }
}
