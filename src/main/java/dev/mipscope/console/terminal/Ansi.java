package dev.mipscope.console.terminal;

import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Span;
import dev.mipscope.console.text.Style;

/** Renders styled lines with ANSI escape codes. Styles use the terminal's palette, so they suit its theme. */
final class Ansi {
    static final String ERASE_LINE = "\r\033[K";

    private Ansi() {}

    static String render(Line line, boolean color) {
        StringBuilder text = new StringBuilder();
        for (Span span : line.spans()) {
            if (color && (span.style() != Style.PLAIN || span.rgb().isPresent())) {
                String code = span.rgb().isPresent() ? code(span.rgb().getAsInt()) : code(span.style());
                text.append("\033[").append(code).append('m');
                text.append(span.text()).append("\033[0m");
            } else {
                text.append(span.text());
            }
        }
        return text.toString();
    }

    /**
     * Returns the code of the nearest colour in the 216-colour cube, which more terminals support than 24-bit colour.
     */
    private static String code(int rgb) {
        int index = 0;
        for (int shift = 16; shift >= 0; shift -= 8) {
            int value = rgb >> shift & 0xff;
            // The cube's levels are 0, 95, 135, 175, 215 and 255.
            index = 6 * index + (value < 48 ? 0 : Math.max(1, (value - 35) / 40));
        }
        return "38;5;" + (16 + index);
    }

    private static String code(Style style) {
        return switch (style) {
            case PLAIN -> "0";
            case HEADING -> "1";
            case DIM -> "2";
            case NAME -> "36";
            case GOOD -> "32";
            case WARNING -> "33";
            case ERROR -> "31";
        };
    }
}
