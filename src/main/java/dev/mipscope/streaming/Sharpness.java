package dev.mipscope.streaming;

import dev.mipscope.base.NameTable;
import dev.mipscope.streaming.journal.Budget;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.plan.PlannerThread;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.policy.UnreadableSource;
import dev.mipscope.streaming.status.PixelUse;
import dev.mipscope.streaming.status.SharpnessStats;
import dev.mipscope.streaming.status.StopsMean;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Takes in measurements, and holds the latest against what is resident: now, at worst and on average. */
public final class Sharpness {
    /** Just under six frames of a fixed-step run. */
    private static final double SAMPLE_SECONDS = 0.099;

    private final NameTable<ManagedTexture> textures;
    private final PlannerThread planner;
    private @Nullable MeasuredPicture picture;
    private boolean isNew;
    private boolean hasJudgedPixels;

    /** NaN before the first sample. */
    private double sampledPercent = Double.NaN;

    private double sampledSourcePercent;
    private double sourcePercentSeconds;
    private double sampleSeconds;
    private double minPercent = Double.POSITIVE_INFINITY;
    private double minSourcePercent = Double.POSITIVE_INFINITY;
    private double percentSeconds;
    private double shownSeconds;
    private StopsMean stops = new StopsMean();
    private StopsMean sourceStops = new StopsMean();

    Sharpness(NameTable<ManagedTexture> textures, PlannerThread planner) {
        this.textures = textures;
        this.planner = planner;
    }

    public void measured(Measurement measurement) {
        picture = new MeasuredPicture(measurement, textures::get);
        isNew = true;
        planner.record(new JournalEntry.Measured(measurement));
    }

    /** Makes sharpness unknown, and leaves demand to the estimate, until the next measurement. */
    public void expired(double seconds) {
        stopClock(seconds);
        picture = null;
        planner.record(new JournalEntry.MeasurementExpired());
    }

    public boolean isMeasured() {
        return picture != null;
    }

    /** Empty unless the latest measurement saw the texture. */
    Optional<PixelUse> use(ManagedTexture texture) {
        return picture == null ? Optional.empty() : picture.use(texture);
    }

    /** NaN before the first measurement. It may be a tenth of a second old. */
    public double recentPercent() {
        return sampledPercent;
    }

    public Optional<Measurement> latest() {
        return Optional.ofNullable(picture).map(latest -> latest.measurement);
    }

    /** Call it once in each frame that is shown. */
    void frame(double seconds) {
        if (picture != null && (isNew || seconds - sampleSeconds >= SAMPLE_SECONDS)) {
            stopClock(seconds);
            sampledPercent = picture.sharpPercent();
            sampledSourcePercent = picture.sourceSharpPercent();
            countInMinimums(sampledPercent, sampledSourcePercent, picture.pixels);
            isNew = false;
        }
    }

    /**
     * Counts a view that was waited for, even if the next cut comes before a frame shows it. Returns how sharp it is, or
     * NaN if nothing has been measured.
     */
    double settled(List<Viewpoint> views) {
        if (picture == null) {
            return Double.NaN;
        }
        double percent = picture.sharpPercent();
        countInMinimums(percent, picture.sourceSharpPercent(), picture.pixels);
        stops.add(views, percent);
        sourceStops.add(views, picture.sourceSharpPercent());
        return percent;
    }

    /** Counts a picture whose sharpness a command has given, even if no frame shows it. */
    void reported() {
        if (picture != null) {
            countInMinimums(picture.sharpPercent(), picture.sourceSharpPercent(), picture.pixels);
        }
    }

    private void countInMinimums(double percent, double sourcePercent, long pixels) {
        minPercent = Math.min(minPercent, percent);
        minSourcePercent = Math.min(minSourcePercent, sourcePercent);
        hasJudgedPixels |= pixels > 0;
    }

    /** Whether the minimums and the means rest on any textured pixel. */
    public boolean hasJudgedPixels() {
        return hasJudgedPixels;
    }

    /** Ends the present sample, so that a time in which no frame is shown does not count. */
    void stopClock(double seconds) {
        if (!Double.isNaN(sampledPercent)) {
            percentSeconds += sampledPercent * (seconds - sampleSeconds);
            sourcePercentSeconds += sampledSourcePercent * (seconds - sampleSeconds);
            shownSeconds += seconds - sampleSeconds;
        }
        sampledPercent = Double.NaN;
        sampleSeconds = seconds;
        isNew = true;
    }

    void reset(double seconds) {
        stopClock(seconds);
        minPercent = Double.POSITIVE_INFINITY;
        minSourcePercent = Double.POSITIVE_INFINITY;
        hasJudgedPixels = false;
        percentSeconds = 0;
        sourcePercentSeconds = 0;
        shownSeconds = 0;
        stops = new StopsMean();
        sourceStops = new StopsMean();
    }

    Optional<SharpnessStats> stats(Budget budget, double seconds) {
        if (picture == null) {
            return Optional.empty();
        }

        long neededBytes = 0;
        long urgentBytes = 0;
        long refusedBytes = 0;
        for (ManagedTexture texture : textures.all()) {
            TextureRules rules = texture.policy.rules();
            Optional<PixelUse> use = picture.use(texture);
            if (!(texture.spec.source() instanceof UnreadableSource)) {
                int needed =
                        rules.clamp(use.map(seen -> seen.mips(rules.chain())).orElse(0));
                int urgent =
                        texture.type == StreamType.FORCED ? texture.wantedMips : Math.min(needed, texture.wantedMips);
                neededBytes += rules.costBytes(rules.floorMips(), needed);
                urgentBytes += rules.costBytes(rules.floorMips(), rules.clamp(urgent));
                refusedBytes += texture.refusedBytes(urgent);
            }
        }
        double percent = picture.sharpPercent();
        double sourcePercent = picture.sourceSharpPercent();

        return Optional.of(new SharpnessStats(
                picture.measurement.exact(),
                picture.pixels,
                percent,
                Math.min(minPercent, percent),
                mean(percentSeconds, sampledPercent, seconds)
                        .orElse(stops.mean().orElse(percent)),
                sourcePercent,
                Math.min(minSourcePercent, sourcePercent),
                mean(sourcePercentSeconds, sampledSourcePercent, seconds)
                        .orElse(sourceStops.mean().orElse(sourcePercent)),
                neededBytes,
                Math.max(budget.excessBytes(urgentBytes), refusedBytes)));
    }

    /** With the sample that is still running; empty before any time has passed. */
    private OptionalDouble mean(double sum, double sample, double seconds) {
        double open = Double.isNaN(sampledPercent) ? 0 : seconds - sampleSeconds;
        double mean = (sum + (open == 0 ? 0 : sample * open)) / (shownSeconds + open);
        // Rounding must not keep a picture that was always sharp from 100.
        return Double.isNaN(mean) ? OptionalDouble.empty() : OptionalDouble.of(Math.rint(mean * 1e6) / 1e6);
    }
}
