package dev.mipscope.console.output;

/** Where a line of commands came from. */
public enum Origin {
    /** {@code --exec}, {@code --script}, {@code Exec} or piped input. A failure here fails the run. */
    SCRIPT,
    /** Typed at the terminal's prompt. */
    TERMINAL,
    /** Given in the window, as in its drop-down console. */
    WINDOW
}
