package dev.mipscope.streaming;

import dev.mipscope.base.NameTable;
import dev.mipscope.streaming.clock.FadeClock;
import dev.mipscope.streaming.clock.Timers;
import dev.mipscope.streaming.journal.Budget;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.plan.PlannerThread;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.status.ActiveTime;
import dev.mipscope.streaming.status.PixelUse;
import dev.mipscope.streaming.status.SharpnessMean;
import dev.mipscope.streaming.status.SharpnessStats;
import dev.mipscope.streaming.status.TextureChange;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells how sharp the picture is: now, at worst and on average. It takes each measurement from the
 * {@code MeasurementIntake}, journals it for the planner, and compares it with the resident mips ten times a second.
 */
public final class Sharpness {

    private final NameTable<ManagedTexture> textures;
    private final PlannerThread planner;

    /** The textures that may be fading in. It is filled only while predicted cameras are counted. */
    private final Set<ManagedTexture> fading = new LinkedHashSet<>();

    private final ActiveTime activeTime = new ActiveTime();
    private @Nullable MeasuredPicture picture;
    private List<Viewpoint> shownViews = List.of();
    private boolean cameraMoved;
    private boolean endsUnseenFades;
    private boolean arrivedThisFrame;

    /** Whether the next frame must sample the sharpness, however recent the last sample is. */
    private boolean needsSample;

    private boolean hasJudgedPixels;

    /** The sharpness as last sampled, which stands for the frames shown since; NaN if it is unknown. */
    private double sampledPercent = Double.NaN;

    private double sampledSourcePercent = Double.NaN;

    private double sampleSeconds;
    private double sampleActiveSeconds;
    private double frameSeconds;
    private double frameIdleSeconds;
    private double minPercent = Double.POSITIVE_INFINITY;
    private double minSourcePercent = Double.POSITIVE_INFINITY;
    private SharpnessMean mean = new SharpnessMean();
    private SharpnessMean sourceMean = new SharpnessMean();

    Sharpness(NameTable<ManagedTexture> textures, PlannerThread planner) {
        this.textures = textures;
        this.planner = planner;
    }

    public void measured(Measurement measurement) {
        picture = new MeasuredPicture(measurement, textures::get);
        needsSample = true;
        arrivedThisFrame = true;
        planner.record(new JournalEntry.Measured(measurement));
    }

    /** Makes sharpness unknown, and leaves demand to the estimate, until the next measurement. */
    public void expired(double seconds) {
        endShownSample(seconds);
        picture = null;
        planner.record(new JournalEntry.MeasurementExpired());
    }

    /**
     * Notes that the camera has changed since the last frame. A turn would otherwise be missed, since a {@link
     * Viewpoint} has no direction.
     */
    public void cameraMoved() {
        cameraMoved = true;
    }

    /** Returns how many seconds up to a time on the run's clock were not idle, as {@link ActiveTime} defines that. */
    public double activeSeconds(double seconds) {
        return activeTime.at(seconds);
    }

    /** Returns how much of the time between the last two frames the means have left out as idle. */
    double frameIdleSeconds() {
        return frameIdleSeconds;
    }

    public boolean isMeasured() {
        return picture != null;
    }

    /** Returns what pixels read of a texture, or nothing unless the latest measurement saw it. */
    Optional<PixelUse> use(ManagedTexture texture) {
        return picture == null ? Optional.empty() : picture.use(texture);
    }

    /** Returns the sharpness as of at most a tenth of a second ago, or NaN if there is no measurement. */
    public double recentPercent() {
        return sampledPercent;
    }

    /** Returns the sharpness at this moment, or NaN if there is no measurement. */
    public double presentPercent() {
        return picture == null ? Double.NaN : picture.sharpPercent();
    }

    /** Returns the sharpness against the sources at this moment, or NaN if there is no measurement. */
    public double presentSourcePercent() {
        return picture == null ? Double.NaN : picture.sourceSharpPercent();
    }

    public Optional<Measurement> latest() {
        return Optional.ofNullable(picture).map(latest -> latest.measurement);
    }

    /**
     * Sets whether a new pixel count cuts short the fading in of mips that none of its pixels read. That is safe only
     * with a sampler that draws the whole scene, as one that draws from predicted cameras does.
     */
    void setEndsUnseenFades(boolean ends) {
        endsUnseenFades = ends;
        if (!ends) {
            fading.clear();
        }
    }

    void textureChanged(ManagedTexture texture, TextureChange change) {
        if (change instanceof TextureChange.Removed) {
            fading.remove(texture);
        } else if (endsUnseenFades && change instanceof TextureChange.Moved && texture.minLod() > 0) {
            fading.add(texture);
        }
    }

