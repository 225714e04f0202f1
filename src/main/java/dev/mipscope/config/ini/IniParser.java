package dev.mipscope.config.ini;

import dev.mipscope.config.ini.IniLine.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits ini text into sections and lines. It knows the dialect's punctuation, and nothing of what keys mean. */
public final class IniParser {
    /** A glob may itself hold brackets, so a header ends at the first "]" that is followed by nothing or a comment. */
    private static final Pattern HEADER_END = Pattern.compile("]\\s*+(?:$|;|#|//)");

    private IniParser() {}

    public static List<IniSection> parse(String fileName, String text, ConfigProblems problems) {
        List<IniSection> sections = new ArrayList<>();
        IniSection section = new IniSection("", fileName, new ArrayList<>());
        sections.add(section);
        int number = 0;
        for (String raw : text.lines().toList()) {
            String source = fileName + ":" + ++number;
            // No-break spaces come with text pasted from web pages, and inner byte-order marks with joined files.
            String line = raw.replace('\u00A0', ' ').replace('\uFEFF', ' ').strip();
            if (line.startsWith("[")) {
                section = new IniSection(sectionName(line, source, problems), source, new ArrayList<>());
                sections.add(section);
            } else if (!line.isEmpty() && !startsComment(line, 0)) {
                section.lines().add(line(line, source));
            }
        }
        return sections;
    }

    public static String unquote(String text) {
        String value = text.strip();
        boolean quoted = value.length() >= 2 && value.startsWith("\"") && value.endsWith("\"");
        return quoted ? value.substring(1, value.length() - 1).strip() : value;
    }

    private static String sectionName(String line, String source, ConfigProblems problems) {
        Matcher end = HEADER_END.matcher(line);
        if (end.find()) {
            return line.substring(1, end.start()).strip();
        }
        problems.warn(source, ConfigProblems.excerpt(line) + " does not end in ], so its section is ignored.");
        // No known section has this name, so the lines under the broken header set nothing.
        return "[";
    }

    private static IniLine line(String line, String source) {
        Operator operator =
                switch (line.charAt(0)) {
                    case '+' -> Operator.ADD_IF_ABSENT;
                    case '.' -> Operator.ADD;
                    case '-' -> Operator.REMOVE;
                    case '!' -> Operator.CLEAR;
                    default -> Operator.SET;
                };
        String rest = operator == Operator.SET ? line : line.substring(1);
        int equals = rest.indexOf('=');
        int comment = commentStart(rest, false);
        if (equals < 0 || comment < equals) {
            return new IniLine(operator, rest.substring(0, comment).strip(), Optional.empty(), source);
        }
        String key = rest.substring(0, equals).strip();
        String value = rest.substring(equals + 1);
        value = value.substring(0, commentStart(value, key.equalsIgnoreCase(IniSection.BASED_ON)));
        return new IniLine(operator, key, Optional.of(unquote(value)), source);
    }

    /**
     * Returns where a comment starts, or the text's length if none does. With {@code isName} the text names a file or a
     * section, in which {@code #} and {@code //} start one only after a space.
     */
    private static int commentStart(String text, boolean isName) {
        boolean quoted = false;
        for (int i = 0; i < text.length(); i++) {
            quoted ^= text.charAt(i) == '"';
            boolean insideName =
                    isName && text.charAt(i) != ';' && i > 0 && !Character.isWhitespace(text.charAt(i - 1));
            if (!quoted && !insideName && startsComment(text, i)) {
                return i;
            }
        }
        return text.length();
    }

    private static boolean startsComment(String text, int index) {
        return text.charAt(index) == ';' || text.charAt(index) == '#' || text.startsWith("//", index);
    }
}
