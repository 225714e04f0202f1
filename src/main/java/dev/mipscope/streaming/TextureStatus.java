package dev.mipscope.streaming;

import dev.mipscope.streaming.plan.Decision;
import dev.mipscope.streaming.plan.Plan.UseEstimate;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.streaming.policy.NonStreamingReason;
import dev.mipscope.streaming.policy.TexturePolicy;
import dev.mipscope.streaming.status.PixelUse;
import dev.mipscope.texture.CompressionError;
import dev.mipscope.texture.MipChain;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What the streamer and the planner have recorded of one texture.
 *
 * @param label the name as {@link ManagedTexture#label} gives it
 * @param origin the file that the texture comes from
 * @param sourceBytes the size of all its mips as cooked
 * @param compressionError what compressing its largest level lost; empty if it came compressed
 * @param mipsLoadedByPrediction how many of the largest resident mips are there because the camera was predicted to
 *     need them, and are not yet read by any pixel
 * @param loadingMips the mips that will be resident after the transfer under way, or 0
 * @param minLod the levels that have yet to fade in
 * @param secondsSinceDrawn 0 while it is in sight, and empty if it never was
 * @param forcedSecondsLeft 0 unless it is forced, and infinite when a flag or its group forces it
 * @param paused whether streaming as a whole is paused
 * @param starved whether the mips that must stay resident do not fit in the pool
 * @param fault {@link Limit#READ_ERROR} or {@link Limit#OUT_OF_MEMORY}, if either keeps it from gaining mips
 * @param faultMessage the cause of a read error or a refused allocation
 * @param isMeasured whether there is a measurement at all
 * @param pixels what the measurement found, if any pixel reads the texture
 */
public record TextureStatus(
        String name,
        String label,
        String origin,
        long sourceBytes,
        Optional<CompressionError> compressionError,
        TexturePolicy policy,
        Decision decision,
        int residentMips,
        long residentBytes,
        int mipsLoadedByPrediction,
        int loadingMips,
        float minLod,
        boolean isInSight,
        OptionalDouble secondsSinceDrawn,
        double forcedSecondsLeft,
        boolean paused,
        boolean starved,
        Optional<Limit> fault,
        String faultMessage,
        boolean isMeasured,
        Optional<PixelUse> pixels) {

    /** Rounding may put the estimate this far above the size of a texture that has just enough texels. */
    private static final double TEXEL_TOLERANCE = 1.001;

    /** One use of the texture, and what the planner estimated for it. */
    public record Instance(PlacedObject object, String material, String slot, UseEstimate estimate) {}

    public MipChain chain() {
        return policy.rules().chain();
    }

    public boolean streams() {
        return policy.rules().streams();
    }

    /** Returns whether the image could not even be opened, in which case {@link #chain} is a stand-in. */
    public boolean isUnreadable() {
        return policy.nonStreamingReason().equals(Optional.of(NonStreamingReason.UNREADABLE));
    }

    public StreamType streamType() {
        return decision.type();
    }

    /** Returns the pool bytes that the texture would take with all the mips that it wants. */
    public long wantedBytes() {
        return isUnreadable() ? 0 : policy.rules().costBytes(decision.wantedMips());
    }

    /** Returns the most mips that any pixel reads, whatever the allowed range, or 0 if no pixel reads the texture. */
    public int measuredMips() {
        return pixels.map(use -> use.mips(chain())).orElse(0);
    }

    public long blurryPixels() {
        return pixels.map(PixelUse::blurryPixels).orElse(0L);
    }

    public long cappedPixels() {
        return pixels.map(PixelUse::cappedPixels).orElse(0L);
    }

    /** Returns why the texture's next larger mip is not resident. */
    public Limit limit() {
        if (residentMips == chain().mipCount()) {
            boolean wantsMore = isMeasured
                    ? pixels.filter(use -> use.finestLod() < 0).isPresent()
                    : isInSight && decision.neededTexels() > policy.rules().sideTexels() * TEXEL_TOLERANCE;
            return wantsMore ? Limit.SOURCE_RESOLUTION : Limit.NONE;
        } else if (residentMips >= policy.rules().allowedMips()) {
            return policy.cap();
        } else if (residentMips >= decision.wantedMips()) {
            return Limit.DISTANCE;
        } else if (fault.isPresent()) {
            return fault.get();
        } else if (decision.targetMips() > residentMips) {
            return paused && loadingMips == 0 && residentMips > 0 ? Limit.PAUSED : Limit.LOADING;
        }
        return starved ? Limit.OUT_OF_MEMORY : Limit.BUDGET;
    }
}
