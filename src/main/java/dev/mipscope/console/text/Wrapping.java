package dev.mipscope.console.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fits a styled line to a display, first by dropping expendable table columns and then by wrapping. */
public final class Wrapping {
    private static final Pattern GAP = Pattern.compile("\\S {2,}");

    /** A hanging indent takes at most this share of the display's width. */
    private static final double DEEPEST_INDENT = 0.6;

    private Wrapping() {}

    /**
     * Wraps after the last space that fits, or inside a word that is longer than a row. A value that follows a label
     * gets a hanging indent.
     */
    public static List<Line> forWindow(Line line, int columns) {
        Line shown = line.forDisplay(columns);
        return shown.columns() <= columns ? List.of(shown) : wrap(shown, columns, valueColumn(shown, columns));
    }

    /**
     * Wraps only a value that follows a label. The terminal wraps other lines, so a command or path can be copied
     * whole.
     */
    public static List<Line> forTerminal(Line line, int columns) {
        Line shown = line.forDisplay(columns);
        if (shown.columns() <= columns) {
            return List.of(shown);
        }
        int indent = valueColumn(shown, columns);
        boolean wordsFit = Arrays.stream(shown.text().split(" ", -1))
                .allMatch(word -> Characters.columns(word) <= columns - indent);
        return indent > 0 && wordsFit ? wrap(shown, columns, indent) : List.of(shown);
    }

    /** Joins words with spaces into rows of at most {@code columns} characters. A longer word gets a row of its own. */
    public static List<String> fillRows(List<String> words, int columns) {
        List<String> rows = new ArrayList<>();
        for (String word : words) {
            int last = rows.size() - 1;
            if (last >= 0 && rows.get(last).length() + 1 + word.length() <= columns) {
                rows.set(last, rows.get(last) + " " + word);
            } else {
                rows.add(word);
            }
        }
        return rows;
    }

    /** Returns the column after the last run of two or more spaces that is not too far right to indent to, or 0. */
    private static int valueColumn(Line line, int columns) {
        String text = line.text();
        int found = 0;
        for (Matcher gap = GAP.matcher(text); gap.find(); ) {
            int column = Characters.columns(text.substring(0, gap.end()));
            if (column > columns * DEEPEST_INDENT) {
                break;
            }
            found = column;
        }
        return found;
    }

    private static List<Line> wrap(Line line, int columns, int indent) {
        String text = line.text();
        List<Line> rows = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int margin = start == 0 ? 0 : indent;
            int end = rowEnd(text, start, columns - margin);
            rows.add(Line.of(" ".repeat(margin), slice(line, start, end)));
            start = end;
        }
        return rows;
    }

    private static int rowEnd(String text, int start, int columns) {
        int used = 0;
        int afterSpace = start;
        for (int i = start; i < text.length(); ) {
            int codePoint = text.codePointAt(i);
            used += Characters.columns(codePoint);
            if (used > columns && i > start) {
                return afterSpace > start ? afterSpace : i;
            }
            i += Character.charCount(codePoint);
            if (codePoint == ' ') {
                afterSpace = i;
            }
        }
        return text.length();
    }

    private static Line slice(Line line, int start, int end) {
        List<Span> spans = new ArrayList<>();
        int offset = 0;
        for (Span span : line.spans()) {
            int from = Math.max(0, start - offset);
            int to = Math.min(span.text().length(), end - offset);
            if (from < to) {
                spans.add(new Span(span.text().substring(from, to), span.style(), 0, span.rgb()));
            }
            offset += span.text().length();
        }
        return new Line(spans);
    }
}
