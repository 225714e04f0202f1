package dev.mipscope.bench.runner;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mipscope.base.DaemonThreads;
import dev.mipscope.bench.Jvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A JVM for one benchmark, so that none inherits another's compiled code, heap or OpenGL context. */
final class Fork {
    /** This is long enough for a first run, which also cooks and generates what it reads. */
    private static final Duration LIMIT = Duration.ofMinutes(30);

    private Fork() {}

    static Outcome run(Catalog.Entry entry, String display) throws IOException, InterruptedException {
        Path result = Files.createTempFile("mipscope-bench", ".json");
        result.toFile().deleteOnExit();
        ProcessBuilder builder = new ProcessBuilder(command(entry, result)).redirectErrorStream(true);
        builder.environment().put("DISPLAY", display);
        Process process = builder.start();
        process.getOutputStream().close();
        Thread progress = DaemonThreads.create("bench-progress", () -> relay(process));
        progress.start();
        if (!process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
            endAll();
            return Outcome.failed("It did not finish in " + LIMIT.toMinutes() + " minutes");
        }
        progress.join(1000);
        return Files.size(result) == 0
                ? Outcome.failed("Its JVM ended with status " + process.exitValue())
                : new ObjectMapper().readValue(result.toFile(), Outcome.class);
    }

    /** Ends whatever this JVM has started. */
    static void endAll() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    }

    private static List<String> command(Catalog.Entry entry, Path result) {
        List<String> command = new ArrayList<>();
        command.add(Jvm.JAVA);
        command.addAll(entry.jvmOptions());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        Pattern.compile("\\S+")
                .matcher(System.getenv().getOrDefault("MIPSCOPE_JAVA_OPTS", ""))
                .results()
                .forEach(option -> command.add(option.group()));
        command.addAll(List.of("-cp", Jvm.CLASS_PATH, Single.class.getName()));
        command.addAll(List.of(entry.type().getName(), result.toString()));
        return command;
    }

    /** Copies a benchmark's output to standard error, because standard output holds only the table. */
    private static void relay(Process process) {
        try {
            process.getInputStream().transferTo(System.err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
