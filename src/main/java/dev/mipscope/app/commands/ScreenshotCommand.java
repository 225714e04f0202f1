package dev.mipscope.app.commands;

import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.base.OutputFile;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Style;
import dev.mipscope.gpu.SystemImage;
import dev.mipscope.texture.PngFiles;
import java.io.IOException;

/** The Screenshot command, which draws the present view and saves it as a PNG. */
final class ScreenshotCommand {
    private final Viewer viewer;

    ScreenshotCommand(Viewer viewer) {
        this.viewer = viewer;
    }

    Command definition() {
        return Command.named("Screenshot", "Saves the scene as a PNG")
                .required(Param.outputFile("FILE", "Where to write it", PngFiles.KIND))
                .option(
                        "-overlay",
                        "Adds the texture viewer, or else the panels, legend, pick, labels and stripes on tracked textures")
                .example("Screenshot view.png -overlay")
                .runs(this::screenshot);
    }

    private Result screenshot(Args args) throws CommandException {
        OutputFile file = args.output("FILE");
        int width = viewer.screen().width();
        int height = viewer.screen().height();
        try (SystemImage image = viewer.capture(args.has("-overlay"))) {
            PngFiles.write(file, width, height, image.lockRows(0, height));
        } catch (IOException e) {
            throw new CommandException(e);
        }
        return Result.line(
                new JsonFields().put("file", file.path()).put("width", width).put("height", height),
                "Wrote ",
                Style.NAME.of(file.toString()),
                " (PNG, " + width + "x" + height + ").");
    }
}
