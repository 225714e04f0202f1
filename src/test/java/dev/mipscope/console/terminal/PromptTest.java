package dev.mipscope.console.terminal;

import static dev.mipscope.testing.Pty.CTRL_C;
import static dev.mipscope.testing.Pty.CTRL_D;
import static dev.mipscope.testing.Pty.ENTER;
import static dev.mipscope.testing.Pty.TAB;
import static dev.mipscope.testing.Pty.UP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.console.Console;
import dev.mipscope.console.History;
import dev.mipscope.console.TestConsole;
import dev.mipscope.testing.Pty;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The prompt on a real terminal. */
class PromptTest {
    @TempDir
    Path folder;

    static final class Program {
        public static void main(String[] arguments) throws InterruptedException {
            runUntilQuit(arguments.length > 0);
        }

        static Console runUntilQuit(boolean json) throws InterruptedException {
            TestConsole test = new TestConsole();
            try (Stdio stdio = Stdio.open(test.console, json, Stdio.Streams.ofThisProcess());
                    History history = new History(History.defaultFile(System.getenv()), test.output)) {
                stdio.startInput(history);
                while (!test.console.quitRequested()) {
                    test.step();
                    Thread.sleep(5);
                }
            }
            return test.console;
        }
    }

    /** Outlives its prompt, as a host may, and fails if anything still holds the console. */
    static final class Host {
        public static void main(String[] arguments) throws InterruptedException {
            WeakReference<Console> console = new WeakReference<>(Program.runUntilQuit(false));
            for (int i = 0; i < 20 && !console.refersTo(null); i++) {
                System.gc();
                Thread.sleep(10);
            }
            System.exit(console.refersTo(null) ? 0 : 3);
        }
    }

    @Test
    void aClosedPromptDoesNotKeepItsConsoleInMemory() throws Exception {
        try (Pty pty = start(Pty.quote(Pty.java(Host.class)))) {
            pty.await("mipscope>");
            pty.send(CTRL_D);
            assertThat(pty.awaitExit()).isZero();
        }
    }

    @Test
    void itCompletesRecallsCancelsAndLeavesTheTerminalAsItWas() throws Exception {
        Files.createDirectory(folder.resolve("mipscope"));
        Files.writeString(folder.resolve("mipscope/history"), "# mipscope history 1\nSay C:\\é!!\n");
        try (Pty pty = start("stty -g > before; " + Pty.quote(Pty.java(Program.class)) + " && stty -g > after")) {
            pty.await("mipscope>");
            pty.send(UP + ENTER);
            pty.await("<C:\\é!!>");
            pty.send("sta" + TAB + TAB);
            pty.await("Pool use");
            pty.send(CTRL_C + "loo" + TAB + "li" + TAB + "t" + TAB + ENTER);
            pty.await("<Lion Tail>");
            pty.send("Say holding; Wait 9999s" + ENTER);
            pty.await("<holding>");
            pty.send(CTRL_C + "Say alive" + ENTER);
            pty.await("<alive>");
            pty.send(CTRL_C);
            assertThat(pty.awaitExit()).isZero();
        }
        assertThat(folder.resolve("after")).hasSameTextualContentAs(folder.resolve("before"));
        assertThat(Files.readAllLines(folder.resolve("mipscope/history"))).endsWith("Say alive");
    }

    @Test
    void thePromptStaysOnTheTerminalWhenBothOutputsAreRedirected() throws Exception {
        try (Pty pty = start(Pty.quote(Pty.java(Program.class, "json")) + " > out 2> err")) {
            pty.await("mipscope>");
            pty.send("Say hi" + ENTER + CTRL_D);
            assertThat(pty.awaitExit()).isZero();
        }
        assertThat(Files.readAllLines(folder.resolve("out")))
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("{\"command\":\"Say\",\"ok\":true"),
                        line -> assertThat(line).startsWith("{\"command\":\"Quit\",\"ok\":true"));
        assertThat(folder.resolve("err")).isEmptyFile();
    }

    private Pty start(String shellLine) throws Exception {
        Map<String, String> environment = Map.of("XDG_STATE_HOME", folder.toString(), "LC_ALL", "C");
        return new Pty("cd \"$XDG_STATE_HOME\"; " + shellLine, environment);
    }
}
