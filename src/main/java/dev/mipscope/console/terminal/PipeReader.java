package dev.mipscope.console.terminal;

import dev.mipscope.console.Console;
import dev.mipscope.console.command.LineParser;
import dev.mipscope.console.output.Origin;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;

/** Feeds the console from standard input when that is not a terminal. Runs on its own thread. */
final class PipeReader implements Runnable {
    private static final int BYTE_ORDER_MARK = 0xfeff;

    private final InputStream in;
    private final Console console;
    private final OutputQueue backlog;

    PipeReader(InputStream in, Console console, OutputQueue backlog) {
        this.in = in;
        this.console = console;
        this.backlog = backlog;
    }

    @Override
    public void run() {
        try {
            Reader reader = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
            StringBuilder line = new StringBuilder();
            for (int c = reader.read(); c >= 0 && !console.quitRequested(); c = reader.read()) {
                if (c == '\n' || c == '\r') {
                    submit(line);
                } else if (line.length() <= LineParser.MAX_LINE_LENGTH && c != BYTE_ORDER_MARK) {
                    // One character past the limit is enough for the parser to refuse the line.
                    line.append((char) c);
                }
            }
            submit(line);
        } catch (IOException e) {
            console.output().info("Stopped reading commands from standard input: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            console.inputEnded();
        }
    }

    private void submit(StringBuilder line) throws InterruptedException {
        console.awaitRoom();
        backlog.awaitRoom();
        console.submit(line.toString(), Origin.SCRIPT);
        line.setLength(0);
    }
}
