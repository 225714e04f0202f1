package dev.mipscope.streaming;

import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.transfer.TexturePool;
import dev.mipscope.streaming.transfer.TransferCounts;
import dev.mipscope.streaming.transfer.TransferMeter;
import java.util.Map;

/**
 * The figures that {@code Stat StreamingDetails} prints.
 *
 * @param types what the textures of each stream type hold and want
 * @param lightmaps the totals of the Lightmap group
 * @param shadowmaps the totals of the Shadowmap group
 * @param pool the live pool, whose figures change with the next frame
 * @param meter the live meter, whose figures change with the next frame
 * @param bytesPerSecond the bytes uploaded to the GPU in the last second
 * @param panics how often textures were evicted at once to make room for mips that must be resident
 * @param views how many views the host has given: the main one and any extra ones
 * @param mainThreadSeconds the real time that an update takes, as a running mean
 * @param plannerSeconds the real time that the latest plan took
 */
public record StreamingDetails(
        Map<StreamType, Share> types,
        Share lightmaps,
        Share shadowmaps,
        TransferCounts requests,
        TexturePool pool,
        TransferMeter meter,
        long bytesPerSecond,
        int panics,
        int views,
        boolean paused,
        double mainThreadSeconds,
        double plannerSeconds) {

    /** The totals of some textures. {@code diskBytes} is the size of their whole mip chains. */
    public record Share(int textures, long residentBytes, long wantedBytes, long diskBytes) {
        public static final Share NONE = new Share(0, 0, 0, 0);

        public Share plus(TextureStatus status) {
            return new Share(
                    textures + 1,
                    residentBytes + status.residentBytes(),
                    wantedBytes + status.wantedBytes(),
                    diskBytes + (status.isUnreadable() ? 0 : status.chain().sizeBytes()));
        }
    }
}
