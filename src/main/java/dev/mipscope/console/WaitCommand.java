package dev.mipscope.console;

import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Numbers;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Pending;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;

/** {@code Wait}: holds later commands for a number of frames or seconds. */
final class WaitCommand {
    /** Sixty steps of 1/60 s may sum to just under a second, which must not cost a frame. */
    private static final double ROUNDING_SECONDS = 1e-6;

    private final LongSupplier frame;
    private final DoubleSupplier seconds;

    WaitCommand(LongSupplier frame, DoubleSupplier seconds) {
        this.frame = frame;
        this.seconds = seconds;
    }

    Command definition() {
        return Command.named("Wait", "Holds later commands for some frames or seconds")
                .required(Param.word("TIME", "A number of frames, or of seconds when it ends in s"))
                .example("Wait 30")
                .example("Wait 2.5s")
                .runs(args -> start(args.text("TIME")));
    }

    private Pending start(String time) throws CommandException {
        boolean inSeconds = time.length() > 1 && (time.endsWith("s") || time.endsWith("S"));
        String digits = inSeconds ? time.substring(0, time.length() - 1) : time;
        double amount = Numbers.parse("TIME", digits, 0, Double.POSITIVE_INFINITY);
        if (!inSeconds && amount != Math.rint(amount)) {
            throw new CommandException("Frames come in whole numbers. For seconds, write Wait " + time + "s.");
        }
        long startFrame = frame.getAsLong();
        double startSeconds = seconds.getAsDouble();
        return () -> {
            long frames = frame.getAsLong() - startFrame;
            double elapsed = seconds.getAsDouble() - startSeconds;
            boolean done = inSeconds ? elapsed + ROUNDING_SECONDS >= amount : frames >= (long) amount;
            return done
                    ? Optional.of(
                            Result.silent(new JsonFields().put("frames", frames).put("seconds", elapsed)))
                    : Optional.empty();
        };
    }
}
