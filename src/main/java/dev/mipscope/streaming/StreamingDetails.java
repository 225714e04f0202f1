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
 * @param pool the live pool, whose figures change with the next frame
 * @param meter the live meter, whose figures change with the next frame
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
