package dev.mipscope.console.command;

import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Text;
import java.util.List;

/** The answer of a command that worked: fields for programs and lines for people. */
public record Result(JsonFields fields, List<Line> lines) implements Reply {
    public static Result of(JsonFields fields, Text text) {
        return new Result(fields, text.lines());
    }

    /** Returns a result of one line, whose parts are joined as by {@link Line#of}. */
    public static Result line(JsonFields fields, Object... parts) {
        return new Result(fields, List.of(Line.of(parts)));
    }

    /** Returns a result that prints nothing in text mode. */
    public static Result silent(JsonFields fields) {
        return new Result(fields, List.of());
    }
}
