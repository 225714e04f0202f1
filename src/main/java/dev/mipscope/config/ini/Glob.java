package dev.mipscope.config.ini;

import java.text.Normalizer;

/**
 * A name pattern that ignores case and how accents are encoded: {@code *} stands for any run of characters and {@code ?}
 * for one. Immutable.
 */
public final class Glob {
    private final String text;
    private final int[] pattern;

    private Glob(String text) {
        this.text = text;
        this.pattern = fold(text).codePoints().toArray();
    }

    public static Glob of(String text) {
        return new Glob(text);
    }

    /** Returns whether the text holds a wildcard. */
    public static boolean isPattern(String text) {
        return text.indexOf('*') >= 0 || text.indexOf('?') >= 0;
    }

    /** Matches a whole name. Only the latest star is ever retried, so the worst case is name times pattern length. */
    public boolean matches(String written) {
        String name = composed(written);
        int inPattern = 0;
        int inName = 0;
        int afterStar = -1;
        int starEnd = 0;
        while (inName < name.length()) {
            int character = name.codePointAt(inName);
            int wanted = inPattern < pattern.length ? pattern[inPattern] : -1;
            if (wanted == '*') {
                afterStar = ++inPattern;
                starEnd = inName;
            } else if (wanted == '?' || wanted == fold(character)) {
                inPattern++;
                inName += Character.charCount(character);
            } else if (afterStar >= 0) {
                starEnd += Character.charCount(name.codePointAt(starEnd));
                inName = starEnd;
                inPattern = afterStar;
            } else {
                return false;
            }
        }
        while (inPattern < pattern.length && pattern[inPattern] == '*') {
            inPattern++;
        }
        return inPattern == pattern.length;
    }

    /** Folds case and Unicode normal form, so that names which differ only in those are equal. */
    public static String fold(String name) {
        StringBuilder folded = new StringBuilder(name.length());
        composed(name).codePoints().forEach(character -> folded.appendCodePoint(fold(character)));
        return folded.toString();
    }

    /** Normalises to NFC, because names from macOS often have a letter and its accent as two characters. */
    private static String composed(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }

    private static int fold(int character) {
        return Character.toLowerCase(Character.toUpperCase(character));
    }

    @Override
    public String toString() {
        return text;
    }
}
