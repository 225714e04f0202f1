package dev.mipscope.diagnostics.pool;

import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Span;
import dev.mipscope.console.text.Style;
import dev.mipscope.diagnostics.shared.PanelCells;
import dev.mipscope.overlay.PanelFigure.Box;
import dev.mipscope.overlay.paint.LegendColor;
import dev.mipscope.overlay.paint.OverlayColors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * One figure over time, as bars in a panel or as a row of characters.
 *
 * @param now the present value, which the heading shows
 * @param values one for each step of the {@link LoadHistory}, oldest first
 * @param limits the limit at each step, or 0 where there is none
 * @param clipsSpikes whether spikes are clipped at the top of the scale, so that one hitch does not flatten the rest
 *     for a minute
 */
record Graph(String title, String unit, double now, List<Double> values, List<Double> limits, boolean clipsSpikes) {
    static final int AXIS_COLUMNS = 6;
    static final int PLOT_COLUMNS = 45;

    private static final int PLOT_ROWS = 3;
    private static final int STEPS_PER_CHARACTER = 2;
    private static final String BAR_GLYPHS = "▁▂▃▄▅▆▇";

    /** A value above this many times the median is a spike. */
    private static final int SPIKE_FACTOR = 4;

    private static final int BACKGROUND_RGBA = 0xffffff12;

    double peak() {
        return values.stream().reduce(0.0, Math::max);
    }

    /** Returns the top of the scale: a round number above every limit, and every value but a spike that is clipped. */
    double top() {
        double most = Stream.concat(values.stream(), limits.stream()).reduce(0.0, Math::max);
        double median = values.stream().sorted().toList().get(values.size() / 2);
        if (clipsSpikes && median > 0) {
            most = Math.min(most, SPIKE_FACTOR * median);
        }
        return roundedUp(most);
    }

    private static double roundedUp(double most) {
        if (most == 0) {
            return 1;
        }
        double decade = Math.pow(10, Math.floor(Math.log10(most)));
        return DoubleStream.of(1, 2, 3, 4, 6, 8, 10)
                .map(factor -> factor * decade)
                .filter(round -> round >= most)
                .findFirst()
                .orElse(most);
    }

    /** Returns a heading with the scale, and a row of bars in which the values above the limit are marked. */
    List<Line> forTerminal() {
        double top = top();
        List<Object> bars = new ArrayList<>(List.of("  "));
        for (int end = values.size(); end > 0; end -= STEPS_PER_CHARACTER) {
            int start = Math.max(0, end - STEPS_PER_CHARACTER);
            double value = values.subList(start, end).stream().reduce(0.0, Math::max);
            int height = (int) Math.round(Math.min(1, value / top) * (BAR_GLYPHS.length() - 1));
            Style style = value == 0
                    ? Style.DIM
                    : value > top || isOver(start) || isOver(end - 1) ? Style.WARNING : Style.NAME;
            bars.add(1, style.of(BAR_GLYPHS.substring(height, height + 1)));
        }
        String scale = ", scale 0 to " + Formats.number(top);
        return List.of(Line.of("  ", heading(), Style.DIM.of(scale)), Line.of(bars.toArray()));
    }

    /** Adds a heading and the plot under it, with the present at its right edge. */
    void draw(List<Line> lines, List<Box> boxes) {
        double top = top();
        lines.add(heading());
        // Each end of the scale is level with the middle of its label.
        double plotTop = lines.size() + 0.5;
        double bottom = plotTop + PLOT_ROWS;
        for (int row = 0; row <= PLOT_ROWS; row++) {
            lines.add(Line.of(label(row == 0 ? Formats.number(top) : row == PLOT_ROWS ? "0" : "")));
        }
        boxes.add(new Box(AXIS_COLUMNS, plotTop, PLOT_COLUMNS, PLOT_ROWS, BACKGROUND_RGBA));
        boxes.add(new Box(AXIS_COLUMNS, plotTop + PLOT_ROWS / 2.0, PLOT_COLUMNS, 0, OverlayColors.EDGE));
        double width = (double) PLOT_COLUMNS / LoadHistory.STEPS;
        double left = AXIS_COLUMNS + PLOT_COLUMNS - values.size() * width;
        for (int i = 0; i < values.size(); i++) {
            double x = left + i * width;
            double rows = Math.min(1, values.get(i) / top) * PLOT_ROWS;
            double limitRows = limits.get(i) / top * PLOT_ROWS;
            if (rows > 0) {
                boxes.add(new Box(
                        x,
                        bottom - rows,
                        width,
                        rows,
                        (values.get(i) > top ? LegendColor.CREAM : LegendColor.STEEL).rgba()));
            }
            if (isOver(i)) {
                boxes.add(new Box(x, bottom - rows, width, rows - limitRows, LegendColor.ORANGE.rgba()));
            }
            if (limitRows > 0) {
                // The first step's limit line extends left over the time before the history began.
                double from = i == 0 ? AXIS_COLUMNS : x;
                boxes.add(new Box(from, bottom - limitRows, x + width - from, 0, OverlayColors.BRIGHT));
            }
        }
    }

    private Line heading() {
        double limit = limits.get(limits.size() - 1);
        return Line.of(
                title + " ".repeat(10 - title.length()),
                PanelCells.padded(Formats.decimal(now, 2)),
                " " + unit,
                PanelCells.remark("peak " + Formats.decimal(peak(), 2)
                        + (limit > 0 ? ", limit " + Formats.number(Math.round(100 * limit) / 100.0) : "")));
    }

    private boolean isOver(int step) {
        return limits.get(step) > 0 && values.get(step) > limits.get(step);
    }

    private static Span label(String text) {
        return Style.DIM.of(" ".repeat(Math.max(0, AXIS_COLUMNS - 1 - text.length())) + text);
    }
}
