package dev.mipscope.diagnostics.analysis;

import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.transfer.ReloadWatch;
import dev.mipscope.streaming.transfer.TransferEvent;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The textures whose mips came back soon after they were streamed out, as a {@link ReloadWatch} counts them. */
public final class Thrashing {
    /**
     * One texture's reloads.
     *
     * @param bytes the size of the levels that were loaded again
     * @param quickestSeconds the shortest time from a stream-out to its reload
     */
    public record Thrasher(TracedTexture texture, long reloads, long bytes, double quickestSeconds) {
        Thrasher plus(Thrasher other) {
            return new Thrasher(
                    texture,
                    reloads + other.reloads,
                    bytes + other.bytes,
                    Math.min(quickestSeconds, other.quickestSeconds));
        }
    }

    private final Map<Integer, ReloadWatch> watches = new HashMap<>();
    private final Map<TracedTexture, Thrasher> thrashers = new LinkedHashMap<>();
    private long cameraCuts;

    void moved(Playback now, TraceEntry.Moved moved) {
        if (moved.event() != TransferEvent.LOAD_STARTED && moved.toMips() != moved.fromMips()) {
            watches.computeIfAbsent(moved.texture(), id -> new ReloadWatch())
                    .resized(moved.event(), moved.fromMips(), moved.toMips(), moved.seconds(), cameraCuts)
                    .ifPresent(reload -> count(now.texture(moved.texture()), reload));
        }
    }

    void cameraCut() {
        cameraCuts++;
    }

    void gone(int id) {
        watches.remove(id);
    }

    public long reloads() {
        return thrashers.values().stream().mapToLong(Thrasher::reloads).sum();
    }

    /** Returns the textures that thrashed, with the most bytes reloaded first. */
    public List<Thrasher> thrashers() {
        return thrashers.values().stream()
                .sorted(Comparator.comparingLong(Thrasher::bytes).reversed())
                .toList();
    }

    private void count(TracedTexture texture, ReloadWatch.Reload reload) {
        long bytes = texture.chain().bytesOfSmallest(reload.toMips())
                - texture.chain().bytesOfSmallest(reload.fromMips());
        thrashers.merge(texture, new Thrasher(texture, 1, bytes, reload.awaySeconds()), Thrasher::plus);
    }
}
