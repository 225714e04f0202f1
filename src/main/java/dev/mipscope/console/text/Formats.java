package dev.mipscope.console.text;

import dev.mipscope.base.Units;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Formats numbers in the same way in every locale. */
public final class Formats {
    /** Nine significant digits tell any two floats apart, and hide the rounding errors of doubles. */
    private static final MathContext TIDY = new MathContext(9);

    private Formats() {}

    /** Formats a number without binary noise: {@code 3}, {@code 0.3} for 0.1 + 0.2, and {@code 0.04} for 0.04f. */
    public static String number(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        if (value == Math.rint(value) && Math.abs(value) < 1e18) {
            return Long.toString((long) value);
        }
        BigDecimal exact =
                (float) value == value ? new BigDecimal(Float.toString((float) value)) : new BigDecimal(value);
        return exact.round(TIDY).stripTrailingZeros().toString();
    }

    public static String decimal(double value, int decimals) {
        return String.format(Locale.ROOT, "%." + decimals + "f", value);
    }

    /** Formats a percentage, rounded down so that only the whole shows as 100%. NaN becomes a dash. */
    public static String percent(double percent) {
        return Double.isNaN(percent) ? "-" : decimal(Math.floor(percent * 100 + 1e-6) / 100, 2) + "%";
    }

    /** Formats bytes as in {@code 1.50 MB}, where a MB is 2^20 bytes. */
    public static String megabytes(long bytes) {
        return decimal(Units.toMegabytes(bytes), 2) + " MB";
    }

    /** Returns A for 0, B for 1 and so on. Such a letter ties a row of a list to its mark on a chart or a map. */
    public static String letter(int index) {
        return Character.toString('A' + index);
    }

    /** Formats a count with its noun, as in {@code 1 texture} and {@code 2 textures}. */
    public static String count(long count, String noun) {
        return count + " " + plural(count, noun);
    }

    /** Returns a noun in the form that suits a count. The noun's plural must end in a plain s. */
    public static String plural(long count, String noun) {
        return count == 1 ? noun : noun + "s";
    }
}
