package dev.mipscope.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The program while it runs, with a pipe to its standard input. Get one from {@link AppRun}. Closing it ends the program. */
public final class RunningApp implements AutoCloseable {
    private static final long TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(240);

    private final Process process;
    private final List<String> out = new ArrayList<>();
    private final List<String> err = new ArrayList<>();
    private int openStreams = 2;
    private int outSeen;
    private int errSeen;

    RunningApp(Process process) {
        this.process = process;
        startPump(process.inputReader(StandardCharsets.UTF_8), out);
        startPump(process.errorReader(StandardCharsets.UTF_8), err);
    }

    public void send(String text) {
        try {
            process.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw new AssertionError("the program takes no input" + printed(), e);
        }
    }

    /** Sends commands one at a time, each of which must succeed, and returns the last answer. */
    public JsonNode ask(String... commands) {
        JsonNode answer = null;
        for (String command : commands) {
            send(command + "\n");
            answer = nextAnswer();
            assertThat(answer.get("ok").asBoolean())
                    .as("%s gave %s", command, answer)
                    .isTrue();
        }
        return answer;
    }

    /** Asks again and again, a frame apart, until the answer is the one waited for. */
    public JsonNode askUntil(String command, Predicate<JsonNode> wanted) {
        long start = System.nanoTime();
        JsonNode answer = ask(command);
        while (!wanted.test(answer)) {
            assertThat(System.nanoTime() - start).as("time spent on %s", answer).isLessThan(TIMEOUT_NANOS / 4);
            answer = ask("Wait 1", command);
        }
        return answer;
    }

    /** Waits for the next answer, to a command from wherever. */
    public JsonNode nextAnswer() {
        return nextJson("an answer", line -> line.has("command"));
    }

    /** Waits for the next such event, passing over all else. */
    public JsonNode nextEvent(String event) {
        return nextJson(
                "a " + event + " event", line -> line.path("event").asText().equals(event));
    }

    /** Waits for the next line of standard error that contains the text. */
    public String nextLog(String text) {
        return await("'" + text + "'", () -> {
            while (errSeen < err.size()) {
                String line = err.get(errSeen++);
                if (line.contains(text)) {
                    return Optional.of(line);
                }
            }
            return Optional.empty();
        });
    }

    /** Ends standard input and waits for the program to end. An OpenGL error, a leak or a stack trace fails the test. */
    public Transcript finish() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        await("the end", () -> openStreams == 0 ? Optional.of(true) : Optional.empty());
        Transcript run =
                new Transcript(process.onExit().join().exitValue(), String.join("\n", out), String.join("\n", err));
        assertThat(run.out() + run.err())
                .doesNotContain("OpenGL: ", "\tat ", "Internal error", "Still allocated", SharedJvmMain.LEAK);
        return run;
    }

    /** Sends SIGTERM, with standard input still open, and returns the exit code. */
    public int terminate() throws InterruptedException {
        process.toHandle().destroy();
        await("the end", () -> openStreams == 0 ? Optional.of(true) : Optional.empty());
        return process.waitFor();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private JsonNode nextJson(String what, Predicate<JsonNode> wanted) {
        return await(what, () -> {
            while (outSeen < out.size()) {
                JsonNode line = Transcript.parse(out.get(outSeen++));
                if (wanted.test(line)) {
                    return Optional.of(line);
                }
            }
            return Optional.empty();
        });
    }

    private synchronized <T> T await(String what, Supplier<Optional<T>> search) {
        long deadline = System.nanoTime() + TIMEOUT_NANOS;
        Optional<T> found = search.get();
        while (found.isEmpty()) {
            long left = deadline - System.nanoTime();
            if (openStreams == 0 || left <= 0) {
                throw new AssertionError("waited in vain for " + what + printed());
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new AssertionError("interrupted while waiting for " + what, e);
            }
            found = search.get();
        }
        return found.get();
    }

    private synchronized String printed() {
        return "\nstandard output:\n" + String.join("\n", out) + "\nstandard error:\n" + String.join("\n", err);
    }

    private void startPump(BufferedReader reader, List<String> lines) {
        Thread pump = new Thread(() -> pump(reader, lines), "app-output");
        pump.setDaemon(true);
        pump.start();
    }

    private void pump(BufferedReader reader, List<String> lines) {
        try (reader) {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                received(lines, line);
            }
        } catch (IOException e) {
            received(err, e.toString());
        }
        ended();
    }

    private synchronized void received(List<String> lines, String line) {
        lines.add(line);
        notifyAll();
    }

    private synchronized void ended() {
        openStreams--;
        notifyAll();
    }
}
