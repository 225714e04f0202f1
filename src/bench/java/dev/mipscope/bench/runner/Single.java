package dev.mipscope.bench.runner;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mipscope.bench.Benchmark;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Runs one benchmark in this JVM: {@code Single CLASS [FILE]}. It prints the rows, or writes them to the file as JSON. */
public final class Single {
    private Single() {}

    public static void main(String[] arguments) throws IOException {
        Outcome outcome = run(arguments[0]);
        if (arguments.length > 1) {
            new ObjectMapper().writeValue(new File(arguments[1]), outcome);
        } else {
            ResultTable table = new ResultTable();
            outcome.addTo(table, arguments[0]);
            System.out.print(table);
        }
        // A rival's threads may outlive its benchmark.
        System.exit(outcome.succeeded() ? 0 : 1);
    }

    @SuppressWarnings("CatchAndPrintStackTrace") // The table has room for the message only.
    private static Outcome run(String className) {
        try {
            Benchmark benchmark = Class.forName(className)
                    .asSubclass(Benchmark.class)
                    .getConstructor()
                    .newInstance();
            return Outcome.of(benchmark.run(folders()));
        } catch (Exception | AssertionError | LinkageError | OutOfMemoryError e) {
            e.printStackTrace();
            return Outcome.failed(e);
        }
    }

    static Benchmark.Folders folders() throws IOException {
        Path project = Path.of(System.getProperty("mipscope.home", "")).toAbsolutePath();
        Path work = folder("MIPSCOPE_BENCH_WORK").orElse(project.resolve(".bench"));
        return new Benchmark.Folders(project, Files.createDirectories(work), folder("MIPSCOPE_TEST_DATA"));
    }

    private static Optional<Path> folder(String variable) {
        return Optional.ofNullable(System.getenv(variable))
                .filter(value -> !value.isEmpty())
                .map(value -> Path.of(value).toAbsolutePath());
    }
}
