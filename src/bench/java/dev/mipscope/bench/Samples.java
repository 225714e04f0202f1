package dev.mipscope.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.IntStream;

/** One figure for each round, in the order of the rounds. */
public record Samples(List<Double> values) {
    public Samples {
        values = List.copyOf(values);
    }

    public double median() {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    /** Returns each round's figure divided by the other side's in the same round. */
    public List<Double> over(Samples other) {
        return IntStream.range(0, values.size())
                .mapToObj(round -> values.get(round) / other.values.get(round))
                .toList();
    }

    /** Returns the two medians for {@link Row#detail}, as in "12.3 ms against 45.6 ms". */
    public String against(Samples other, String unit) {
        return against(median(), other.median(), unit);
    }

    public static String against(double ours, double theirs, String unit) {
        return rounded(ours) + " " + unit + " against " + rounded(theirs) + " " + unit;
    }

    /** Formats a figure to three significant digits. */
    public static String rounded(double figure) {
        return Double.isFinite(figure)
                ? BigDecimal.valueOf(figure)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString()
                : String.valueOf(figure);
    }
}
