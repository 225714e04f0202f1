package dev.mipscope.console.command;

import java.util.ArrayList;
import java.util.List;

/**
 * Splits a line into statements at semicolons, and those into words at spaces.
 *
 * <p>Double quotes hold spaces anywhere in a word. Single quotes do so only from its start, so that an apostrophe in a
 * name is a letter. Inside quotes, the quote is written twice. A backslash is never special, for Windows paths.
 */
public final class LineParser {
    /** The most characters in a line. */
    public static final int MAX_LINE_LENGTH = 16_384;

    private final String line;
    private final List<Statement> statements = new ArrayList<>();
    private final List<Word> words = new ArrayList<>();
    private String fault = "";
    private int at;

    private LineParser(String line) {
        this.line = line;
    }

    /**
     * Parses a line, leaving out blank statements and comments. It never throws: a malformed statement fails when it
     * runs.
     */
    public static List<Statement> parse(String line) {
        if (line.length() > MAX_LINE_LENGTH) {
            String start = line.substring(0, 40).strip();
            List<Word> name = List.of(new Word(start.split("\\s", 2)[0], false, 0, 0));
            String fault = "The line is longer than the limit of " + MAX_LINE_LENGTH + " characters.";
            return List.of(new Statement(start + "...", name, fault));
        }
        LineParser parser = new LineParser(line);
        parser.scan();
        parser.endStatement();
        return parser.statements;
    }

    /**
     * Returns the last statement's words, ending with the one being typed, which may be empty. A comment has no words.
     */
    static List<Word> wordsBeingTyped(String line) {
        LineParser parser = new LineParser(line);
        parser.scan();
        if (parser.at < line.length()) {
            return List.of();
        }
        List<Word> words = parser.words;
        if (words.isEmpty() || words.get(words.size() - 1).end() < line.length()) {
            words.add(new Word("", false, line.length(), line.length()));
        }
        return words;
    }

    /** Writes a value so that it parses back as one word, and not as an option. */
    public static String quote(String value) {
        boolean plain = !value.isEmpty()
                && value.charAt(0) != '\''
                && !startsComment(value, 0)
                && value.chars().noneMatch(c -> c == '"' || c == ';' || isSpace((char) c));
        return plain && !new Word(value, false, 0, 0).isOption() ? value : '"' + value.replace("\"", "\"\"") + '"';
    }

    private void scan() {
        while (at < line.length() && !startsComment(line, at)) {
            char c = line.charAt(at);
            if (c == ';') {
                endStatement();
                at++;
            } else if (isSpace(c)) {
                at++;
            } else {
                scanWord();
            }
        }
    }

    private void scanWord() {
        int start = at;
        boolean quoted = false;
        StringBuilder text = new StringBuilder();
        while (at < line.length() && line.charAt(at) != ';' && !isSpace(line.charAt(at))) {
            char c = line.charAt(at++);
            if (c == '"' || (c == '\'' && at == start + 1)) {
                quoted = true;
                scanQuoted(c, text);
            } else {
                text.append(c);
            }
        }
        words.add(new Word(text.toString(), quoted, start, at));
    }

    private void scanQuoted(char quote, StringBuilder text) {
        int openingColumn = at;
        while (at < line.length()) {
            char c = line.charAt(at++);
            if (c == quote) {
                if (at == line.length() || line.charAt(at) != quote) {
                    return;
                }
                at++;
            }
            text.append(c);
        }
        fault = "The quote at column " + openingColumn + " is never closed.";
    }

    private void endStatement() {
        if (!words.isEmpty()) {
            String text = line.substring(
                    words.get(0).start(), words.get(words.size() - 1).end());
            statements.add(new Statement(text, words, fault));
            words.clear();
        }
    }

    private static boolean startsComment(String text, int index) {
        return text.startsWith("#", index) || text.startsWith("//", index);
    }

    /** No-break spaces count as spaces, because lines pasted from web pages carry them. */
    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }
}
