package dev.mipscope.console.command;

import java.util.Optional;

/** A command that takes several frames while later commands wait. Called on the frame thread. */
@FunctionalInterface
public non-sealed interface Pending extends Reply {
    /**
     * Returns the result once it is ready. It is called in the command's first frame and in each later one, until it
     * gives a result or throws.
     */
    Optional<Result> poll() throws CommandException;

    /** Is called when the user cancels the command. No further poll follows. */
    default void cancel() {}
}
