package dev.mipscope.app.commands;

import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.scene.World;

/** The Open command, which is also what dropping a file on the window runs. */
final class OpenCommand {
    private final Viewer viewer;

    OpenCommand(Viewer viewer) {
        this.viewer = viewer;
    }

    Command definition() {
        return Command.named("Open", "Replaces the scene, with its levels and all that was spawned")
                .help("Dropping a file or folder on the window does the same. The camera goes to the new scene's start,"
                        + " and settings stay. If the file cannot be opened, the old scene stays.")
                .required(Param.inputFile("FILE", "A model, an image or a folder of images"))
                .example("Open cellar.gltf")
                .runs(this::open);
    }

    private Result open(Args args) throws CommandException {
        viewer.open(args.path("FILE"));
        viewer.streamInAtLoad();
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
