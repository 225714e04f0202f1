package dev.mipscope.diagnostics.shared;

import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Span;
import dev.mipscope.console.text.Style;

/** Formats the figures of live panels and reports. */
public final class PanelCells {
    private static final int COLUMNS = 10;

    private PanelCells() {}

    /** Returns megabytes, right-aligned. */
    public static String amount(long bytes) {
        return padded(Formats.megabytes(bytes));
    }

    /** Right-aligns a value in a fixed width, so that a panel does not jitter as its figures change. */
    public static String padded(Object value) {
        String text = value.toString();
        return " ".repeat(Math.max(0, COLUMNS - text.length())) + text;
    }

    public static Span remark(String text) {
        return Style.DIM.of("  " + text);
    }

    public static String anisotropy(int anisotropy) {
        return anisotropy > 1 ? anisotropy + "x" : "off";
    }

    /** Colours a text as good, a warning or an error, according to a percentage of sharp pixels. */
    public static Span sharpness(double percent, String text) {
        return (percent >= 99 ? Style.GOOD : percent >= 90 ? Style.WARNING : Style.ERROR).of(text);
    }

    public static String meshes(long count) {
        return count + (count == 1 ? " mesh" : " meshes");
    }
}
