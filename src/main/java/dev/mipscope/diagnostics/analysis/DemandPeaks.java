package dev.mipscope.diagnostics.analysis;

import dev.mipscope.diagnostics.trace.Sweep;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.trace.TraceException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The peaks of demand in a trace: for each of 64 equal spans of time, the picture that needed the most bytes. A
 * picture's demand is the mips that its pixels read and those that are forced. The estimate's mips do not count, since
 * they only get the room that is left over.
 */
final class DemandPeaks {
    private static final int PARTS = 64;

    /** The demand of one picture, in bytes and in mips by {@link TracedTexture#index}. */
    static final class Peak {
        private final long bytes;
        private final byte[] mips;

        Peak(long bytes, byte[] mips) {
            this.bytes = bytes;
            this.mips = mips;
        }

        /** Returns the mips that a texture needed at this peak, or 0 if it did not exist then. */
        int mips(TracedTexture texture) {
            return texture.index < mips.length ? mips[texture.index] : 0;
        }
    }

    private final TimeBuckets<Peak> peaks;

    /** The most mips that count towards demand, by {@link TracedTexture#index}. */
    private final Map<Integer, Integer> caps;

    DemandPeaks(double traceSeconds, Map<Integer, Integer> caps) {
        this.peaks = new TimeBuckets<>(PARTS, traceSeconds);
        this.caps = caps;
    }

    /** Reads a trace again to find the peaks that remain once these cuts are made. */
    static DemandPeaks after(List<TextureCut> cuts, Sweep sweep, double traceSeconds) throws TraceException {
        DemandPeaks found = new DemandPeaks(
                traceSeconds, cuts.stream().collect(Collectors.toMap(cut -> cut.texture().index, TextureCut::toMips)));
        Playback playback = new Playback();
        PixelNeeds needs = new PixelNeeds();
        sweep.read(entry -> {
            playback.accept(entry);
            if (entry instanceof TraceEntry.Planned) {
                needs.show(playback.picture());
                found.planned(playback);
            }
        });
        return found;
    }

    /** Takes the demand at a plan, and keeps it if it is the largest so far in its part of the trace. */
    void planned(Playback now) {
        long bytes = 0;
        for (TracedTexture texture : now.textures()) {
            int cap = caps.getOrDefault(texture.index, Integer.MAX_VALUE);
            bytes += texture.poolBytes(Math.min(demandMips(texture), cap));
        }
        if (bytes > peaks.at(now.seconds()).map(peak -> peak.bytes).orElse(0L)) {
            byte[] mips = new byte[now.everyTexture().size()];
            now.textures().forEach(texture -> mips[texture.index] = (byte) demandMips(texture));
            peaks.put(now.seconds(), new Peak(bytes, mips));
        }
    }

    /** Returns the demand of the highest peak. */
    long mostBytes() {
        return all().stream().mapToLong(peak -> peak.bytes).max().orElse(0);
    }

    List<Peak> all() {
        return peaks.values();
    }

    private static int demandMips(TracedTexture texture) {
        boolean forced = texture.rules.force() == Force.FORCED
                || (texture.rules.force() == Force.PRESTREAMED && texture.neededMips > 0);
        return forced ? texture.wantedMips : Math.min(texture.wantedMips, texture.rules.clamp(texture.neededMips));
    }
}
