package dev.mipscope.diagnostics.gpu;

import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.gpu.arena.ArenaRange;
import java.util.ArrayList;
import java.util.List;

/** Draws a map of the vertex arena's block of memory as rows of characters, lowest address first. */
final class BlockMap {
    private static final int COLUMNS = 48;
    private static final int ROWS = 4;
    private static final int CELLS = COLUMNS * ROWS;

    /** What a cell holds. Each kind has a character of its own, so that the map reads without colour. */
    private enum Cell {
        FULL("█", Style.GOOD, "full"),
        PART("▒", Style.GOOD, "in part"),
        WAITING("▓", Style.WARNING, "waits for a fence"),
        FREE("░", Style.DIM, "free");

        private final String character;
        private final Style style;
        private final String meaning;

        Cell(String character, Style style, String meaning) {
            this.character = character;
            this.style = style;
            this.meaning = meaning;
        }
    }

    private BlockMap() {}

    /** Returns the rows of the map, and then its legend. */
    static List<Line> lines(List<ArenaRange> ranges, long capacityBytes) {
        // Addresses are multiplied by the number of cells, so that each cell spans exactly capacityBytes units and
        // nothing is rounded.
        long[] meshShare = new long[CELLS];
        long[] waitingShare = new long[CELLS];
        for (ArenaRange range : ranges) {
            long start = (long) range.offsetBytes() * CELLS;
            long end = start + (long) range.sizeBytes() * CELLS;
            long[] shares = range.holdsMesh() ? meshShare : waitingShare;
            for (long cell = start / capacityBytes; cell * capacityBytes < end; cell++) {
                shares[(int) cell] += Math.min(end, (cell + 1) * capacityBytes) - Math.max(start, cell * capacityBytes);
            }
        }
        List<Line> lines = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
            List<Object> parts = new ArrayList<>(List.of("  "));
            for (int i = row * COLUMNS; i < (row + 1) * COLUMNS; i++) {
                Cell cell = classify(meshShare[i], waitingShare[i], capacityBytes);
                parts.add(cell.style.of(cell.character));
            }
            lines.add(Line.of(parts.toArray()));
        }
        List<Object> legend = new ArrayList<>();
        for (Cell cell : Cell.values()) {
            legend.add(Line.of("  ", cell.style.of(cell.character), Style.DIM.of(" " + cell.meaning)));
        }
        lines.add(Line.of(legend.toArray()));
        return lines;
    }

    private static Cell classify(long mesh, long waiting, long whole) {
        if (waiting > mesh) {
            return Cell.WAITING;
        }
        return mesh == whole ? Cell.FULL : mesh > 0 ? Cell.PART : Cell.FREE;
    }
}
