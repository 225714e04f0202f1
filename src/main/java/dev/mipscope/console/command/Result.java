package dev.mipscope.console.command;

import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Text;
import java.util.List;

/** What a command that worked has to say: fields for programs and lines for people. */
public record Result(JsonFields fields, List<Line> lines) implements Reply {
    public static Result of(JsonFields fields, Text text) {
        return new Result(fields, text.lines());
    }

    /** A result of one line, joined as by {@link Line#of}. */
    public static Result line(JsonFields fields, Object... parts) {
        return new Result(fields, List.of(Line.of(parts)));
    }

    /** A result that prints nothing in text mode. */
    public static Result silent(JsonFields fields) {
        return new Result(fields, List.of());
    }
}
