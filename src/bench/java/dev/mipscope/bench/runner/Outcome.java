package dev.mipscope.bench.runner;

import dev.mipscope.bench.Row;
import java.util.List;
import java.util.Objects;

/**
 * What a benchmark's JVM hands back.
 *
 * @param failure why there are no rows, or empty
 */
record Outcome(List<Row> rows, String failure) {
    static Outcome of(List<Row> rows) {
        return rows.isEmpty() ? failed("It returned no rows") : new Outcome(rows, "");
    }

    static Outcome failed(String why) {
        return new Outcome(List.of(), why);
    }

    static Outcome failed(Throwable cause) {
        return failed(
                Objects.requireNonNullElse(cause.getMessage(), "").isBlank() ? cause.toString() : cause.getMessage());
    }

    boolean succeeded() {
        return failure.isEmpty();
    }

    void addTo(ResultTable table, String what) {
        rows.forEach(table::add);
        if (!succeeded()) {
            table.addFailure(what, failure);
        }
    }
}
