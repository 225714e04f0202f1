package dev.mipscope.console.command;

import dev.mipscope.console.output.JsonFields;

/** A command failed. The message is shown to the user as it is, so it should name the cause. */
public final class CommandException extends Exception {
    private transient Result findings = Result.silent(new JsonFields());

    public CommandException(String message) {
        super(message);
    }

    public CommandException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Reports a check that has failed. Its findings are shown before the message, and are fields of the answer. */
    public CommandException(String message, Result findings) {
        super(message);
        this.findings = findings;
    }

    public Result findings() {
        return findings;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
