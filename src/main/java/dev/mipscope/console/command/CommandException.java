package dev.mipscope.console.command;

import dev.mipscope.console.output.JsonFields;
import java.io.IOException;

/** A command failed. The message is shown to the user as it is, so it should name the cause. */
public final class CommandException extends Exception {
    /** Work on a file whose failure has a message that names the file and the cause. */
    public interface FileWork {
        void run() throws IOException, CommandException;
    }

    private transient Result findings = Result.silent(new JsonFields());

    public CommandException(String message) {
        super(message);
    }

    public CommandException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Passes on a failure whose message is already written for the user. */
    public CommandException(Exception explained) {
        super(explained.getMessage(), explained);
    }

    /** Reports a check that has failed. Its findings are shown before the message, and are fields of the answer. */
    public CommandException(String message, Result findings) {
        super(message);
        this.findings = findings;
    }

    /** Does work on a file, and makes its failure the command's. */
    public static void wrapping(FileWork work) throws CommandException {
        try {
            work.run();
        } catch (IOException e) {
            throw new CommandException(e);
        }
    }

    public Result findings() {
        return findings;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
