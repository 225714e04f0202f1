package dev.mipscope.render;

import dev.mipscope.api.StreamedTexture;
import dev.mipscope.streaming.journal.Measurement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One count as the planner gets it. Levels of detail are in quarter levels. */
final class Counted {
    /** The pixels that make each set of reads. */
    final Map<Map<StreamedTexture, Integer>, Integer> pixels = new HashMap<>();

    final boolean exact;

    Counted(Measurement measurement, List<FakeTexture> byId) {
        exact = measurement.exact();
        for (Measurement.Surface surface : measurement.surfaces()) {
            for (int row = 0; row < surface.rows(); row++) {
                Map<StreamedTexture, Integer> reads = new HashMap<>();
                for (int column = 0; column < surface.columns(); column++) {
                    reads.merge(byId.get(surface.texture(column)), surface.lod(row, column), Math::min);
                }
                pixels.merge(reads, surface.pixels(row), Integer::sum);
            }
        }
    }

    /** How many pixels read a texture with each of its levels as the finest. */
    int[] byLevel(FakeTexture texture) {
        int[] counts = new int[texture.residentMips()];
        pixels.forEach((lods, count) -> {
            if (lods.containsKey(texture)) {
                counts[Math.max(0, Math.min(counts.length - 1, Math.floorDiv(lods.get(texture), 4)))] += count;
            }
        });
        return counts;
    }
}
