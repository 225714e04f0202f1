package dev.mipscope.app;

import dev.mipscope.app.commands.SceneCommands;
import dev.mipscope.app.demo.DemoWorld;
import dev.mipscope.app.flight.BookmarkFile;
import dev.mipscope.app.viewer.DeviceKind;
import dev.mipscope.app.viewer.OpenedDevice;
import dev.mipscope.app.viewer.Screen;
import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.base.PictureSize;
import dev.mipscope.config.layers.ConfigLoader;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.console.Console;
import dev.mipscope.console.History;
import dev.mipscope.console.output.Origin;
import dev.mipscope.console.output.Output;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.overlay.DropDownConsole;
import dev.mipscope.runtime.Engine;
import dev.mipscope.runtime.FrameClock;
import dev.mipscope.scene.World;
import dev.mipscope.scene.model.SceneException;
import java.nio.file.Path;
import java.util.List;

/** The program after loading, on a fixed step and with no terminal, whose frames a benchmark runs itself. */
public final class SteppedApp implements AutoCloseable {
    final FrameClock frames = new FrameClock();
    final Console console = new Console(new Output(), frames::frame, frames::seconds);
    public final Engine engine;
    public final Viewer viewer;

    private final History history;
    private final OpenedDevice opened;
    private final Screen screen;

    public SteppedApp(Path file, DeviceKind device, PictureSize size, Path cacheFolder) throws Exception {
        Output output = console.output();
        ConfigStack settings =
                ConfigLoader.forViewer().settings(List.of("MaxAnisotropy=1")).load(line -> {});
        history = new History(cacheFolder.resolve("history"), output);
        opened = OpenedDevice.open(device, size, output);
        engine = new Engine(new Engine.Parts(opened.device(), true, settings, cacheFolder, console, frames));
        screen = new Screen(engine.gpu(), opened, size, new DropDownConsole(console, history), console);
        World scene = World.open(file, engine.api(), output::warning, true);
        viewer = new Viewer(engine, scene, screen, scene.startPose(), frames);
        SceneCommands.register(
                console, engine, viewer, frames, new BookmarkFile(cacheFolder.resolve("bookmarks.json")));
        engine.setFrameHooks(viewer);
        viewer.enter();
        viewer.loading().streamInFirstView();
        screen.loaded(scene.name());
    }

    public static Path demo(Path cacheFolder) throws SceneException {
        return DemoWorld.ensure(cacheFolder, (done, total) -> {});
    }

    public void type(String command) {
        console.submit(command, Origin.SCRIPT);
    }

    /** Runs commands to their end, and draws no frame. */
    public void run(String commands) {
        type(commands);
        do {
            viewer.update();
        } while (!console.isIdle());
        if (console.scriptFailed()) {
            throw new IllegalStateException("This failed: " + commands);
        }
    }

    public void frame() throws OutOfDeviceMemoryException {
        viewer.update();
        viewer.drawFrame();
    }

    /** Fails if a command did, or anything gave a warning. */
    @Override
    public void close() {
        try (history;
                opened;
                engine;
                screen) {
            viewer.close();
        }
        if (console.scriptFailed() || console.output().warningAndErrorCount() > 0) {
            throw new IllegalStateException("The program did not run cleanly");
        }
    }
}
