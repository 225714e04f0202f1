package dev.mipscope.streaming.transfer;

import java.util.Optional;

/**
 * Detects thrashing in one texture: mips that come back soon after they were streamed out. A camera cut in between
 * excuses a reload, since the new picture would have needed it in any pool.
 */
public final class ReloadWatch {
    /** Mips that come back within this time of being streamed out count as a reload. */
    public static final double RELOAD_SECONDS = 30;

    /** The mips above {@code fromMips} and up to {@code toMips} came back after being gone for {@code awaySeconds}. */
    public record Reload(int fromMips, int toMips, double awaySeconds) {}

    /** When the texture last lost mips, or negative infinity if it has gained some since. */
    private double lostSeconds = Double.NEGATIVE_INFINITY;

    private long cutsAtLoss;
    private int mipsBeforeLoss;

    /** The mips that the texture had before it fell back on its tail in order to be resized; 0 if it has not. */
    private int mipsBeforeDrop;

    /**
     * Takes each change in the resident mips, and returns the reload if it is one. {@code cuts} counts the camera cuts
     * so far.
     */
    public Optional<Reload> resized(TransferEvent event, int fromMips, int toMips, double seconds, long cuts) {
        // A fall back on the tail and the load that follows it are one resize.
        int before = Math.max(fromMips, mipsBeforeDrop);
        mipsBeforeDrop = event == TransferEvent.DROPPED_FOR_ROOM ? before : 0;
        if (event == TransferEvent.DROPPED_FOR_ROOM || toMips == before) {
            return Optional.empty();
        }
        double awaySeconds = seconds - lostSeconds;
        boolean recent = awaySeconds < RELOAD_SECONDS && cutsAtLoss == cuts;
        if (toMips < before) {
            mipsBeforeLoss = recent ? Math.max(mipsBeforeLoss, before) : before;
            lostSeconds = seconds;
            cutsAtLoss = cuts;
            return Optional.empty();
        }
        lostSeconds = Double.NEGATIVE_INFINITY;
        return recent
                ? Optional.of(new Reload(before, Math.min(toMips, mipsBeforeLoss), awaySeconds))
                : Optional.empty();
    }
}
