package dev.mipscope.console.text;

import java.util.HexFormat;
import org.jline.utils.WCWidth;

/** The widths of characters on a monospaced display, and the escaping of control characters. */
public final class Characters {
    private Characters() {}

    /** Replaces whatever would move the cursor, start an escape sequence or reorder text with its JSON escape. */
    public static String escapeControls(String text) {
        int first = 0;
        while (first < text.length() && !isControl(text.charAt(first))) {
            first++;
        }
        if (first == text.length()) {
            return text;
        }
        StringBuilder escaped = new StringBuilder().append(text, 0, first);
        for (int i = first; i < text.length(); i++) {
            char c = text.charAt(i);
            if (isControl(c)) {
                escaped.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }

    public static boolean isControl(int codePoint) {
        boolean separatorOrBidi =
                (codePoint >= 0x2028 && codePoint <= 0x202e) || (codePoint >= 0x2066 && codePoint <= 0x2069);
        return Character.isISOControl(codePoint) || separatorOrBidi;
    }

    /** Returns the cells that a character takes: 0 for a combining mark, 2 for an East Asian wide character. */
    public static int columns(int codePoint) {
        return codePoint < 0x7f ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
    }

    public static int columns(CharSequence text) {
        return columns(text, 0, text.length());
    }

    public static int columns(CharSequence text, int start, int end) {
        int columns = 0;
        for (int i = start; i < end; ) {
            int codePoint = Character.codePointAt(text, i);
            columns += columns(codePoint);
            i += Character.charCount(codePoint);
        }
        return columns;
    }
}
