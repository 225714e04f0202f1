package dev.mipscope.console.command;

import java.util.List;

/** One command of a line, split into words but not yet looked up. */
public final class Statement {
    final List<Word> words;
    /** The syntax error, or "" if there is none. The statement fails in its turn, so that answers keep their order. */
    final String fault;

    private final String text;

    Statement(String text, List<Word> words, String fault) {
        this.text = text;
        this.words = List.copyOf(words);
        this.fault = fault;
    }

    /** Returns the statement as it was typed. */
    public String text() {
        return text;
    }
}
