package dev.mipscope.app.commands;

import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.console.Console;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.command.Sequence;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Style;
import dev.mipscope.scene.World;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The commands that play the script that comes with a scene (Tour), and show a text in the window (Caption). */
public final class TourCommands {
    private final Viewer viewer;
    private final World world;
    private final Console console;

    TourCommands(Viewer viewer, Console console) {
        this.viewer = viewer;
        this.world = viewer.scene();
        this.console = console;
    }

    /** Returns the commands to run when there is no window, no terminal and no command from the user. */
    public static String unattended(World world) {
        return (world.shortTour().isEmpty() ? "" : "Tour -short; ") + "Stat Streaming";
    }

    Command[] all() {
        Command tour = Command.named("Tour", "Plays the scene's tour, holding later commands until it ends")
                .help(
                        "What you type meanwhile runs at once. Escape in the window or Ctrl+C at the prompt stops it. That clears its caption, and takes out"
                                + " what it has spawned or loaded; the camera stays where it is.")
                .option("-short", "Plays the short tour, as a run with no window and no commands does")
                .runs(this::tour);
        Command caption = Command.named("Caption", "Prints a text, and shows it at the bottom of the window")
                .optional(Param.rest("TEXT", "Without it, the caption is cleared"))
                .example("Caption \"The wall now wants its largest mip.\"")
                .runs(this::caption);
        return new Command[] {tour, caption};
    }

    private Sequence tour(Args args) throws CommandException {
        boolean brief = args.has("-short") || world.tour().isEmpty();
        List<String> lines = brief ? world.shortTour() : world.tour();
        if (lines.isEmpty()) {
            throw new CommandException(
                    world.tour().isEmpty()
                            ? world.name() + " has no tour. The demo world has one, a glTF scene can list one in"
                                    + " extras.mipscope.tour, and Exec plays any script."
                            : world.name() + " has no short tour. Leave out -short.");
        }
        List<String> idsBefore = world.ids();
        return new Sequence(
                lines,
                Path.of(world.file() + (brief ? "#shortTour" : "#tour")),
                Result.silent(new JsonFields().put("lines", lines.size())),
                () -> tidyUp(idsBefore, lines));
    }

    /**
     * Removes what a cancelled tour spawned or loaded, which would make the next tour fail. A new id counts as the
     * tour's, and not the user's, if the tour's lines name it.
     */
    private void tidyUp(List<String> idsBefore, List<String> lines) {
        String script = String.join("\n", lines);
        viewer.screen().setCaption("");
        for (String id : world.ids()) {
            Pattern asWord = Pattern.compile("[ \"']" + Pattern.quote(id) + "[ \"']");
            if (!idsBefore.contains(id) && asWord.matcher(script).find()) {
                try {
                    viewer.change(() -> world.spawnedIds().contains(id) ? world.despawn(id) : world.unloadLevel(id));
                } catch (CommandException e) {
                    console.output().warning(e.getMessage());
                }
            }
        }
    }

    private Result caption(Args args) {
        String text = args.optionalText("TEXT").orElse("").strip();
        viewer.screen().setCaption(text);
        JsonFields fields = new JsonFields().put("text", text);
        return text.isEmpty() ? Result.silent(fields) : Result.line(fields, Style.HEADING.of(text));
    }
}
