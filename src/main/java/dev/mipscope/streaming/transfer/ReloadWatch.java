package dev.mipscope.streaming.transfer;

import java.util.Optional;

/**
 * Tells when one texture thrashes: mips come back soon after they were streamed out, with no camera cut between. A cut
 * asks for another picture, so to load for it again is no fault of the pool's.
 */
public final class ReloadWatch {
    /** Mips that come back within this time of being streamed out count as a reload. */
    public static final double RELOAD_SECONDS = 30;

    /** The mips above {@code fromMips} and up to {@code toMips} came back after being gone for {@code awaySeconds}. */
    public record Reload(int fromMips, int toMips, double awaySeconds) {}

    /** Negative infinity if the texture has gained mips since it last lost some. */
    private double lostSeconds = Double.NEGATIVE_INFINITY;

    private long lostInShot;
    private int mipsBeforeLoss;

    /** What the texture had before it fell back on its tail in order to be resized; 0 if it has not. */
    private int mipsBeforeDrop;

    /** Takes each change in the resident mips. {@code shot} is the number of camera cuts so far. */
    public Optional<Reload> resized(TransferEvent event, int fromMips, int toMips, double seconds, long shot) {
        // A fall back on the tail and the load that follows it are one resize.
        int before = Math.max(fromMips, mipsBeforeDrop);
        mipsBeforeDrop = event == TransferEvent.DROPPED_FOR_ROOM ? before : 0;
        if (event == TransferEvent.DROPPED_FOR_ROOM || toMips == before) {
            return Optional.empty();
        }
        double awaySeconds = seconds - lostSeconds;
        boolean recent = awaySeconds < RELOAD_SECONDS && lostInShot == shot;
        if (toMips < before) {
            mipsBeforeLoss = recent ? Math.max(mipsBeforeLoss, before) : before;
            lostSeconds = seconds;
            lostInShot = shot;
            return Optional.empty();
        }
        lostSeconds = Double.NEGATIVE_INFINITY;
        return recent
                ? Optional.of(new Reload(before, Math.min(toMips, mipsBeforeLoss), awaySeconds))
                : Optional.empty();
    }
}
