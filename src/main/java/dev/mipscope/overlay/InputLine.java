package dev.mipscope.overlay;

import dev.mipscope.console.command.LineParser;
import dev.mipscope.console.text.Characters;

/** The text being typed and its cursor, which is an index that never splits a character. */
final class InputLine {
    private final StringBuilder text = new StringBuilder();
    private int cursor;

    /** The index of the first character in view, when the line is too long to show whole. */
    private int firstShown;

    String text() {
        return text.toString();
    }

    int cursor() {
        return cursor;
    }

    int length() {
        return text.length();
    }

    void set(String line) {
        text.setLength(0);
        cursor = 0;
        insert(line);
    }

    /**
     * Inserts text, turning tabs into spaces and dropping other control characters. One character past the length limit
     * is kept, so that the parser rejects the line.
     */
    void insert(String typed) {
        StringBuilder kept = new StringBuilder();
        typed.replace('\t', ' ')
                .codePoints()
                .filter(codePoint -> !Characters.isControl(codePoint))
                .limit(Math.max(0, LineParser.MAX_LINE_LENGTH + 1 - text.length()))
                .forEach(kept::appendCodePoint);
        text.insert(cursor, kept);
        cursor += kept.length();
    }

    void moveTo(int index) {
        cursor = index;
    }

    void deleteTo(int index) {
        int start = Math.min(cursor, index);
        text.delete(start, Math.max(cursor, index));
        cursor = start;
    }

    int previousCharacter() {
        return cursor == 0 ? 0 : text.offsetByCodePoints(cursor, -1);
    }

    int nextCharacter() {
        return cursor == text.length() ? cursor : text.offsetByCodePoints(cursor, 1);
    }

    int previousWord() {
        int index = cursor;
        while (index > 0 && text.charAt(index - 1) == ' ') {
            index--;
        }
        return text.lastIndexOf(" ", index - 1) + 1;
    }

    int nextWord() {
        int index = cursor;
        while (index < text.length() && text.charAt(index) == ' ') {
            index++;
        }
        int space = text.indexOf(" ", index);
        return space < 0 ? text.length() : space;
    }

    /** The part of the line that shows in {@code columns}, and the cursor's column within it. */
    record Window(String text, int cursorColumn) {}

    /** Returns the visible part of the line, scrolling only as far as needed to keep the cursor in view. */
    Window window(int columns) {
        int room = Math.max(0, columns - 1);
        firstShown = Math.min(firstShown, Math.min(cursor, firstIndexThatFits(text.length(), room)));
        firstShown =
                Math.max(firstShown, firstIndexThatFits(cursor, Math.max(0, cursor < text.length() ? room - 1 : room)));
        if (firstShown < cursor && Character.isLowSurrogate(text.charAt(firstShown))) {
            firstShown++;
        }
        return new Window(text.substring(firstShown), Characters.columns(text, firstShown, cursor));
    }

    /** Returns the start of the longest text that ends at an index and fits in some columns. */
    private int firstIndexThatFits(int end, int columns) {
        int start = end;
        int used = 0;
        while (start > 0) {
            int codePoint = text.codePointBefore(start);
            used += Characters.columns(codePoint);
            if (used > columns) {
                break;
            }
            start -= Character.charCount(codePoint);
        }
        return start;
    }
}
