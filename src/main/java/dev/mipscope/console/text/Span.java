package dev.mipscope.console.text;

import java.util.OptionalInt;

/**
 * A run of text in one style. Control characters are escaped, so a name from a file cannot control the terminal.
 *
 * @param minDisplayColumns the narrowest display that shows this span
 * @param rgb 0xRRGGBB that replaces the style's colour where the colour itself has meaning, as in a legend
 */
public record Span(String text, Style style, int minDisplayColumns, OptionalInt rgb) {
    public Span {
        text = Characters.escapeControls(text);
    }

    public static Span colored(String text, int rgb) {
        return new Span(text, Style.PLAIN, 0, OptionalInt.of(rgb));
    }
}
