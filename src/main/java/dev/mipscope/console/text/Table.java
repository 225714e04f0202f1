package dev.mipscope.console.text;

import dev.mipscope.base.FileKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;

/** Aligned columns under a header, with an optional total. A cell is anything that {@link Line#of} takes. */
public final class Table {
    private static final String GAP = "  ";
    private static final int MOST_HEADER_BYTES = 4096;
    private static final Pattern FORMULA = Pattern.compile("\\s*[=+@-].+");
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d+(\\.\\d+)?(E[+-]?\\d+)?");

    private record Column(String title, boolean alignRight) {}

    private final List<Column> columns = new ArrayList<>();
    private final List<List<Line>> rows = new ArrayList<>();
    private final List<Integer> expendable = new ArrayList<>();
    private List<Line> total = List.of();

    /** Adds columns whose cells are aligned to the left. */
    public Table left(String... titles) {
        Arrays.stream(titles).forEach(title -> columns.add(new Column(title, false)));
        return this;
    }

    /** Adds columns whose cells are aligned to the right. */
    public Table right(String... titles) {
        Arrays.stream(titles).forEach(title -> columns.add(new Column(title, true)));
        return this;
    }

    /** Names the columns that a narrow display drops, in this order, to avoid wrapping. The first column must stay. */
    public Table expendable(String... titles) {
        for (String title : titles) {
            int index = columns.stream().map(Column::title).toList().indexOf(title);
            if (index < 1) {
                throw new IllegalArgumentException("title=" + title);
            }
            expendable.add(index);
        }
        return this;
    }

    public Table row(Object... cells) {
        rows.add(cells(cells));
        return this;
    }

    /** Sets the last row, which is drawn under a rule. CSV leaves it out, where it would be summed with the rest. */
    public Table total(Object... cells) {
        total = cells(cells);
        return this;
    }

    public List<Line> lines() {
        List<List<Line>> all = new ArrayList<>();
        all.add(columns.stream().map(c -> Line.of(Style.HEADING.of(c.title))).toList());
        all.addAll(rows);
        if (!total.isEmpty()) {
            all.add(total);
        }
        int[] widths = new int[columns.size()];
        for (List<Line> row : all) {
            Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).columns()));
        }
        List<Line> lines = new ArrayList<>();
        int[] needed = minDisplayColumns(widths);
        all.forEach(row -> lines.add(align(row, widths, needed)));
        if (!total.isEmpty()) {
            Object[] rule = new Object[widths.length];
            Arrays.setAll(
                    rule,
                    i -> Line.of(Style.DIM.of("─".repeat(widths[i] + (i == 0 ? 0 : GAP.length()))))
                            .withMinDisplayColumns(needed[i]));
            lines.add(lines.size() - 1, Line.of(rule));
        }
        return lines;
    }

    /** Returns whether a line is the header of a table, which has several titles and nothing else. */
    public static boolean isHeader(Line line) {
        List<Span> titles =
                line.spans().stream().filter(span -> !span.text().isBlank()).toList();
        return titles.size() > 1 && titles.stream().allMatch(span -> span.style() == Style.HEADING);
    }

    /** Returns for each column the narrowest display that shows it, which is 0 unless the column is expendable. */
    private int[] minDisplayColumns(int[] widths) {
        int[] needed = new int[widths.length];
        int remaining = Arrays.stream(widths).sum() + GAP.length() * (widths.length - 1);
        int ellipsis = 0;
        for (int column : expendable) {
            needed[column] = remaining + ellipsis;
            remaining -= widths[column] + GAP.length();
            ellipsis = Line.ELLIPSIS.length();
        }
        return needed;
    }

    /** Writes the header and rows. Text that a spreadsheet would run as a formula gets an apostrophe in front. */
    public void writeCsv(Appendable out) throws IOException {
        CSVFormat.RFC4180.printRecord(out, columns.stream().map(Column::title).toArray());
        for (List<Line> row : rows) {
            CSVFormat.RFC4180.printRecord(
                    out, row.stream().map(cell -> escapeFormula(cell.text())).toArray());
        }
    }

    /**
     * Returns how to recognise a CSV file that {@link #writeCsv} made of a table with these titles, so that a command
     * may replace it. An earlier version's table may lack some of them. A file with any other column is someone else's,
     * or has been worked on.
     */
    public static FileKind csvKind(List<String> titles) {
        return new FileKind("a table that this command wrote", file -> {
            List<String> header = List.of(
                    FileKind.head(file, MOST_HEADER_BYTES).split("\r?\n", 2)[0].split(",", -1));
            return titles.containsAll(header) && 2 * header.size() > titles.size();
        });
    }

    private static String escapeFormula(String cell) {
        return FORMULA.matcher(cell).matches() && !NUMBER.matcher(cell).matches() ? "'" + cell : cell;
    }

    private List<Line> cells(Object[] cells) {
        if (cells.length != columns.size()) {
            throw new IllegalArgumentException("cells=" + cells.length + " columns=" + columns.size());
        }
        return Arrays.stream(cells).map(Line::of).toList();
    }

    private Line align(List<Line> row, int[] widths, int[] minDisplayColumns) {
        int last = row.size() - 1;
        while (last > 0 && row.get(last).spans().isEmpty()) {
            last--;
        }
        List<Object> parts = new ArrayList<>();
        for (int i = 0; i <= last; i++) {
            Line cell = row.get(i);
            String padding = cell.paddingTo(widths[i]);
            boolean right = columns.get(i).alignRight;
            parts.add(Line.of((i == 0 ? "" : GAP) + (right ? padding : ""), cell, right || i == last ? "" : padding)
                    .withMinDisplayColumns(minDisplayColumns[i]));
        }
        return Line.of(parts.toArray());
    }
}
