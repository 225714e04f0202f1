package dev.mipscope.console;

import dev.mipscope.console.command.LineParser;
import dev.mipscope.console.command.Statement;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.output.Origin;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A statement that waits for its turn.
 *
 * @param scripts the chain of scripts that ran each other, outermost first, ending with the one that holds it; empty if
 *     it is from no file
 * @param lineNumber its line in that file, from 1
 * @param fromTour whether that file is a scene, and not a script that the user chose to run
 * @param asker who gets the answer in place of the output, if anyone
 */
record QueuedCommand(
        Statement statement,
        Origin origin,
        List<Path> scripts,
        int lineNumber,
        boolean fromTour,
        @Nullable Consumer<Message.Answer> asker) {
    /** Returns the statements of lines that come from no file. */
    static List<QueuedCommand> parse(String text, Origin origin, @Nullable Consumer<Message.Answer> asker) {
        return text.lines()
                .flatMap(line -> LineParser.parse(line).stream())
                .map(statement -> new QueuedCommand(statement, origin, List.of(), 0, false, asker))
                .toList();
    }

    /** Returns the file that holds the statement, or null if it is from no file. */
    @Nullable
    Path script() {
        return scripts.isEmpty() ? null : scripts.get(scripts.size() - 1);
    }

    /** Returns the file and line that an error message starts with, or "" if the statement is from no file. */
    String location() {
        return scripts.isEmpty() ? "" : script() + ":" + lineNumber + ": ";
    }
}
