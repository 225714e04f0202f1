package dev.mipscope.app.commands;

import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Pending;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.scene.World;
import java.nio.file.Path;

/** The Open command, which replaces the scene with another file's. Dropping a file on the window runs it too. */
final class OpenCommand {
    private final Viewer viewer;

    OpenCommand(Viewer viewer) {
        this.viewer = viewer;
    }

    Command definition() {
        return Command.named("Open", "Replaces the scene, with its levels and all that was spawned")
                .help(
                        "Dropping a file or folder on the window does the same. The camera goes to the new scene's start,"
                                + " and settings stay. If the file cannot be opened, the old scene stays. Frames go on while it loads, and later commands wait.")
                .required(Param.inputFile("FILE", "A model, an image or a folder of images"))
                .example("Open cellar.gltf")
                .runs(this::open);
    }

    private Pending open(Args args) throws CommandException {
        Path file = args.path("FILE");
        return viewer.loading().read(file, draft -> {
            viewer.open(file, draft);
            return viewer.loading().afterStreamingIn(opened());
        });
    }

    private Result opened() {
        World world = viewer.scene();
        return Result.line(
                new JsonFields()
                        .put("file", world.file())
                        .put("objectCount", world.objects().size())
                        .put("textureCount", world.textures().size()),
                Line.of(
                        "Opened ",
                        Style.NAME.of(world.name()),
                        ": " + Formats.count(world.objects().size(), "object") + " and "
                                + Formats.count(world.textures().size(), "texture") + "."));
    }
}
