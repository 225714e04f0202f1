package dev.mipscope.app;

import dev.mipscope.console.Console;
import dev.mipscope.console.command.Registry;
import dev.mipscope.runtime.Engine;
import dev.mipscope.runtime.FrameClock;

/** The commands that this program adds to the library's. */
final class SceneCommands {
    private SceneCommands() {}

    static void register(Console console, Engine engine, Stage stage, FrameClock frames) {
        Registry registry = console.registry();
        registry.add("Scene", new CameraCommands(stage, frames).all());
        registry.add("Scene", stage.path().command(console.output()));
        registry.add("Scene", new OpenCommand(stage).definition());
        registry.add("Scene", new TourCommands(stage, console).all());
        registry.add(
                "Scene",
                new ObjectList(
                                stage.scene(),
                                engine.streamer().inventory().objects().roster())
                        .definition(),
                new ScreenshotCommand(stage).definition(),
                stage.views().command());
        registry.add("World", new SpawnCommands(stage).all());
        registry.add("World", new LevelCommands(stage, console, frames.isFixedStep()).all());
        registry.add("Display", new DisplayCommands(stage, engine.gpu()).all());
    }
}
