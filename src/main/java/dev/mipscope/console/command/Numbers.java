package dev.mipscope.console.command;

import dev.mipscope.console.text.Formats;
import java.util.regex.Pattern;

/** Reads the numbers that a user types, and says what is wrong with those that it cannot read. */
public final class Numbers {
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?[fF]?");
    private static final Pattern DECIMAL_COMMA = Pattern.compile("[+-]?\\d*+,\\d++");
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)[+-]?(nan|inf|infinity)");

    private Numbers() {}

    /** Reads a finite number from {@code min} to {@code max}, which may be infinite. {@code name} is for messages. */
    public static double parse(String name, String text, double min, double max) throws CommandException {
        if (DECIMAL_COMMA.matcher(text).matches()) {
            throw new CommandException(
                    name + " has a decimal comma: write " + text.replace(',', '.') + " instead of " + text + ".");
        }
        if (!DECIMAL.matcher(text).matches() && !isNotFinite(text)) {
            throw new CommandException(name + " must be a number, not '" + text + "'.");
        }
        double value = isNotFinite(text) ? Double.NaN : Double.parseDouble(text);
        // Scenes are drawn in single precision, where anything larger is infinite.
        if (!Float.isFinite((float) value)) {
            throw new CommandException(name + " must be a finite number, not '" + text + "'.");
        }
        if (value < min || value > max) {
            throw new CommandException(name + " must be " + range(min, max) + ", not " + text + ".");
        }
        return value;
    }

    public static int parseWhole(String name, String text, int min, int max) throws CommandException {
        double value = parse(name, text, min, max);
        if (value != Math.rint(value)) {
            throw new CommandException(name + " must be a whole number, not " + text + ".");
        }
        return (int) value;
    }

    static boolean isNotFinite(String text) {
        return NOT_FINITE.matcher(text).matches();
    }

    /** Returns a range in words, or "" if it is unbounded at both ends. */
    static String range(double min, double max) {
        if (Double.isInfinite(max)) {
            return Double.isInfinite(min) ? "" : "at least " + Formats.number(min);
        }
        return (Double.isInfinite(min) ? "at most " : "from " + Formats.number(min) + " to ") + Formats.number(max);
    }
}
