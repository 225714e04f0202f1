package dev.mipscope.streaming.plan;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The steps (one texture gaining one mip) that pixels need now or needed a moment ago. A step that was granted keeps
 * its worth, which is the log2 of the pixels that it makes sharp per byte, for a grace period after the pixels have
 * gone, and then fades, so that the mip is still there if the camera turns back. A step that was not granted is
 * forgotten at once, so the past never causes a load.
 *
 * <p>Samples from a trembling camera differ by chance, so granted steps get the benefit of the doubt. A step that was
 * not granted counts only its {@link PixelDemand.Steps#sureWorth}. A granted step with so few pixels that a sample can
 * miss them never quite fades while its texture is drawn.
 *
 * <p>While the eye travels, what it has passed is unlikely to return, so there is no grace and the fade is quicker. A
 * camera that only turns keeps the long memory, which is why shaking the head causes no reloads.
 */
final class RecentPixelDemand {
    private static final double GRACE_SECONDS = 2;
    private static final double FADE_SECONDS = 3;
    private static final double TRAVELLING_FADE_SECONDS = 1.5;

    /** How much worth, in powers of two, a step loses over the whole fade. */
    private static final double FADE_LEVELS = 8;

    /** One texture's steps, indexed by its mip count before each step. */
    static final class Steps {
        /** Each step's {@link PixelDemand.Steps#worth}, or its fading earlier worth if that is higher. */
        final float[] worth;

        /** The mips that pixels need now or needed recently. */
        int mips;

        private final float[] peakWorth;

        /** When each step's worth fell from its peak; infinite while the peak lasts. */
        private final double[] peakSeconds;

        private Steps(int mipCount) {
            worth = new float[mipCount];
            peakWorth = new float[mipCount];
            peakSeconds = new double[mipCount];
            Arrays.fill(peakWorth, Float.NEGATIVE_INFINITY);
            Arrays.fill(peakSeconds, Double.NEGATIVE_INFINITY);
        }
    }

    private @Nullable Steps[] textures = new Steps[0];

    /** Whether any step is fading, so that a later plan may differ. */
    boolean changesWithTime;

    private boolean travelling;

    @Nullable
    Steps of(int texture) {
        return textures[texture];
    }

    void grow(int textureCapacity) {
        textures = Arrays.copyOf(textures, textureCapacity);
    }

    void forget(int texture) {
        textures[texture] = null;
    }

    void forgetAll() {
        Arrays.fill(textures, null);
    }

    /**
     * Merges the latest demand into each texture's steps, and fades the steps that it no longer supports.
     *
     * @param unmeasuredMips the mips that each texture would want if nothing had been measured
     * @param tables has null for a texture whose pixels make no demand
     */
    void update(
            PlannerState state,
            PixelDemand demand,
            byte[] unmeasuredMips,
            @Nullable RuleTable[] tables,
            double seconds) {
        changesWithTime = false;
        travelling = state.predicted.isTravelling();
        for (int texture = 0; texture < state.textureCount; texture++) {
            PixelDemand.Steps now = demand.of(texture);
            Steps steps = textures[texture] == null && now != null ? new Steps(now.worth.length) : textures[texture];
            if (steps != null) {
                RuleTable table = tables[texture];
                if (table != null) {
                    int grantedMips = state.previousTargetMips[texture];
                    int plausibleMips =
                            state.isBeingDrawn(texture) ? Math.min(grantedMips, unmeasuredMips[texture]) : 0;
                    update(steps, demand, now, table, grantedMips, plausibleMips, seconds);
                }
                textures[texture] = table == null || (now == null && steps.mips == 0) ? null : steps;
            }
        }
    }

    /**
     * Updates one texture's steps. {@code plausibleMips} are the granted mips that pixels may be reading although the
     * count has none.
     */
    private void update(
            Steps steps,
            PixelDemand demand,
            PixelDemand.@Nullable Steps now,
            RuleTable table,
            int grantedMips,
            int plausibleMips,
            double seconds) {
        steps.mips = now == null ? 0 : now.mips;
        float above = Float.NEGATIVE_INFINITY;
        for (int mips = table.allowedMips - 1; mips >= table.fullTailMips; mips--) {
            float present = Float.NEGATIVE_INFINITY;
            if (now != null && mips < now.mips) {
                present = mips < grantedMips ? now.worth[mips] : now.sureWorth[mips];
            }
            if (present < steps.peakWorth[mips]) {
                steps.peakSeconds[mips] = Math.min(steps.peakSeconds[mips], seconds);
            }
            double faded = travelling
                    ? (seconds - steps.peakSeconds[mips]) / TRAVELLING_FADE_SECONDS
                    : (seconds - steps.peakSeconds[mips] - GRACE_SECONDS) / FADE_SECONDS;
            float remembered = faded < 1 && mips < grantedMips
                    ? (float) (steps.peakWorth[mips] - FADE_LEVELS * Math.max(0, faded))
                    : Float.NEGATIVE_INFINITY;
            changesWithTime |= present < remembered;
            if (mips < plausibleMips && present == Float.NEGATIVE_INFINITY) {
                long bytes = table.growthBytes(mips, mips + 1);
                remembered = Math.max(remembered, demand.worthIfMissed(steps.peakWorth[mips], bytes));
            }
            if (present >= remembered) {
                steps.peakWorth[mips] = present;
                steps.peakSeconds[mips] = Double.POSITIVE_INFINITY;
            } else {
                steps.mips = Math.max(steps.mips, mips + 1);
            }
            above = Math.max(above, Math.max(present, remembered));
            steps.worth[mips] = above;
        }
    }
}
