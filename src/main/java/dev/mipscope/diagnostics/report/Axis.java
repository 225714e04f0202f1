package dev.mipscope.diagnostics.report;

import dev.mipscope.console.text.Formats;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/**
 * A chart's linear scale with a few round ticks.
 *
 * @param step the distance from one tick to the next
 * @param unit the text that follows the number in each label
 */
record Axis(double least, double most, double step, String unit) {
    private static final int MOST_STEPS = 5;

    /** Returns an axis from 0 to exactly {@code most}. */
    static Axis upTo(double most, String unit) {
        double end = most > 0 ? most : 1;
        return new Axis(0, end, stepFor(end), unit);
    }

    /** Returns an axis from 0 to the first tick past {@code most}. */
    static Axis past(double most, String unit) {
        double step = upTo(most, unit).step;
        return new Axis(0, (Math.floor(most / step) + 1) * step, step, unit);
    }

    /** Returns an axis from the tick at or below {@code least} to 100%. */
    static Axis percentFrom(double least) {
        double span = Math.max(1, 100 - least);
        double step = stepFor(span);
        return new Axis(100 - Math.ceil(span / step) * step, 100, step, "%");
    }

    List<Double> ticks() {
        return LongStream.rangeClosed(0, (long) ((most - least) / step + 1e-9))
                .mapToObj(tick -> least + (double) tick * step)
                .toList();
    }

    String label(double value) {
        return Formats.number(value) + unit;
    }

    /** Returns a value's position along the axis, in percent. */
    double place(double value) {
        return 100 * (value - least) / (most - least);
    }

    private static double stepFor(double span) {
        double power = Math.pow(10, Math.floor(Math.log10(span / MOST_STEPS)));
        return DoubleStream.of(1, 2, 5)
                .map(factor -> factor * power)
                .filter(step -> span / step <= MOST_STEPS)
                .findFirst()
                .orElse(10 * power);
    }
}
