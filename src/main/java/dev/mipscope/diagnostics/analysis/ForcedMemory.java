package dev.mipscope.diagnostics.analysis;

import dev.mipscope.streaming.plan.StreamType;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How much of the pool was held during a trace by the textures of one stream type that ignores distance: either Forced
 * or LastRenderTime.
 */
public final class ForcedMemory {
    /**
     * How long some textures had the stream type, and the most that they wanted and held meanwhile.
     *
     * @param unreadBytes the part of what was held that neither a tail nor the picture of that moment needed
     */
    public record Cost(double seconds, long wantedBytes, long heldBytes, long unreadBytes) {
        static final Cost NONE = new Cost(0, 0, 0, 0);

        Cost plusOtherTexture(Cost other) {
            return new Cost(
                    Math.max(seconds, other.seconds),
                    wantedBytes + other.wantedBytes,
                    heldBytes + other.heldBytes,
                    unreadBytes + other.unreadBytes);
        }

        Cost plusLaterSample(Cost later) {
            return new Cost(
                    seconds + later.seconds,
                    Math.max(wantedBytes, later.wantedBytes),
                    Math.max(heldBytes, later.heldBytes),
                    Math.max(unreadBytes, later.unreadBytes));
        }
    }

    public record Holder(TracedTexture texture, Cost cost) {}

    public final StreamType type;
    private final Map<TracedTexture, Cost> costs = new LinkedHashMap<>();
    private Cost total = Cost.NONE;
    private double sampledAtSeconds;

    ForcedMemory(StreamType type) {
        this.type = type;
    }

    void sample(Playback now) {
        Cost sum = Cost.NONE;
        for (TracedTexture texture : now.textures()) {

            if (texture.type == type && texture.wantedMips > texture.rules.fullTailMips()) {
                long neededBytes = texture.rules.costBytes(texture.rules.clamp(texture.neededMips));
                Cost cost = new Cost(
                        now.seconds() - sampledAtSeconds,
                        texture.rules.costBytes(texture.wantedMips),
                        texture.residentBytes(),
                        Math.max(0, texture.residentBytes() - neededBytes));
                costs.merge(texture, cost, Cost::plusLaterSample);
                sum = sum.plusOtherTexture(cost);
            }
        }
        total = total.plusLaterSample(sum);
        sampledAtSeconds = now.seconds();
    }

    /** Returns the peaks of all these textures taken together. */
    public Cost total() {
        return total;
    }

    /** Returns the textures, with the one that held the most first. */
    public List<Holder> holders() {
        return costs.entrySet().stream()
                .map(each -> new Holder(each.getKey(), each.getValue()))
                .sorted(Comparator.comparingLong(
                        (Holder holder) -> -holder.cost().heldBytes()))
                .toList();
    }
}
