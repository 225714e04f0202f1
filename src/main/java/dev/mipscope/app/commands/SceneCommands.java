package dev.mipscope.app.commands;

import dev.mipscope.app.flight.BookmarkFile;
import dev.mipscope.app.inspector.Inspector;
import dev.mipscope.app.survey.SurveyCommand;
import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.console.Console;
import dev.mipscope.console.command.Registry;
import dev.mipscope.runtime.Engine;
import dev.mipscope.runtime.FrameClock;

/** Registers the commands that the viewer adds to the library's. */
public final class SceneCommands {
    private SceneCommands() {}

    public static void register(
            Console console, Engine engine, Viewer viewer, FrameClock frames, BookmarkFile bookmarks) {
        Registry registry = console.registry();
        Inspector inspector = new Inspector(engine, viewer, console);
        viewer.screen().setLayer(inspector);
        registry.add("Scene", new CameraCommands(viewer, frames).all());
        registry.add("Scene", new PlaceCommands(viewer, bookmarks).all());
        registry.add("Scene", viewer.recorder().command(console.output()));
        registry.add("Scene", new OpenCommand(viewer).definition());
        registry.add("Scene", new TourCommands(viewer, console).all());
        registry.add(
                "Scene",
                new ObjectList(viewer, engine.streamer().inventory()).definition(),
                inspector.showTextureCommand(),
                new ScreenshotCommand(viewer).definition(),
                viewer.views().command());
        registry.add("Scene", new SurveyCommand(engine, viewer, console).definition());
        registry.add("World", new SpawnCommands(viewer).all());
        registry.add("World", new LevelCommands(viewer, console, frames.isFixedStep()).all());
        registry.add("Display", new DisplayCommands(viewer, engine.gpu()).all());
    }
}
