package dev.mipscope.console.text;

import java.util.ArrayList;
import java.util.List;

/**
 * Builds the lines of an answer or a panel. Wherever a method takes parts, they are joined as by {@link Line#of}.
 *
 * <pre>{@code
 * new Text().heading("Streaming")
 *         .row("Pool", Formats.megabytes(used), "  ", Line.bar(0.4, 20, Style.GOOD))
 *         .row("Over Budget", Style.ERROR.of(Formats.megabytes(over)))
 *         .lines();
 * }</pre>
 */
public final class Text {
    private static final int PARAGRAPH_COLUMNS = 80;

    private record Entry(Line label, Line value) {}

    private final List<Entry> entries = new ArrayList<>();

    public Text line(Object... parts) {
        entries.add(new Entry(Line.EMPTY, Line.of(parts)));
        return this;
    }

    public Text blank() {
        return line();
    }

    public Text heading(String title) {
        return line(Style.HEADING.of(title));
    }

    /** Adds an indented label and its value. The values of all the rows line up. */
    public Text row(String label, Object... value) {
        return row(Style.DIM.of(label), value);
    }

    public Text row(Span label, Object... value) {
        entries.add(new Entry(Line.of("  ", label), Line.of(value)));
        return this;
    }

    /** Adds prose as lines that fit a terminal's usual width. */
    public Text paragraph(String prose) {
        Wrapping.fillRows(List.of(prose.strip().split("\\s+", -1)), PARAGRAPH_COLUMNS)
                .forEach(this::line);
        return this;
    }

    public Text table(Table table) {
        table.lines().forEach(this::line);
        return this;
    }

    public List<Line> lines() {
        int labelColumns =
                entries.stream().mapToInt(entry -> entry.label.columns()).max().orElse(0);
        return entries.stream()
                .map(entry -> entry.label.spans().isEmpty()
                        ? entry.value
                        : Line.of(entry.label, entry.label.paddingTo(labelColumns + 2), entry.value))
                .toList();
    }
}
