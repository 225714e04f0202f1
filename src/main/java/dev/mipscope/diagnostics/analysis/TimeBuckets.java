package dev.mipscope.diagnostics.analysis;

import dev.mipscope.base.Scalars;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps one value for each of a fixed number of equal parts of a trace, however long that is. */
final class TimeBuckets<T> {
    private final List<@Nullable T> values;
    private final double traceSeconds;

    TimeBuckets(int count, double traceSeconds) {
        this.values = new ArrayList<>(Collections.nCopies(count, null));
        this.traceSeconds = traceSeconds;
    }

    Optional<T> at(double seconds) {
        return Optional.ofNullable(values.get(bucket(seconds)));
    }

    void put(double seconds, T value) {
        values.set(bucket(seconds), value);
    }

    /** Merges a value into its bucket. {@code both} gets the earlier value first. */
    void merge(double seconds, T value, BinaryOperator<T> both) {
        put(seconds, at(seconds).map(earlier -> both.apply(earlier, value)).orElse(value));
    }

    /** Returns the values in order of time. */
    List<T> values() {
        return values.stream().filter(Objects::nonNull).toList();
    }

    private int bucket(double seconds) {
        return Scalars.clamp((int) (seconds / traceSeconds * values.size()), 0, values.size() - 1);
    }
}
