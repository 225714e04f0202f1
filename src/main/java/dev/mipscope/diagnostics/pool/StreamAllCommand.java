package dev.mipscope.diagnostics.pool;

import dev.mipscope.api.StreamResult;
import dev.mipscope.console.Console;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Span;
import dev.mipscope.console.text.Style;
import dev.mipscope.streaming.BackgroundLoads;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.status.SettleResult;

/** The StreamAllResources command, which blocks until streaming has settled for the current view. */
public final class StreamAllCommand {
    private StreamAllCommand() {}

    public static Command of(Console console, Streamer streamer, BackgroundLoads loads, Runnable whileBlocked) {
        return Command.named("StreamAllResources", "Blocks until streaming has settled for the current view")
                .help("It first waits for levels that are loading. No frame is drawn meanwhile, and fades end."
                        + " The result is AllLoaded, AllThatFits when some wanted"
                        + " mips have no room or cannot be read, or TimedOut.")
                .optional(Param.number(
                        "SECONDS",
                        "Gives up after this long; 0, the default, is no limit",
                        0,
                        Double.POSITIVE_INFINITY))
                .example("StreamAllResources 5")
                .runs(args -> {
                    if (streamer.controls().isPaused()) {
                        throw new CommandException("Streaming is paused. PauseStreaming resumes it.");
                    }
                    double limit = args.number("SECONDS", 0);
                    SettleResult settled = loads.settle(limit == 0 ? Double.POSITIVE_INFINITY : limit, () -> {
                        whileBlocked.run();
                        return console.isCancelled();
                    });
                    JsonFields fields = new JsonFields()
                            .put("result", label(settled.outcome()))
                            .put("seconds", settled.seconds())
                            .put("texturesStreamed", settled.texturesStreamed());
                    return Result.line(fields, describe(settled));
                });
    }

    /** Returns a line such as "AllLoaded: streamed in 3 textures (4.00 MB) in 0.02 s." */
    public static Line describe(SettleResult settled) {
        return Line.of(
                styledLabel(settled.outcome()),
                ": streamed in " + Formats.count(settled.texturesStreamed(), "texture") + " ("
                        + Formats.megabytes(settled.streamedInBytes()) + ") in " + Formats.decimal(settled.seconds(), 2)
                        + " s.");
    }

    static Span styledLabel(StreamResult result) {
        return (result == StreamResult.ALL_LOADED ? Style.GOOD : Style.WARNING).of(label(result));
    }

    /** Returns the name that users see for a result. */
    static String label(StreamResult result) {
        return switch (result) {
            case ALL_LOADED -> "AllLoaded";
            case ALL_THAT_FITS -> "AllThatFits";
            case TIMED_OUT -> "TimedOut";
        };
    }
}
