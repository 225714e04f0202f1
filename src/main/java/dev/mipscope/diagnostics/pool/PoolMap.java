package dev.mipscope.diagnostics.pool;

import dev.mipscope.overlay.paint.LegendColor;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.journal.Budget;
import dev.mipscope.streaming.transfer.PoolBlock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which textures hold the pool's bytes, and where. A contiguous pool has addresses; in any other, the holders are laid
 * end to end, largest first.
 *
 * @param byAddress whether the pool is contiguous, so that the offsets are real addresses
 * @param runs the used ranges in order of offset; what lies between them is free
 * @param holders the textures, largest first
 */
record PoolMap(Budget budget, boolean byAddress, List<Run> runs, List<Holder> holders) {
    /** What bytes are used for. */
    enum Use {
        /** The storage of a texture that does not stream. */
        NON_STREAMING("NonStreaming", "non-streaming", LegendColor.NAVY),
        /** The mips of a streaming texture, other than its spare ones. */
        WANTED("Wanted", "wanted", LegendColor.STEEL),
        /** Mips that are resident but no longer wanted. They stay until something needs the room. */
        SPARE("Spare", "spare", LegendColor.GREY),
        /** New storage whose mips are still being loaded. */
        FILLING("Filling", "being filled", LegendColor.ORANGE),
        /** Storage that has been given up, and is freed once the GPU has finished with it. */
        RETIRED("Retired", "waits for a fence", LegendColor.CREAM);

        final String label;
        final String meaning;
        final LegendColor color;

        Use(String label, String meaning, LegendColor color) {
            this.label = label;
            this.meaning = meaning;
            this.color = color;
        }
    }

    /** A range of bytes with one use. {@code texture} is empty for retired storage. */
    record Run(String texture, Use use, long offsetBytes, long sizeBytes) {
        long endBytes() {
            return offsetBytes + sizeBytes;
        }
    }

    /** A texture's storage. {@code sizeBytes} includes the spare part and what is being filled. */
    record Holder(ManagedTexture texture, long sizeBytes, long spareBytes) {}

    static PoolMap of(Streamer streamer) {
        List<PoolBlock> blocks = new ArrayList<>(streamer.status().poolBlocks());
        Map<String, Long> sizes = new HashMap<>();
        blocks.forEach(block -> sizes.merge(block.texture(), block.sizeBytes(), Long::sum));
        sizes.remove("");
        Map<String, Holder> holders = new HashMap<>();
        sizes.forEach((name, bytes) -> {
            ManagedTexture texture = streamer.inventory().textures().named(name).orElseThrow();
            holders.put(name, new Holder(texture, bytes, texture.spareBytes()));
        });
        Comparator<String> largestFirst = Comparator.<String>comparingLong(name -> -sizes.getOrDefault(name, 0L))
                .thenComparing(String.CASE_INSENSITIVE_ORDER);
        blocks.sort(Comparator.<PoolBlock>comparingLong(block -> block.address().orElse(0))
                .thenComparing(PoolBlock::texture, largestFirst));
        List<Run> runs = new ArrayList<>();
        long end = 0;
        for (PoolBlock block : blocks) {
            long offset = block.address().orElse(end);
            end = offset + block.sizeBytes();
            Holder holder = holders.get(block.texture());
            long spare = holder != null && block.role() == PoolBlock.Role.BODY
                    ? Math.min(block.sizeBytes(), holder.spareBytes)
                    : 0;
            Use use = holder == null ? Use.RETIRED : useOf(block, holder.texture);
            runs.add(new Run(block.texture(), use, offset, block.sizeBytes() - spare));
            runs.add(new Run(block.texture(), Use.SPARE, end - spare, spare));
        }
        runs.removeIf(run -> run.sizeBytes == 0);
        return new PoolMap(
                streamer.status().load().budget(),
                streamer.status().isPoolContiguous(),
                runs,
                holders.values().stream()
                        .sorted(Comparator.comparing(holder -> holder.texture.name(), largestFirst))
                        .toList());
    }

    long usedBytes() {
        return runs.stream().mapToLong(Run::sizeBytes).sum();
    }

    /**
     * Returns the bytes that the map covers: the pool, or more while storage lies beyond it or it has no limit. The
     * result is never 0.
     */
    long spanBytes() {
        return Math.max(
                budget.poolBytes(),
                runs.isEmpty() ? 1 : runs.get(runs.size() - 1).endBytes());
    }

    private static Use useOf(PoolBlock block, ManagedTexture texture) {
        if (block.role() == PoolBlock.Role.FILLING) {
            return Use.FILLING;
        }
        return texture.policy().rules().streams() ? Use.WANTED : Use.NON_STREAMING;
    }
}
