package dev.mipscope.bench.runner;

import dev.mipscope.testing.VirtualDisplay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs the named benchmarks, or all, and prints their table. */
public final class Main {
    private static final String USAGE = """
            Usage: scripts/bench [NAME...]

            Runs the named benchmarks, or all, and prints one Markdown table. The status is 1 if a benchmark could not
            finish; a missed target is only reported.

              MIPSCOPE_TEST_DATA   The folder of public scenes. Without it, the rows on Sponza are not measured.
              MIPSCOPE_BENCH_WORK  Where caches and generated worlds are kept (default: .bench in the project).
              DISPLAY              Where windows open. Without it, the benchmarks start an Xvfb of their own.
              MIPSCOPE_JAVA_OPTS   Options for each benchmark's JVM, such as -XX:StartFlightRecording=filename=a.jfr

            Benchmarks:
            """;

    private Main() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.exit(run(List.of(arguments)));
    }

    private static int run(List<String> names) throws IOException, InterruptedException {
        if (names.contains("--help") || names.contains("-h")) {
            System.out.print(USAGE);
            Catalog.ALL.forEach(entry -> System.out.printf("  %-12s %s%n", entry.name(), entry.about()));
            return 0;
        }
        List<Catalog.Entry> chosen = new ArrayList<>();
        for (String name : names) {
            Optional<Catalog.Entry> entry = Catalog.find(name);
            if (entry.isEmpty()) {
                System.err.println("mipscope: There is no benchmark named " + name + "; --help lists them.");
                return 2;
            }
            chosen.add(entry.get());
        }
        List<Catalog.Entry> entries = chosen.isEmpty() ? Catalog.ALL : chosen;
        String display = System.getenv().getOrDefault("DISPLAY", "");
        if (!display.isEmpty()) {
            return measure(entries, display);
        }
        Path folder = Files.createDirectories(Single.folders().work().resolve("display"));
        try (VirtualDisplay own = new VirtualDisplay(folder, 1280, 720)) {
            return measure(entries, own.name());
        }
    }

    private static int measure(List<Catalog.Entry> entries, String display) throws IOException, InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(Fork::endAll));
        ResultTable table = new ResultTable();
        boolean allSucceeded = true;
        for (Catalog.Entry entry : entries) {
            System.err.println("mipscope: " + entry.name() + ": " + entry.about());
            long startNanos = System.nanoTime();
            Outcome outcome = Fork.run(entry, display);
            System.err.printf(
                    "mipscope: %s %s after %.0f s.%n",
                    entry.name(), outcome.succeeded() ? "finished" : "failed", (System.nanoTime() - startNanos) / 1e9);
            outcome.addTo(table, entry.about());
            allSucceeded &= outcome.succeeded();
        }
        System.out.println(table);
        System.out.print(Machine.describe());
        return allSucceeded ? 0 : 1;
    }
}
