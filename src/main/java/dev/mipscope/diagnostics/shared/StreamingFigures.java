package dev.mipscope.diagnostics.shared;

import dev.mipscope.api.MipscopeStats;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.status.SharpnessStats;
import dev.mipscope.streaming.status.StreamingStats;
import java.lang.reflect.RecordComponent;
import java.util.Optional;

/**
 * The figures of Stat Streaming. The JSON is made from the API's record, so that a figure has the same name in both.
 */
public final class StreamingFigures {
    private StreamingFigures() {}

    /** Returns the figures as of the latest plan and the latest count of pixels, without waiting for newer ones. */
    public static MipscopeStats of(Streamer streamer) {
        StreamingStats stats = streamer.status().stats();
        Optional<SharpnessStats> sharp = streamer.status().sharpness();
        return new MipscopeStats(
                stats.budget().poolBytes(),
                stats.poolUsedBytes(),
                stats.poolPeakBytes(),
                stats.streamingBytes(),
                stats.nonStreamingBytes(),
                stats.wantedBytes(),
                stats.overBudgetBytes(),
                stats.pendingRequests(),
                stats.streamedInBytes(),
                stats.streamedOutBytes(),
                stats.peakWantedBytes(),
                stats.peakOverBudgetBytes(),
                stats.ootmCount(),
                sharp.stream().mapToDouble(SharpnessStats::percent).findAny(),
                sharp.stream().mapToDouble(SharpnessStats::minPercent).findAny(),
                sharp.stream().mapToDouble(SharpnessStats::sourcePercent).findAny(),
                sharp.stream().mapToLong(SharpnessStats::visibleOverBudgetBytes).findAny(),
                sharp.stream().mapToDouble(SharpnessStats::meanPercent).findAny(),
                sharp.stream().mapToLong(SharpnessStats::neededBytes).findAny(),
                stats.budget().marginBytes(),
                stats.inFlightBytes(),
                stats.spareBytes(),
                stats.missingBytes(),
                stats.streamingTextures(),
                stats.nonStreamingTextures(),
                stats.shortTextures(),
                streamer.inventory().anisotropy(),
                sharp.stream().mapToDouble(SharpnessStats::minSourcePercent).findAny(),
                sharp.stream().mapToDouble(SharpnessStats::meanSourcePercent).findAny(),
                stats.sourceBytes(),
                stats.refusedBytes(),
                stats.unreadableTextures());
    }

    /** Returns a field for each figure, which is a number or null. */
    public static JsonFields toJson(MipscopeStats figures) {
        JsonFields fields = new JsonFields();
        for (RecordComponent figure : MipscopeStats.class.getRecordComponents()) {
            try {
                fields.put(figure.getName(), figure.getAccessor().invoke(figures));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("figure=" + figure.getName(), e);
            }
        }
        return fields;
    }
}
