package dev.mipscope.diagnostics.analysis;

import dev.mipscope.streaming.status.SharpnessMean;
import dev.mipscope.streaming.trace.TraceEntry;
import java.util.List;
import java.util.stream.Stream;

/** The recorded figures and commands, thinned to what a chart can show. Peaks and dips are kept. */
public final class TraceTimeline {
    private static final int SAMPLES = 600;
    private static final int MARKS = 16;
    private static final int MOST_COMMANDS_A_MARK = 3;

    /** One point of the charts. {@code limitBytes} is 0 for no limit, and {@code sharpPercent} NaN if unmeasured. */
    public record Sample(double seconds, long limitBytes, long usedBytes, long demandBytes, double sharpPercent) {
        /** Merges two samples into one with the larger sizes and the lesser sharpness. */
        Sample worst(Sample later) {
            return new Sample(
                    seconds,
                    Math.max(limitBytes, later.limitBytes),
                    Math.max(usedBytes, later.usedBytes),
                    Math.max(demandBytes, later.demandBytes),
                    Double.isNaN(sharpPercent) || later.sharpPercent < sharpPercent
                            ? later.sharpPercent
                            : sharpPercent);
        }
    }

    /**
     * A mark on the timeline. It has the first few commands from {@code seconds} on, and {@code more} counts the others
     * before the next mark.
     */
    public record Mark(double seconds, List<String> commands, long more) {
        Mark then(Mark next) {
            return commands.size() < MOST_COMMANDS_A_MARK
                    ? new Mark(
                            seconds,
                            Stream.concat(commands.stream(), next.commands.stream())
                                    .toList(),
                            0)
                    : new Mark(seconds, commands, more + 1);
        }
    }

    private final TimeBuckets<Sample> samples;
    private final TimeBuckets<Mark> marks;
    private final SharpnessMean mean = new SharpnessMean();
    private double sharpPercent = Double.NaN;
    private double sampledAtSeconds;

    TraceTimeline(double traceSeconds) {
        samples = new TimeBuckets<>(SAMPLES, traceSeconds);
        marks = new TimeBuckets<>(MARKS, traceSeconds);
    }

    void sample(Playback now, TraceEntry.Figures figures) {
        samples.merge(
                now.seconds(),
                new Sample(
                        now.seconds(),
                        figures.poolSizeBytes(),
                        figures.poolUsedBytes(),
                        figures.demandBytes(),
                        figures.sharpPercent()),
                Sample::worst);
        advance(now);
        sharpPercent = figures.sharpPercent();
        mean.addSettled(now.camera(), sharpPercent);
    }

    /** Adds the latest sample to the mean, for the time that frames have been shown since it was taken. */
    void advance(Playback now) {
        mean.addShown(sharpPercent, Math.max(0, now.shownSeconds() - sampledAtSeconds));
        sampledAtSeconds = now.shownSeconds();
    }

    /** Leaves idle time out of the mean. */
    void leaveOut(double seconds) {
        sampledAtSeconds += seconds;
    }

    void mark(double seconds, String command) {
        marks.merge(seconds, new Mark(seconds, List.of(command), 0), Mark::then);
    }

    public List<Sample> samples() {
        return samples.values();
    }

    public List<Mark> marks() {
        return marks.values();
    }

    /** Returns a sample with the largest sizes and the least sharpness of the whole trace. */
    public Sample worst() {
        return samples().stream().reduce(new Sample(0, 0, 0, 0, Double.NaN), Sample::worst);
    }

    /** Returns the mean sharpness of the recorded run, or NaN if nothing was measured. */
    public double meanSharpPercent() {
        return mean.orElse(Double.NaN);
    }
}
