package dev.mipscope.diagnostics.host;

import dev.mipscope.console.command.CommandException;

/** Decides whether Measure may report the latest sample of the pixels when it could not count all of them. */
public interface SampleCheck {
    /** The check of a program that counts every pixel whenever it can count at all. */
    SampleCheck EXACT_ONLY = () -> {
        throw new CommandException(
                "No pixels could be counted. That takes --device offscreen or a window, and GPU memory"
                        + " for a second picture.");
    };

    /** Returns normally if the latest sample may be reported, and otherwise throws with the cause. */
    void requireSample() throws CommandException;
}
