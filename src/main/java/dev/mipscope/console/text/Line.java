package dev.mipscope.console.text;

import dev.mipscope.base.Scalars;
import java.util.ArrayList;
import java.util.List;

/** One line of styled text. Immutable. */
public record Line(List<Span> spans) {
    public static final Line EMPTY = new Line(List.of());

    static final String ELLIPSIS = " …";

    public Line {
        spans = List.copyOf(spans);
    }

    /** Joins parts: a {@link Span} or {@link Line} keeps its style, and anything else is plain text. */
    public static Line of(Object... parts) {
        List<Span> spans = new ArrayList<>();
        for (Object part : parts) {
            if (part instanceof Line line) {
                spans.addAll(line.spans);
            } else if (part instanceof Span span) {
                spans.add(span);
            } else if (part instanceof Double || part instanceof Float) {
                spans.add(Style.PLAIN.of(Formats.number(((Number) part).doubleValue())));
            } else {
                spans.add(Style.PLAIN.of(part.toString()));
            }
        }
        spans.removeIf(span -> span.text().isEmpty());
        return new Line(spans);
    }

    /** Returns a usage bar, {@code columns} wide, that is filled to {@code fraction} (0 to 1) in the given style. */
    public static Line bar(double fraction, int columns, Style style) {
        int filled = (int) Scalars.clamp(Math.round(fraction * columns), 0, columns);
        return of(style.of("█".repeat(filled)), Style.DIM.of("░".repeat(columns - filled)));
    }

    public String text() {
        StringBuilder text = new StringBuilder();
        spans.forEach(span -> text.append(span.text()));
        return text.toString();
    }

    public int columns() {
        int columns = 0;
        for (int i = 0; i < spans.size(); i++) {
            columns += Characters.columns(spans.get(i).text());
        }
        return columns;
    }

    /** Drops the spans that need a wider display. A table header that loses a title ends in an ellipsis. */
    Line forDisplay(int displayColumns) {
        List<Span> kept = new ArrayList<>();
        boolean lostTitle = false;
        for (Span span : spans) {
            if (span.minDisplayColumns() <= displayColumns) {
                kept.add(span);
            } else {
                lostTitle |= span.style() == Style.HEADING;
            }
        }
        if (lostTitle) {
            kept.add(Style.DIM.of(ELLIPSIS));
        }
        return new Line(kept);
    }

    Line withMinDisplayColumns(int displayColumns) {
        return new Line(spans.stream()
                .map(span -> new Span(span.text(), span.style(), displayColumns, span.rgb()))
                .toList());
    }

    /** Returns the spaces that would make this line so many columns wide. */
    String paddingTo(int columns) {
        return " ".repeat(Math.max(0, columns - columns()));
    }
}
