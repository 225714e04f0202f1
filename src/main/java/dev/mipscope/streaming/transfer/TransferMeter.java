package dev.mipscope.streaming.transfer;

import java.util.ArrayDeque;

/** Counts and times what the transfers do. */
public final class TransferMeter {
    private static final double WINDOW_SECONDS = 1;

    private record Upload(double seconds, long bytes) {}

    private final ArrayDeque<Upload> recentUploads = new ArrayDeque<>();
    private long recentBytes;
    private long peakRecentBytes;
    private long streamedInBytes;
    private long streamedOutBytes;
    private long grows;
    private long shrinks;
    private long reloads;
    private long cameraCuts;
    private long cancels;
    private long failures;
    private long lastResorts;
    private long timedLoads;
    private double totalLatencySeconds;
    private double worstLatencySeconds;

    TransferMeter() {}

    /** Returns the total size of the levels that have become resident. */
    public long streamedInBytes() {
        return streamedInBytes;
    }

    public long streamedOutBytes() {
        return streamedOutBytes;
    }

    /** Returns how often a texture gained mips, including the loading of tails. */
    public long grows() {
        return grows;
    }

    public long shrinks() {
        return shrinks;
    }

    /**
     * Returns how often mips came back soon after being streamed out, which {@link ReloadWatch} counts as thrashing.
     */
    public long reloads() {
        return reloads;
    }

    public long cancels() {
        return cancels;
    }

    /** Returns the number of failed reads and refused allocations. */
    public long failures() {
        return failures;
    }

    /** Returns how often a texture's storage was dropped because there was no room to resize it. */
    public long lastResorts() {
        return lastResorts;
    }

    /** Returns the mean time from allocating a load's storage to showing it, or NaN before the first load. */
    public double meanLatencySeconds() {
        return totalLatencySeconds / timedLoads;
    }

    public double worstLatencySeconds() {
        return timedLoads == 0 ? Double.NaN : worstLatencySeconds;
    }

    /** Returns the bytes uploaded in the last second. */
    public long bytesPerSecond(double nowSeconds) {
        while (!recentUploads.isEmpty() && recentUploads.element().seconds() <= nowSeconds - WINDOW_SECONDS) {
            recentBytes -= recentUploads.remove().bytes();
        }
        return recentBytes;
    }

    public long peakBytesPerSecond() {
        return peakRecentBytes;
    }

    void reset() {
        peakRecentBytes = 0;
        streamedInBytes = 0;
        streamedOutBytes = 0;
        grows = 0;
        shrinks = 0;
        reloads = 0;
        cancels = 0;
        failures = 0;
        lastResorts = 0;
        timedLoads = 0;
        totalLatencySeconds = 0;
        worstLatencySeconds = 0;
    }

    void uploaded(long bytes, double nowSeconds) {
        if (bytes > 0) {
            recentUploads.add(new Upload(nowSeconds, bytes));
            recentBytes += bytes;
            peakRecentBytes = Math.max(peakRecentBytes, bytesPerSecond(nowSeconds));
        }
    }

    void loaded(double latencySeconds) {
        timedLoads++;
        totalLatencySeconds += latencySeconds;
        worstLatencySeconds = Math.max(worstLatencySeconds, latencySeconds);
    }

    /** Notes a camera cut. What was streamed out before it may be loaded again without counting as a reload. */
    public void cameraCut() {
        cameraCuts++;
    }

    void resized(Residency texture, TransferEvent event, int fromMips, double nowSeconds) {
        int toMips = texture.residentMips();
        long gainedBytes = texture.chain.bytesOfSmallest(toMips) - texture.chain.bytesOfSmallest(fromMips);
        if (gainedBytes == 0) {
            return;
        }
        if (texture.reloads
                .resized(event, fromMips, toMips, nowSeconds, cameraCuts)
                .isPresent()) {
            reloads++;
        }
        if (gainedBytes > 0) {
            streamedInBytes += gainedBytes;
            grows++;
        } else {
            streamedOutBytes -= gainedBytes;
            shrinks++;
        }
    }

    void count(TransferEvent event) {
        switch (event) {
            case CANCELLED -> cancels++;
            case READ_FAILED, ALLOCATION_FAILED -> failures++;
            case DROPPED_FOR_ROOM -> lastResorts++;
            default -> {}
        }
    }
}
