package dev.mipscope.console.command;

/**
 * A word of a command line, without its quotes.
 *
 * @param start where it begins in the line, quotes included
 * @param end one past where it ends
 */
record Word(String text, boolean quoted, int start, int end) {
    /** A dash and a letter start an option. Negative numbers and quoted words are values. */
    boolean isOption() {
        String name = optionName();
        return !quoted
                && name.length() > 1
                && name.charAt(0) == '-'
                && Character.isLetter(name.charAt(1))
                && !Numbers.isNotFinite(text);
    }

    /** Returns the word as an option's name. Two dashes, as in a shell, count as one. */
    String optionName() {
        return text.startsWith("--") ? text.substring(1) : text;
    }
}
