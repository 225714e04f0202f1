package dev.mipscope.bench.runner;

import static dev.mipscope.bench.Samples.rounded;

import dev.mipscope.bench.Row;
import dev.mipscope.bench.Samples;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results, as Markdown. */
final class ResultTable {
    private final StringBuilder text = new StringBuilder();

    ResultTable() {
        line("What", "Against", "Target", "Median (least to most)", "Behind it", "Result");
        text.append("|---|---|---|---|---|---|\n");
    }

    void add(Row row) {
        Row.Target target = row.target();
        String bound = (target.atLeast() ? "at least " : "at most ") + rounded(target.bound()) + target.unit();
        if (row.figures().isEmpty()) {
            line(row.what(), row.against(), bound, "", row.detail(), "not measured");
            return;
        }
        double median = new Samples(row.figures()).median();
        String figure = rounded(median) + target.unit() + " (" + spread(row.figures()) + ")";
        line(row.what(), row.against(), bound, figure, row.detail(), target.isMetBy(median) ? "met" : "MISS");
    }

    void addFailure(String what, String why) {
        line(what, "", "", "", why, "FAILED");
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private static String spread(List<Double> figures) {
        return figures.size() == 1
                ? "1 round"
                : "%s to %s, %d rounds"
                        .formatted(
                                rounded(Collections.min(figures)), rounded(Collections.max(figures)), figures.size());
    }

    private void line(String... cells) {
        text.append(Stream.of(cells)
                .map(cell -> cell.replace("|", "\\|").replaceAll("\\s+", " "))
                .collect(Collectors.joining(" | ", "| ", " |\n")));
    }
}