    /** Samples the sharpness if that is due. The streamer calls this once in each frame that is shown. */
    void frame(double seconds, List<Viewpoint> views, boolean loading) {
        frameIdleSeconds = Double.isNaN(sampledPercent) ? 0 : activeTime.idleSeconds(frameSeconds, seconds);
        frameSeconds = seconds;
        if (picture != null && arrivedThisFrame) {
            endUnseenFades(picture);
        }
        arrivedThisFrame = false;
        if (picture != null && (needsSample || seconds - sampleSeconds >= Timers.TENTH_SECOND)) {
            endShownSample(seconds);
            sampledPercent = picture.sharpPercent();
            sampledSourcePercent = picture.sourceSharpPercent();
            countInMinimums(sampledPercent, sampledSourcePercent, picture.pixels);
            needsSample = false;
        }
        activeTime.frame(seconds, cameraMoved || !views.equals(shownViews), loading, sampledPercent);
        cameraMoved = false;
        shownViews = views;
    }

    /**
     * Counts a view at which streaming has settled, even if the next cut comes before a frame shows it. Returns the
     * view's sharpness, or NaN if nothing has been measured.
     */
    double settled(List<Viewpoint> views) {
        if (picture == null) {
            return Double.NaN;
        }
        double percent = picture.sharpPercent();
        double sourcePercent = picture.sourceSharpPercent();
        countInMinimums(percent, sourcePercent, picture.pixels);
        mean.addSettled(views, percent);
        sourceMean.addSettled(views, sourcePercent);
        return percent;
    }

    /** Counts the present sharpness in the minimums, since a command has reported it and no frame may show it. */
    void reported() {
        if (picture != null) {
            countInMinimums(picture.sharpPercent(), picture.sourceSharpPercent(), picture.pixels);
        }
    }

    /** Ends each fade whose clamp on the level of detail already affects no pixel, so that ending it cannot be seen. */
    private void endUnseenFades(MeasuredPicture fresh) {
        fading.removeIf(texture -> {
            double clamp = texture.chain().mipCount() - texture.residentMips() + texture.minLod();
            if (fresh.finestRead(texture) >= clamp * Measurement.QUARTERS_PER_LEVEL) {
                texture.fade = FadeClock.Fade.NONE;
            }
            return texture.minLod() == 0;
        });
    }

    private void countInMinimums(double percent, double sourcePercent, long pixels) {
        minPercent = Math.min(minPercent, percent);
        minSourcePercent = Math.min(minSourcePercent, sourcePercent);
        hasJudgedPixels |= pixels > 0;
    }

    /** Returns whether any textured pixel has gone into the minimums and the means. */
    public boolean hasJudgedPixels() {
        return hasJudgedPixels;
    }

    /**
     * Adds the last sampled sharpness to the means, weighted by how long it was shown. Nothing more is added until a
     * frame samples again, so time without frames does not count.
     */
    void endShownSample(double seconds) {
        mean.addShown(sampledPercent, shownSeconds(seconds));
        sourceMean.addShown(sampledSourcePercent, shownSeconds(seconds));
        sampledPercent = Double.NaN;
        sampledSourcePercent = Double.NaN;
        sampleSeconds = seconds;
        sampleActiveSeconds = activeTime.at(seconds);
        needsSample = true;
    }

    /** Returns for how much active time the present sample has been on screen. */
    private double shownSeconds(double nowSeconds) {
        return activeTime.at(nowSeconds) - sampleActiveSeconds;
    }

    void reset(double seconds) {
        endShownSample(seconds);
        activeTime.markActive(seconds);
        minPercent = Double.POSITIVE_INFINITY;
        minSourcePercent = Double.POSITIVE_INFINITY;
        hasJudgedPixels = false;
        mean = new SharpnessMean();
        sourceMean = new SharpnessMean();
    }

    Optional<SharpnessStats> stats(Budget budget, double seconds) {
        if (picture == null) {
            return Optional.empty();
        }

        long neededBytes = 0;
        long urgentBytes = 0;
        long refusedBytes = 0;
        for (ManagedTexture texture : textures.all()) {
            if (!texture.isUnopened()) {
                TextureRules rules = texture.policy.rules();
                int readMips =
                        picture.use(texture).map(use -> use.mips(rules.chain())).orElse(0);
                int needed = rules.clamp(readMips);
                int urgent =
                        texture.type == StreamType.FORCED ? texture.wantedMips : Math.min(needed, texture.wantedMips);
                neededBytes += rules.costBytes(needed);
                urgentBytes += rules.costBytes(rules.clamp(urgent));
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
                mean.including(sampledPercent, shownSeconds(seconds), percent),
                sourcePercent,
                Math.min(minSourcePercent, sourcePercent),
                sourceMean.including(sampledSourcePercent, shownSeconds(seconds), sourcePercent),
                neededBytes,
                Math.max(budget.excessBytes(urgentBytes), refusedBytes)));
    }
}
