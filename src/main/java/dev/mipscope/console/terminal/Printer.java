package dev.mipscope.console.terminal;

import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.output.Origin;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Wrapping;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes each message to standard output or standard error, as text or JSON. */
final class Printer {
    private static final int BAR_COLUMNS = 24;
    private static final int MAX_LABEL_LENGTH = 32;
    private static final int FLUSH_LENGTH = 1 << 16;

    /** Where no progress bar can be redrawn, a job's progress is printed as a line, in this many equal steps. */
    private static final int PLAIN_PROGRESS_STEPS = 4;

    private final boolean json;
    private final Consumer<IOException> onOutputFailure;
    private final StringBuilder unwritten = new StringBuilder();
    private OutputChannel out;
    private OutputChannel err;
    private OutputChannel current;
    private boolean outFailed;
    private boolean barShown;
    private Message.@Nullable Progress lastProgress;

    /**
     * {@code onOutputFailure} is told of the first failed write to {@code out}, after which nothing is written there.
     */
    Printer(OutputChannel out, OutputChannel err, boolean json, Consumer<IOException> onOutputFailure) {
        this.out = out;
        this.err = err;
        this.current = out;
        this.json = json;
        this.onOutputFailure = onOutputFailure;
    }

    synchronized void redirect(OutputChannel newOut, OutputChannel newErr) {
        finish();
        out = newOut;
        err = newErr;
    }

    synchronized void print(List<Message> messages) {
        for (Message message : messages) {
            if (message instanceof Message.Answer answer) {
                result(answer.json(), answer.lines());
            } else if (message instanceof Message.Event event) {
                result(event.json(), event.lines());
            } else if (message instanceof Message.Progress progress) {
                progress(progress);
            } else if (message instanceof Message.Echo echo) {
                // The terminal already shows what was typed there, and a script's output should be only answers.
                if (echo.origin() == Origin.WINDOW) {
                    lines(json ? err : out, echo.lines());
                }
            } else {
                lines(err, message.lines());
            }
        }
        flush();
    }

    synchronized void finish() {
        eraseBar();
        flush();
    }

    private void result(JsonFields fields, List<Line> lines) {
        if (json) {
            eraseBar();
            append(out, fields.toJson() + "\n");
        } else {
            lines(out, lines);
        }
    }

    private void lines(OutputChannel channel, List<Line> lines) {
        eraseBar();
        int columns = channel.columns().getAsInt();
        for (Line line : lines) {
            Wrapping.forTerminal(line, columns)
                    .forEach(row -> append(channel, Ansi.render(row, channel.color()) + "\n"));
        }
    }

    private void progress(Message.Progress progress) {
        if (err.redraws()) {
            eraseBar();
            if (!progress.finished()) {
                append(err, Ansi.render(barOf(progress), err.color()));
                barShown = true;
            }
        } else if (progress.total() > 0 && !progress.isWithinStep(lastProgress, PLAIN_PROGRESS_STEPS)) {
            lines(err, progress.lines());
        }
        lastProgress = progress;
    }

    private static Line barOf(Message.Progress progress) {
        // The label is cut short, because a bar that wrapped could not be erased.
        String label = progress.label();
        String shown = label.substring(0, Math.min(MAX_LABEL_LENGTH, label.length()));
        Line bar = Line.bar(progress.fraction(), BAR_COLUMNS, Style.NAME);
        return Line.of(shown, " ", bar, " ", progress.done(), "/", progress.total());
    }

    private void eraseBar() {
        if (barShown) {
            barShown = false;
            append(err, Ansi.ERASE_LINE);
        }
    }

    /** Buffers text into few writes, keeping its order across the two streams. */
    private void append(OutputChannel channel, String text) {
        if (!channel.equals(current) || unwritten.length() > FLUSH_LENGTH) {
            flush();
            current = channel;
        }
        unwritten.append(text);
    }

    private void flush() {
        boolean toOut = current.equals(out);
        try {
            if (!unwritten.isEmpty() && !(toOut && outFailed)) {
                current.target().write(unwritten.toString());
            }
        } catch (IOException e) {
            // A failure of standard error has nowhere to be reported.
            if (toOut) {
                outFailed = true;
                onOutputFailure.accept(e);
            }
        }
        unwritten.setLength(0);
    }
}
