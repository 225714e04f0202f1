package dev.mipscope.diagnostics.report;

import dev.mipscope.base.EnumWords;
import dev.mipscope.console.text.Formats;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A line chart in SVG. Everything is placed in percent, so it takes any width while its text keeps its size. Series differ
 * in dashes as well as in colour.
 */
final class Chart {
    /** How a series is drawn. The stylesheet has a class for each. */
    enum Stroke {
        SOLID,
        FILLED,
        DASHED,
        DOTTED,
        GREEN;

        String css() {
            return EnumWords.of(this);
        }
    }

    private final String description;
    private final Axis x;
    private final Axis y;
    private final List<Html> legend = new ArrayList<>();
    private final List<Html> paths = new ArrayList<>();
    private final List<Html> marks = new ArrayList<>();

    /** How many vertical lines {@link #rule} has added. */
    private int rules;

    Chart(String description, Axis x, Axis y) {
        this.description = description;
        this.x = x;
        this.y = y;
    }

    /** Adds a series. A NaN value leaves a gap in its line. */
    <T> Chart line(String name, Stroke stroke, List<T> items, ToDoubleFunction<T> toX, ToDoubleFunction<T> toY) {
        StringBuilder path = new StringBuilder();
        boolean drawing = false;
        for (T item : items) {
            double value = toY.applyAsDouble(item);
            if (Double.isFinite(value)) {
                String point = percentFromLeft(toX.applyAsDouble(item)) + " " + percentFromTop(value);
                path.append(drawing ? "L" + point : "M" + point + "h0");
            }
            drawing = Double.isFinite(value);
        }
        if (path.isEmpty()) {
            return this;
        }
        if (stroke == Stroke.FILLED) {
            paths.add(Html.of(
                    "<path class=\"area\" d=\"%sV100H%sZ\"/>", path, percentFromLeft(toX.applyAsDouble(items.get(0)))));
        }
        paths.add(Html.of("<path class=\"line %s\" d=\"%s\"/>\n", stroke.css(), path));
        legend.add(Html.of(
                "<span><svg width=\"26\" height=\"8\" aria-hidden=\"true\"><path class=\"line %s\" d=\"M1 4H25\"/></svg>%s</span>",
                stroke.css(), name));
        return this;
    }

    Chart dot(double atX, double atY, String tip) {
        marks.add(Html.of(
                "<circle class=\"dot\" cx=\"%s%\" cy=\"%s%\" r=\"4\"><title>%s</title></circle>\n",
                percentFromLeft(atX), percentFromTop(atY), tip));
        return this;
    }

    /** Adds a letter in a ring. */
    Chart badge(double atX, double atY, String letter, String tip) {
        marks.add(Html.of(
                "<svg class=\"badge\" x=\"%s%\" y=\"%s%\"><title>%s</title><circle r=\"9\"/><text dy=\"4\">%s</text></svg>\n",
                percentFromLeft(atX), percentFromTop(atY), tip, letter));
        return this;
    }

    /**
     * Adds a vertical line with a label above. Labels alternate between two rows, so that neighbours do not collide.
     */
    Chart rule(double atX, String label, String tip) {
        int rise = rules++ % 2 == 0 ? -6 : -20;
        String anchor = label.length() < 3 ? "middle" : x.place(atX) > 50 ? "end" : "start";
        marks.add(Html.of(
                "<svg class=\"rule\" x=\"%s%\"><title>%s</title><line y1=\"%s\" y2=\"100%\"/><text y=\"%s\" text-anchor=\"%s\">%s</text></svg>\n",
                percentFromLeft(atX), tip, rise + 3, rise, anchor, label));
        return this;
    }

    Html html(int heightPixels) {
        List<Html> grid = new ArrayList<>();
        for (double tick : y.ticks()) {
            grid.add(Html.of(
                    "<svg class=\"grid\" y=\"%s%\"><line x2=\"100%\"/><text x=\"-12\" y=\"4\" text-anchor=\"end\">%s</text></svg>\n",
                    percentFromTop(tick), y.label(tick)));
        }
        for (double tick : x.ticks()) {
            grid.add(Html.of(
                    "<svg class=\"grid\" x=\"%s%\" y=\"100%\"><line y2=\"5\"/><text y=\"22\" text-anchor=\"middle\">%s</text></svg>\n",
                    percentFromLeft(tick), x.label(tick)));
        }
        return Html.of(
                """
                <figure><figcaption><b>%s</b>%s</figcaption>
                <div class="plot%s"><svg role="img" aria-label="%s" width="100%" height="%s">
                %s<svg viewBox="0 0 100 100" preserveAspectRatio="none">%s</svg>
                %s</svg></div></figure>
                """, description, legend, rules > 0 ? " ruled" : "", description, heightPixels, grid, paths, marks);
    }

    private String percentFromLeft(double value) {
        return Formats.decimal(x.place(value), 2);
    }

    private String percentFromTop(double value) {
        return Formats.decimal(100 - y.place(value), 2);
    }
}
