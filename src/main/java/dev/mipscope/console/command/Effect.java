package dev.mipscope.console.command;

/**
 * What a command may do beyond the running program's own state. A tour is a list of commands that comes with a scene.
 * The user did not write it, so it may run no command that has an effect.
 */
public enum Effect {
    WRITES_FILES("writes a file"),
    DELETES_FILES("deletes files"),
    RUNS_FILES("runs a file"),
    /** Ends the program, which would skip the checks that a script has yet to make. */
    ENDS_RUN("ends the run"),
    /** The command was added by a host, so its effects are not known. */
    UNKNOWN("may write, delete or run files");

    private final String phrase;

    Effect(String phrase) {
        this.phrase = phrase;
    }

    /** Returns the effect as a verb phrase, such as "writes a file". */
    String phrase() {
        return phrase;
    }
}
