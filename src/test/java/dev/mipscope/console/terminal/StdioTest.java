package dev.mipscope.console.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.console.Console;
import dev.mipscope.console.History;
import dev.mipscope.console.TestConsole;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.output.Origin;
import dev.mipscope.console.text.Line;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jline.terminal.spi.SystemStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StdioTest {
    private final TestConsole test = new TestConsole();
    private final Console console = test.console;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @Test
    void pipedLinesRunWhateverTheirEndsAndAnOverlongOneFailsAlone(@TempDir Path folder) throws InterruptedException {
        String input = "\ufeffSay é\r\nSay " + "x".repeat(50_000) + "\nSay last";
        try (Stdio stdio = Stdio.open(console, false, streams(input, out, Set.of(), Map.of()))) {
            stdio.startInput(new History(folder.resolve("history"), test.output));
            console.drainAwaitingInput();
        }
        assertThat(text(out)).isEqualTo("<é>\nError: The line is longer than the limit of 16384 characters.\n<last>\n");
        assertThat(console.isFinished()).isTrue();
        assertThat(console.scriptFailed()).isTrue();
    }

    @Test
    void withJsonOnlyAnswersAndEventsReachStandardOutput() {
        try (Stdio stdio = Stdio.open(console, true, streams("", out, Set.of(), Map.of()))) {
            test.output.warning("careful");
            for (int done = 0; done <= 1000; done++) {
                test.output.progress("Cooking", done, 1000);
            }
            console.submit("Say hi", Origin.WINDOW);
            console.drain();
            console.event("Changed", new JsonFields().put("name", "wall"), Line.of("wall changed"));
        }
        assertThat(text(out)).isEqualTo("""
                {"command":"Say","ok":true,"frame":0,"time":0,"said":"hi"}
                {"event":"Changed","frame":0,"time":0,"name":"wall"}
                """);
        assertThat(text(err)).isEqualTo("""
                Warning: careful
                Cooking 0/1000
                Cooking 250/1000
                Cooking 500/1000
                Cooking 750/1000
                Cooking 1000/1000
                > Say hi
                """);
    }

    @ParameterizedTest
    @CsvSource({"Error, '', true", "Error, 1, false", "Output, '', false"})
    void colourNeedsATerminalAndYieldsToNoColor(SystemStream terminal, String noColor, boolean coloured) {
        try (Stdio stdio =
                Stdio.open(console, false, streams("", out, Set.of(terminal), Map.of("NO_COLOR", noColor)))) {
            test.output.error("bad");
        }
        assertThat(text(err)).isEqualTo(coloured ? "\033[31mError: bad\033[0m\n" : "Error: bad\n");
    }

    @Test
    void onATerminalTheProgressBarIsErasedBeforeOtherOutput() {
        Stdio.Streams streams = streams("", out, Set.of(SystemStream.Error), Map.of("NO_COLOR", "1"));
        try (Stdio stdio = Stdio.open(console, false, streams)) {
            test.output.progress("Cooking", 1, 2);
            test.output.info("note");
            test.output.progress("Cooking", 2, 2);
        }
        assertThat(text(err)).isEqualTo("Cooking " + "█".repeat(12) + "░".repeat(12) + " 1/2\r\033[Knote\n");
    }

    @ParameterizedTest
    @CsvSource({"Broken pipe, false", "No space left on device, true"})
    void aFailedWriteEndsTheProgramAndOnlyAClosedPipeIsQuiet(String cause, boolean reported) {
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException(cause);
            }
        };
        Stdio stdio = Stdio.open(console, false, streams("", failing, Set.of(), Map.of()));
        test.run("Say hi");
        stdio.close();
        assertThat(console.quitRequested()).isTrue();
        assertThat(stdio.outputLost()).isEqualTo(reported);
        assertThat(text(err)).isEqualTo(reported ? "Error: Cannot write to standard output: " + cause + "\n" : "");
    }

    @Test
    void aFullBacklogDropsEventsSaysHowManyAndKeepsAnswers() throws InterruptedException {
        OutputQueue backlog = new OutputQueue(2);
        for (int i = 0; i < 5; i++) {
            backlog.add(new Message.Event(new JsonFields(), List.of(Line.of("event ", i))));
        }
        backlog.add(new Message.Answer(new JsonFields(), List.of(Line.of("answer"))));
        assertThat(backlog.take())
                .extracting(message -> message.lines().get(0).text())
                .containsExactly(
                        "event 0",
                        "event 1",
                        "Output was read too slowly: dropped 3 events and 0 log messages.",
                        "answer");
    }

    private Stdio.Streams streams(
            String input, OutputStream output, Set<SystemStream> terminals, Map<String, String> environment) {
        ByteArrayInputStream in = new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8));
        return new Stdio.Streams(in, output, err, terminals, environment);
    }

    private static String text(ByteArrayOutputStream stream) {
        return stream.toString(StandardCharsets.UTF_8);
    }
}
