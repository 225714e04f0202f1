package dev.mipscope.app.flight;

import dev.mipscope.base.FileKind;
import dev.mipscope.base.Units;
import dev.mipscope.console.Script;
import dev.mipscope.scene.model.CameraPose;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.joml.Vector3d;

/**
 * Turns a camera's poses into Camera and Fly lines that stay within a tolerance of them. The path is divided at
 * corners, where one line must end and the next begin. The stretch between two corners becomes one Fly, at constant
 * speed or eased, if either fits. Otherwise it is split at the pose that is missed by most, until constant-speed
 * ({@code -steady}) lines fit.
 */
final class FlightScript {
    /**
     * Only a file of recorded lines may be replaced. One with anything else, even a comment, is the user's own work.
     */
    static final FileKind KIND = new FileKind("a flight as RecordPath wrote it", FlightScript::isFlight);

    private static final Pattern LINE = Pattern.compile("Camera( [-0-9.]+){7}|Fly( [-0-9.]+){7}( -steady)?");
    private static final int MAX_BYTES = Script.MAX_MEGABYTES * Units.MB;

    /** The largest error in direction: about a pixel at a height of 720 and a field of view of 60 degrees. */
    private static final double TOLERANCE_RADIANS = Math.toRadians(0.1);

    /** This limit on buffered samples bounds the memory and the time that simplifying a stretch takes. */
    private static final int MAX_SAMPLES = 4096;

    private record Sample(double seconds, CameraPose pose) {}

    /**
     * The sample that a glide misses by most. {@code excess} is the error divided by the tolerance, so above 1 is too
     * much.
     */
    private record Miss(int index, double excess) {}

    /** The largest error in the eye's position, in the scene's units. */
    private final double toleranceUnits;

    private final double startSeconds;
    private final List<String> lines = new ArrayList<>();
    private final List<Sample> samples = new ArrayList<>();
    private boolean endsInCut;
    private int sizeBytes;
    private boolean full;

    FlightScript(double seconds, CameraPose pose, double toleranceUnits) {
        this.toleranceUnits = toleranceUnits;
        startSeconds = seconds;
        cut(seconds, pose);
    }

    private FlightScript(FlightScript original) {
        toleranceUnits = original.toleranceUnits;
        startSeconds = original.startSeconds;
        lines.addAll(original.lines);
        samples.addAll(original.samples);
        sizeBytes = original.sizeBytes;
        full = original.full;
    }

    /** Returns a copy, on which {@link #lines} can be called without ending this script's current line. */
    FlightScript copy() {
        return new FlightScript(this);
    }

    /** Whether a line has been dropped, as all later ones will be, because the script would be too large to read. */
    boolean isFull() {
        return full;
    }

    /** Adds a pose that the camera has moved to smoothly. A later pose for the same time replaces an earlier one. */
    void add(double seconds, CameraPose pose) {
        int count = samples.size();
        boolean sameMoment = samples.get(count - 1).seconds == seconds;
        if (sameMoment && count == 1) {
            return;
        }
        boolean stillResting =
                count > 1 && pose.equals(samples.get(count - 1).pose) && pose.equals(samples.get(count - 2).pose);
        if (sameMoment || stillResting) {
            samples.remove(count - 1);
        }
        samples.add(new Sample(seconds, pose));
        if (samples.size() == MAX_SAMPLES) {
            corner();
        }
    }

    /** Makes the latest pose a corner: the poses up to it are written as Fly lines, and a new stretch starts there. */
    void corner() {
        int last = samples.size() - 1;
        if (last == 0) {
            return;
        }
        // One eased glide is used only if it fits and one steady glide does not.
        if (worstMiss(0, last, true).excess > 1 && worstMiss(0, last, false).excess <= 1) {
            fly(0, last, /* steady= */ false);
        } else {
            flySteadily(last);
        }
        samples.subList(0, last).clear();
    }

    /** Adds a camera cut. Of several cuts with no time between them, only the last is kept. */
    void cut(double seconds, CameraPose pose) {
        if (!samples.isEmpty()) {
            corner();
        }
        if (endsInCut && !full) {
            sizeBytes -= lines.remove(lines.size() - 1).length() + 1;
        }
        append(CameraLines.line(pose));
        endsInCut = true;
        samples.clear();
        samples.add(new Sample(seconds, pose));
    }

    List<String> lines() {
        corner();
        return List.copyOf(lines);
    }

    /** Writes the samples up to {@code last} as steady glides, splitting each at its worst sample until it fits. */
    private void flySteadily(int last) {
        Deque<Integer> ends = new ArrayDeque<>(List.of(last));
        for (int from = 0; !ends.isEmpty(); ) {
            Miss miss = worstMiss(from, ends.element(), /* steady= */ true);
            if (miss.excess > 1) {
                ends.push(miss.index);
            } else {
                fly(from, ends.element(), /* steady= */ true);
                from = ends.pop();
            }
        }
    }

    /** Compares a glide from one sample to another, either steady or eased, with the samples between them. */
    private Miss worstMiss(int from, int to, boolean steady) {
        Sample first = samples.get(from);
        Sample last = samples.get(to);
        Miss worst = new Miss(from, 0);
        for (int i = from + 1; i < to; i++) {
            CameraPose wanted = samples.get(i).pose;
            double progress = (samples.get(i).seconds - first.seconds) / (last.seconds - first.seconds);
            CameraPose flown =
                    steady ? first.pose.towards(last.pose, progress) : first.pose.glideTo(last.pose, progress);
            double excess = Math.max(
                    flown.eye().distance(wanted.eye()) / toleranceUnits,
                    viewDirection(flown).angle(viewDirection(wanted)) / TOLERANCE_RADIANS);
            if (excess > worst.excess) {
                worst = new Miss(i, excess);
            }
        }
        return worst;
    }

    private void fly(int from, int to, boolean steady) {
        // Rounding the start and end times, and not the durations, keeps errors from adding up.
        long micros = micros(samples.get(to)) - micros(samples.get(from));
        append("Fly " + BigDecimal.valueOf(micros, 6).stripTrailingZeros().toPlainString() + " "
                + CameraLines.eyeAndTarget(samples.get(to).pose) + (steady ? " -steady" : ""));
        endsInCut = false;
    }

    private void append(String line) {
        full |= sizeBytes + line.length() + 1 > MAX_BYTES;
        if (!full) {
            lines.add(line);
            sizeBytes += line.length() + 1;
        }
    }

    private static boolean isFlight(Path file) throws IOException {
        String text = FileKind.head(file, MAX_BYTES + 1);
        return text.length() <= MAX_BYTES
                && text.startsWith("Camera ")
                && text.lines().allMatch(LINE.asMatchPredicate());
    }

    private long micros(Sample sample) {
        return Math.round((sample.seconds - startSeconds) * 1e6);
    }

    private static Vector3d viewDirection(CameraPose pose) {
        return new Vector3d(pose.target()).sub(pose.eye());
    }
}
