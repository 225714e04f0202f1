package dev.mipscope.diagnostics.pool;

import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Span;
import dev.mipscope.console.text.Style;
import dev.mipscope.diagnostics.pool.PoolMap.Run;
import dev.mipscope.overlay.PanelFigure.Box;
import dev.mipscope.overlay.paint.OverlayColors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Draws a {@link PoolMap} in rows, from left to right and top to bottom. The largest textures get letters. */
final class PoolPicture {
    static final int COLUMNS = 48;
    static final int LETTERS = 8;

    private static final int ROWS = 6;
    private static final int CELLS = COLUMNS * ROWS;
    private static final int INDENT = 2;
    private static final double GAP_ROWS = 0.06;

    private final PoolMap map;
    private final double cellsPerByte;
    private final Map<String, String> letters = new HashMap<>();

    PoolPicture(PoolMap map) {
        this.map = map;
        cellsPerByte = (double) CELLS / map.spanBytes();
        for (int rank = 0; rank < Math.min(LETTERS, map.holders().size()); rank++) {
            letters.put(map.holders().get(rank).texture().name(), Formats.letter(rank));
        }
    }

    /** Returns the map as text that needs no colour. Each character stands for what lies at the middle of its cell. */
    List<Line> forTerminal() {
        Span[] cells = new Span[CELLS];
        @Nullable Run[] runs = runsAtCells();
        Arrays.setAll(cells, cell -> character(runs[cell]));
        List<Line> lines = rows(cells);
        lines.add(Line.of(Style.DIM.of("  A wanted  a spare  # others  : their spare  = non-streaming")));
        lines.add(Line.of(Style.DIM.of("  + being filled  ~ waits for a fence  . free")));
        return lines;
    }

    /**
     * Draws the map for the live panel. Each run of bytes is a box of its exact size, and the largest textures have
     * their letter near the start of their storage.
     */
    void draw(List<Line> lines, List<Box> boxes) {
        int top = lines.size();
        fill(0, CELLS, top, OverlayColors.EDGE, boxes);
        String previousTexture = "";
        double holderStart = 0;
        for (Run run : map.runs()) {
            double start = run.offsetBytes() * cellsPerByte;
            double end = run.endBytes() * cellsPerByte;
            fill(start, end, top, run.use().color.rgba(), boxes);
            holderStart = run.texture().equals(previousTexture) ? holderStart : start;
            previousTexture = run.texture();
            // A texture narrower than half a cell gets no dividing line, which would hide it.
            if (end - holderStart > 0.5) {
                boxes.add(new Box(
                        INDENT + holderStart % COLUMNS,
                        top + (int) (holderStart / COLUMNS),
                        0,
                        1,
                        OverlayColors.BACKDROP));
            }
        }
        @Nullable Run[] runs = runsAtCells();
        Span[] cells = new Span[CELLS];
        Arrays.fill(cells, Style.PLAIN.of(" "));
        for (int cell = 0; cell < CELLS; cell++) {
            String letter = letterOf(runs[cell]);
            if (!letter.isEmpty() && (cell % COLUMNS == 0 || !letter.equals(letterOf(runs[cell - 1])))) {
                boolean hasRoom = (cell + 1) % COLUMNS > 0 && letter.equals(letterOf(runs[cell + 1]));
                cells[hasRoom ? cell + 1 : cell] = Style.HEADING.of(letter);
            }
        }
        lines.addAll(rows(cells));
    }

    private String letterOf(@Nullable Run run) {
        return run == null ? "" : letters.getOrDefault(run.texture(), "");
    }

    private Span character(@Nullable Run run) {
        if (run == null) {
            return Style.DIM.of(".");
        }
        String letter = letterOf(run);
        return switch (run.use()) {
            case WANTED -> Style.NAME.of(letter.isEmpty() ? "#" : letter);
            case SPARE -> Style.PLAIN.of(letter.isEmpty() ? ":" : letter.toLowerCase(Locale.ROOT));
            case NON_STREAMING -> Style.HEADING.of(letter.isEmpty() ? "=" : letter);
            case FILLING -> Style.WARNING.of("+");
            case RETIRED -> Style.WARNING.of("~");
        };
    }

    private @Nullable Run[] runsAtCells() {
        @Nullable Run[] runs = new Run[CELLS];
        for (Run run : map.runs()) {
            Arrays.fill(
                    runs,
                    (int) Math.round(run.offsetBytes() * cellsPerByte),
                    (int) Math.round(run.endBytes() * cellsPerByte),
                    run);
        }
        return runs;
    }

    private static void fill(double startCell, double endCell, int top, int rgba, List<Box> boxes) {
        for (int row = (int) (startCell / COLUMNS); row < ROWS && row * COLUMNS < endCell; row++) {
            double from = Math.max(0, startCell - row * COLUMNS);
            double to = Math.min(COLUMNS, endCell - row * COLUMNS);
            boxes.add(new Box(INDENT + from, top + row + GAP_ROWS, to - from, 1 - GAP_ROWS, rgba));
        }
    }

    private static List<Line> rows(Span[] cells) {
        List<Line> lines = new ArrayList<>();
        for (int start = 0; start < CELLS; start += COLUMNS) {
            lines.add(Line.of(" ".repeat(INDENT), new Line(Arrays.asList(cells).subList(start, start + COLUMNS))));
        }
        return lines;
    }
}
