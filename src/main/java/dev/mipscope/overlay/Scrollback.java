package dev.mipscope.overlay;

import dev.mipscope.base.Scalars;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Wrapping;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The latest lines of output, wrapped into rows, and how far back the user has scrolled and what is selected. Thread-safe. */
final class Scrollback {
    /**
     * The rows in view, top first, and how many are out of view on each side. A table's header stays pinned to the top.
     */
    record Page(List<Line> rows, int rowsAbove, int rowsBelow) {}

    /** A line and its wrapped rows. If the line is a table row, {@code header} is that table's header. */
    private record Entry(Line line, @Nullable Line header, List<Line> rows) {}

    private final int capacityLines;
    private Deque<Entry> entries = new ArrayDeque<>();
    private long droppedLines;
    private long droppedRows;
    private @Nullable TextSelection selection;
    private int columns = Integer.MAX_VALUE;

    /** The number of rows in view. */
    private int pageRows = 1;

    /** The most rows that the view may grow to, to show the whole of a command's answer. */
    private int mostRows;

    /** The rows of the latest answer, with the command that asked for it. */
    private int answerRows;

    private int rowCount;

    /** How many rows the user has scrolled back; 0 shows the newest. */
    private int rowsBelow;

    /** The cached rows in view, or null after a change. */
    private @Nullable Page page;

    Scrollback(int capacityLines) {
        this.capacityLines = capacityLines;
    }

    /** Adds a message and returns its row count. If the user has scrolled back, the view does not move. */
    synchronized int add(List<Line> lines) {
        int rows = 0;
        Line header = null;
        for (Line line : lines) {
            boolean isHeader = Table.isHeader(line);
            if (isHeader || line.spans().isEmpty() || line.text().startsWith(" ")) {
                header = null;
            }
            rows += append(line, header);
            header = isHeader ? line : header;
            if (entries.size() > capacityLines) {
                int oldest = entries.removeFirst().rows.size();
                rowCount -= oldest;
                droppedRows += oldest;
                droppedLines++;
            }
        }
        scroll(rowsBelow > 0 ? rows : 0);
        return rows;
    }

    /**
     * Adds a command's answer. If the view cannot grow to hold it, scrolls back to the command's own line, because an
     * answer starts with what matters most, such as a verdict or a table's largest rows.
     */
    synchronized void addAnswer(List<Line> lines) {
        int rows = add(lines);
        if (rowsBelow == 0) {
            answerRows = rows + 1;
            if (rows > Math.max(pageRows, mostRows)) {
                scroll(answerRows - pageRows);
            }
        }
    }

    /**
     * Sizes the view, and returns its number of rows. That is {@code usualRows}, or up to {@code newMostRows} if the
     * whole of the latest answer then fits.
     */
    synchronized int fit(int newColumns, int usualRows, int newMostRows) {
        mostRows = newMostRows;
        int rows = answerRows - 1 <= mostRows ? Scalars.clamp(answerRows, usualRows, mostRows) : usualRows;
        resize(newColumns, rows);
        return rows;
    }

    /** Scrolls towards older lines if {@code rows} is positive. */
    synchronized void scroll(long rows) {
        rowsBelow = (int) Scalars.clamp(rowsBelow + rows, 0, totalRows() - pageRows);
        page = null;
    }

    /** Scrolls by one row less than the view per page, so that a row carries over. */
    synchronized void scrollPages(int pages) {
        scroll((long) pages * Math.max(1, pageRows - 1));
    }

    synchronized void scrollToEnd() {
        scroll(-rowsBelow);
    }

    synchronized Page page(int newColumns, int newRows) {
        resize(newColumns, newRows);
        if (page == null) {
            page = currentPage();
        }
        return page;
    }

    /** Returns the number of the row that lies this many rows above the bottom of the view. */
    synchronized long rowInView(int rowsUp) {
        return droppedRows + rowCount - rowsBelow - 1 - rowsUp;
    }

    synchronized @Nullable TextSelection selection() {
        return selection;
    }

    synchronized void select(@Nullable TextSelection next) {
        selection = next;
        page = null;
    }

    /** Selects the word at a place or, with {@code wholeLine}, all the rows of its line. */
    synchronized void selectAround(TextSelection.Place place, boolean wholeLine) {
        long first = droppedRows;
        for (Entry entry : entries) {
            long last = first + entry.rows.size() - 1;
            if (place.row() >= first && place.row() <= last) {
                if (wholeLine) {
                    select(new TextSelection(
                            new TextSelection.Place(first, 0), new TextSelection.Place(last, columns)));
                } else {
                    Line row = entry.rows.get((int) (place.row() - first));
                    select(TextSelection.ofWord(place, row.text()));
                }
                return;
            }
            first = last + 1;
        }
    }

    /** Returns the selected text. A line that was wrapped comes back whole, so that a long command can be pasted. */
    synchronized String selectedText() {
        List<String> lines = new ArrayList<>();
        long row = droppedRows;
        for (Entry entry : entries) {
            List<String> parts = new ArrayList<>();
            for (int i = 0; i < entry.rows.size(); i++, row++) {
                if (selection != null && selection.touches(row)) {
                    String text = entry.rows.get(i).text();
                    int indent =
                            i == 0 ? 0 : text.length() - text.stripLeading().length();
                    parts.add(selection.cut(row, text, indent));
                }
            }
            if (!parts.isEmpty()) {
                lines.add(String.join("", parts).stripTrailing());
            }
        }
        return String.join("\n", lines);
    }

    private void resize(int newColumns, int newRows) {
        if (newColumns == columns && newRows == pageRows) {
            return;
        }
        if (newColumns != columns) {
            Deque<Entry> old = entries;
            columns = newColumns;
            entries = new ArrayDeque<>();
            rowCount = 0;
            selection = null;
            old.forEach(entry -> append(entry.line, entry.header));
        }
        int keepingTheTopRow = rowsBelow > 0 ? pageRows - newRows : 0;
        pageRows = newRows;
        scroll(keepingTheTopRow);
    }

    private Page currentPage() {
        List<Line> rows = new ArrayList<>();
        int skip = rowsBelow;
        Line header = null;
        for (Iterator<Entry> newest = entries.descendingIterator(); newest.hasNext() && rows.size() < pageRows; ) {
            Entry entry = newest.next();
            List<Line> wrapped = entry.rows;
            header = entry.header;
            for (int i = wrapped.size() - 1 - skip; i >= 0 && rows.size() < pageRows; i--) {
                rows.add(wrapped.get(i));
            }
            skip = Math.max(0, skip - wrapped.size());
        }
        if (droppedLines > 0 && rows.size() < pageRows) {
            rows.add(Line.of(Style.DIM.of("Dropped " + Formats.count(droppedLines, "earlier line") + ".")));
        }
        Collections.reverse(rows);
        boolean topIsSelected = selection != null && selection.touches(rowInView(rows.size() - 1));
        if (header != null && rows.size() > 1 && totalRows() - rowsBelow > pageRows && !topIsSelected) {
            rows.set(0, Wrapping.forWindow(header, columns).get(0));
        }
        return new Page(rows, totalRows() - rowsBelow - rows.size(), rowsBelow);
    }

    private int append(Line line, @Nullable Line header) {
        Entry entry = new Entry(line, header, Wrapping.forWindow(line, columns));
        entries.addLast(entry);
        rowCount += entry.rows.size();
        return entry.rows.size();
    }

    /** Returns the rows that can be scrolled through, including the row that says how many lines were dropped. */
    private int totalRows() {
        return rowCount + (droppedLines > 0 ? 1 : 0);
    }
}
