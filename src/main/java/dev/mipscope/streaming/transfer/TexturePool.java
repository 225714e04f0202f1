package dev.mipscope.streaming.transfer;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.memory.ModelledHeap;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Allocates all storage for the scene's textures, which makes the pool a hard limit. Storage counts from its allocation
 * until it is destroyed, after its fence.
 *
 * <p>The driver places textures, so the pool is only a byte count. A contiguous pool also gives each texture an address
 * in a modelled heap, and must be defragmented when enough bytes are free but no hole is large enough.
 */
public final class TexturePool {
    /** The free space of a contiguous pool. */
    public record Fragmentation(int holes, long largestFreeBytes) {}

    private final Gpu gpu;
    private final Consumer<ModelledHeap.Moves> defragmented;
    private final Set<TextureStorage> live = new LinkedHashSet<>();
    private final Map<TextureStorage, ModelledHeap.Block> addresses = new HashMap<>();
    private @Nullable ModelledHeap heap;
    private long limitBytes = Long.MAX_VALUE;
    private long usedBytes;
    private long retiringBytes;
    private int retiringCount;
    private long peakBytes;
    private int defragmentations;

    /** {@code defragmented} is called after each defragmentation that an allocation forces. */
    TexturePool(Gpu gpu, Consumer<ModelledHeap.Moves> defragmented) {
        this.gpu = gpu;
        this.defragmented = defragmented;
    }

    public long usedBytes() {
        return usedBytes;
    }

    public long peakBytes() {
        return peakBytes;
    }

    /** Returns the size of the retired storage that still waits for a fence. */
    public long retiringBytes() {
        return retiringBytes;
    }

    public int retiringCount() {
        return retiringCount;
    }

    public int defragmentations() {
        return defragmentations;
    }

    /** Returns the holes of a contiguous pool, or nothing for any other. */
    public Optional<Fragmentation> fragmentation() {
        return Optional.ofNullable(heap)
                .map(model -> new Fragmentation(model.holeCount(), model.largestFreeBytes(limitBytes)));
    }

    /** Closes every hole of a contiguous pool. */
    public ModelledHeap.Moves defragment() {
        if (heap == null) {
            throw new IllegalStateException("the pool is not contiguous");
        }
        defragmentations++;
        return heap.compact();
    }

    Set<TextureStorage> live() {
        return Collections.unmodifiableSet(live);
    }

    /** Returns where storage lies in a contiguous pool, or nothing for any other. */
    OptionalLong address(TextureStorage storage) {
        ModelledHeap.Block block = addresses.get(storage);
        return block == null ? OptionalLong.empty() : OptionalLong.of(block.address());
    }

    void resetStats() {
        peakBytes = usedBytes;
        defragmentations = 0;
    }

    long limitBytes() {
        return limitBytes;
    }

    void configure(long bytes, boolean contiguous) {
        limitBytes = bytes;
        if (!contiguous) {
            heap = null;
            addresses.clear();
        } else if (heap == null) {
            ModelledHeap packed = new ModelledHeap();
            live.forEach(storage -> addresses.put(storage, packed.place(storage.sizeBytes(), Long.MAX_VALUE)));
            heap = packed;
        }
    }

    /**
     * Returns whether an allocation may go ahead. A fragmented pool first waits for retired storage to be destroyed,
     * which may leave a large enough hole.
     */
    boolean fits(long bytes) {
        return bytes <= limitBytes - usedBytes && (heap == null || !isRetiring() || heap.canPlace(bytes, limitBytes));
    }

    /** Returns whether storage will be freed when fences pass. */
    boolean isRetiring() {
        return retiringCount > 0;
    }

    /** Returns whether a pool that was made smaller will still be over its limit once the fences have passed. */
    boolean staysOverLimit() {
        return usedBytes - retiringBytes > limitBytes;
    }

    TextureStorage allocate(String label, MipChain chain, boolean srgb) throws OutOfDeviceMemoryException {
        return allocate(label, chain, srgb, chain.sizeBytes());
    }

    /** Reserves bytes that the host allocates itself. A 1 x 1 texture stands in for them on the GPU. */
    TextureStorage reserve(String label, long bytes) throws OutOfDeviceMemoryException {
        return allocate(label, MipChain.full(TextureFormat.RGBA8, 1, 1), false, bytes);
    }

    private TextureStorage allocate(String label, MipChain chain, boolean srgb, long bytes)
            throws OutOfDeviceMemoryException {
        if (!fits(bytes)) {
            throw new IllegalStateException(
                    "pool overrun: bytes=" + bytes + " used=" + usedBytes + " limit=" + limitBytes);
        }
        TextureHandle handle = gpu.device().createTexture(new TextureDesc.Sampled(label, chain, srgb));
        TextureStorage storage = new TextureStorage(handle, chain.mipCount(), bytes);
        live.add(storage);
        usedBytes += bytes;
        peakBytes = Math.max(peakBytes, usedBytes);
        ModelledHeap model = heap;
        if (model != null) {
            if (!model.canPlace(bytes, limitBytes)) {
                defragmented.accept(defragment());
            }
            addresses.put(storage, model.place(bytes, limitBytes));
        }
        return storage;
    }

    void retire(TextureStorage storage) {
        retiringBytes += storage.sizeBytes();
        retiringCount++;
        gpu.timeline().retire(() -> destroy(storage));
    }

    private void destroy(TextureStorage storage) {
        gpu.device().destroy(storage.handle());
        live.remove(storage);
        ModelledHeap.Block block = addresses.remove(storage);
        if (heap != null && block != null) {
            heap.free(block);
        }
        retiringBytes -= storage.sizeBytes();
        retiringCount--;
        usedBytes -= storage.sizeBytes();
    }
}
