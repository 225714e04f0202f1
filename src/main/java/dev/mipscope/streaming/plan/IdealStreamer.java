package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.TextureRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Computes how many pixels an ideal streamer would make sharp: one that loads instantly and serves only the current
 * picture.
 */
public final class IdealStreamer {
    private final List<@Nullable RuleTable> tables = new ArrayList<>();
    private final IntFunction<@Nullable TextureRules> rules;

    /** {@code rules} gives a texture's current rules by id, or null for a texture that is gone. */
    public IdealStreamer(IntFunction<@Nullable TextureRules> rules) {
        this.rules = rules;
    }

    /**
     * Returns the pixels that could be sharp. The choice is greedy, so the true optimum can be slightly higher.
     *
     * @param roomBytes the pool less every tail and non-streaming texture; never negative
     */
    public long sharpPixels(Measurement measurement, long roomBytes) {
        if (bytesForAll(measurement) <= roomBytes) {
            return measurement.pixels();
        }
        List<SurfaceMipOptions> surfaceOptions = new ArrayList<>();
        for (Measurement.Surface surface : measurement.surfaces()) {
            surfaceOptions.add(new SurfaceMipOptions(surface, this::tableOf, column -> 0));
        }
        return GreedyMipAllocator.run(surfaceOptions, roomBytes, (texture, from, to, pixels, pixelsPerByte) -> {});
    }

    /** Returns the bytes above the tails that would make every pixel sharp. */
    long bytesForAll(Measurement measurement) {
        Map<Integer, Integer> counted = new HashMap<>();
        long bytes = 0;
        for (Measurement.Surface surface : measurement.surfaces()) {
            for (int column = 0; column < surface.columns(); column++) {
                RuleTable table = tableOf(surface.texture(column));
                if (table != null) {
                    int before = counted.getOrDefault(surface.texture(column), table.fullTailMips);
                    int mips = table.mipsForLod(surface.finestLod(column));
                    if (mips > before) {
                        bytes += table.growthBytes(before, mips);
                        counted.put(surface.texture(column), mips);
                    }
                }
            }
        }
        return bytes;
    }

    private @Nullable RuleTable tableOf(int texture) {
        TextureRules present = rules.apply(texture);
        if (present == null) {
            return null;
        }
        while (tables.size() <= texture) {
            tables.add(null);
        }
        RuleTable table = tables.get(texture);
        if (table == null || !table.rules.equals(present)) {
            table = new RuleTable(present);
            tables.set(texture, table);
        }
        return table;
    }
}
