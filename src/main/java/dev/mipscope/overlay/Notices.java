package dev.mipscope.overlay;

import dev.mipscope.console.output.Message;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The lines that a window shows with no panel or console open. A standing notice stays while its cause lasts, and a
 * passing one for a few seconds. Thread-safe.
 */
public final class Notices {
    private static final double PASSING_SECONDS = 7;
    private static final int MOST_PASSING = 3;
    private static final int BAR_COLUMNS = 20;
    private static final String PROGRESS = "progress";

    private static final class Passing {
        final Line line;

        /**
         * Whether the line is also in the console's output, so that the notice is dropped while the console is open.
         */
        final boolean isPrinted;

        /**
         * The time of the first frame that showed the line, or NaN until then. Expiry counts from that frame, which may
         * come after a long load.
         */
        double shownSeconds = Double.NaN;

        Passing(Line line, boolean isPrinted) {
            this.line = line;
            this.isPrinted = isPrinted;
        }
    }

    private final Map<String, Line> standing = new LinkedHashMap<>();
    private final Deque<Passing> passing = new ArrayDeque<>();

    /** Shows a line until the next call for the same topic. {@link Line#EMPTY} takes it away. */
    public synchronized void setStanding(String topic, Line line) {
        if (line.spans().isEmpty()) {
            standing.remove(topic);
        } else {
            standing.put(topic, line);
        }
    }

    /** Takes from the console's output the notices, the warnings, the failures and the progress of long jobs. */
    synchronized void take(Message message) {
        if (message instanceof Message.Notice notice) {
            pass(notice.line(), false);
        } else if (message instanceof Message.Progress progress) {
            setStanding(PROGRESS, progress.finished() ? Line.EMPTY : bar(progress));
        } else if (isFault(message) && !message.lines().isEmpty()) {
            pass(message.lines().get(0), true);
        }
        if (message instanceof Message.Answer) {
            // A command that fails or is cancelled leaves its job unfinished.
            standing.remove(PROGRESS);
        }
    }

    /** Returns the lines to show now, the standing ones last. */
    synchronized List<Line> lines(double nowSeconds, boolean consoleIsOpen) {
        if (passing.isEmpty() && standing.isEmpty()) {
            return List.of();
        }
        passing.removeIf(notice -> nowSeconds - notice.shownSeconds > PASSING_SECONDS
                || (consoleIsOpen && notice.isPrinted)
                || standing.containsValue(notice.line));
        List<Line> lines = new ArrayList<>();
        for (Passing notice : passing) {
            notice.shownSeconds = Double.isNaN(notice.shownSeconds) ? nowSeconds : notice.shownSeconds;
            lines.add(notice.line);
        }
        lines.addAll(standing.values());
        return lines;
    }

    private void pass(Line line, boolean isPrinted) {
        passing.removeIf(notice -> notice.line.equals(line));
        if (passing.size() == MOST_PASSING) {
            passing.removeFirst();
        }
        passing.addLast(new Passing(line, isPrinted));
    }

    private static boolean isFault(Message message) {
        return (message instanceof Message.Log log && log.level() != Message.Level.INFO)
                || (message instanceof Message.Answer answer
                        && Boolean.FALSE.equals(answer.json().get("ok")));
    }

    private static Line bar(Message.Progress progress) {
        return Line.of(
                progress.label(),
                " ",
                Line.bar(progress.fraction(), BAR_COLUMNS, Style.NAME),
                Style.DIM.of(" " + progress.done() + "/" + progress.total()));
    }
}
