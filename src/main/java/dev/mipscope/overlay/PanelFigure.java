package dev.mipscope.overlay;

import dev.mipscope.console.text.Line;
import java.util.List;

/** What a live panel shows: lines of text, over boxes such as the bars of a graph. */
public record PanelFigure(List<Line> lines, List<Box> boxes) {
    /**
     * A rectangle measured in characters from the top left of the text. It is always drawn at least a pixel thick.
     *
     * @param rgba display-encoded 0xRRGGBBAA
     */
    public record Box(double column, double row, double columns, double rows, int rgba) {}

    public PanelFigure {
        lines = List.copyOf(lines);
        boxes = List.copyOf(boxes);
    }

    public static PanelFigure of(List<Line> lines) {
        return new PanelFigure(lines, List.of());
    }
}
