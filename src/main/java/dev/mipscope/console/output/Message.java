package dev.mipscope.console.output;

import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A unit of console output. */
public sealed interface Message {
    List<Line> lines();

    /** The one answer to a command; {@code json} starts with {@code command}, {@code ok}, {@code frame} and {@code time}. */
    record Answer(JsonFields json, List<Line> lines) implements Message {
        /** Returns whether the command worked. */
        public boolean isOk() {
            return Boolean.TRUE.equals(json.get("ok"));
        }
    }

    /** A line that answers no command; {@code json} starts with {@code event}, {@code frame} and {@code time}. */
    record Event(JsonFields json, List<Line> lines) implements Message {}

    /** A command line, repeated for the displays where it was not typed. */
    record Echo(Origin origin, String text) implements Message {
        @Override
        public List<Line> lines() {
            return List.of(Line.of(Style.NAME.of("> "), Style.HEADING.of(text)));
        }
    }

    /** News, a warning or an error, which is for people and answers no command. */
    record Log(Level level, String text) implements Message {
        @Override
        public List<Line> lines() {
            List<Line> lines = new ArrayList<>();
            text.lines()
                    .forEach(line -> lines.add(
                            lines.isEmpty() ? Line.of(level.style.of(level.prefix + line)) : Line.of("  ", line)));
            return lines;
        }
    }

    /** A line that the viewer's window shows for a few seconds, even with its console closed. It is never printed. */
    record Notice(Line line) implements Message {
        @Override
        public List<Line> lines() {
            return List.of();
        }
    }

    /** The progress of a long job, which has ended when {@code done} reaches {@code total}. */
    record Progress(String label, long done, long total) implements Message {
        public boolean finished() {
            return done >= total;
        }

        public double fraction() {
            return finished() ? 1 : (double) done / total;
        }

        /**
         * Returns whether this report adds little to an earlier one: both are of the same job and, with the job cut
         * into {@code steps} equal parts, both fall in the same part.
         */
        public boolean isWithinStep(@Nullable Progress earlier, int steps) {
            return earlier != null
                    && earlier.label.equals(label)
                    && (int) (earlier.fraction() * steps) == (int) (fraction() * steps);
        }

        @Override
        public List<Line> lines() {
            return List.of(Line.of(label, " ", done, "/", total));
        }
    }

    /** How serious a log message is. */
    enum Level {
        INFO("", Style.PLAIN),
        WARNING("Warning: ", Style.WARNING),
        ERROR("Error: ", Style.ERROR);

        private final String prefix;
        private final Style style;

        Level(String prefix, Style style) {
            this.prefix = prefix;
            this.style = style;
        }
    }
}
