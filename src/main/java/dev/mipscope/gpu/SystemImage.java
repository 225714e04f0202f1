package dev.mipscope.gpu;

import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.TrackedResource;
import dev.mipscope.gpu.resource.MemoryClass;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.gpu.resource.Usage;
import dev.mipscope.gpu.resource.ValidationRule;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.nio.ByteBuffer;
import java.util.Set;

/**
 * An image in RAM, which survives device loss and starts as zeros. A SYSTEMMEM image is the source of updates to a
 * DEFAULT texture, and a SCRATCH image is only for copies. Owned by the device's thread.
 */
public final class SystemImage implements AutoCloseable {
    private final Gpu gpu;
    private final TrackedResource<String> resource;
    private final MipChain chain;
    private final ByteBuffer bytes;

    // The rows of level 0 that have been locked since the last update of a whole texture.
    private int firstDirtyRow;
    private int endDirtyRow;

    public SystemImage(Gpu gpu, String label, MipChain chain, MemoryClass memoryClass, Set<Usage> usage) {
        memoryClass.check(label, usage, false);
        this.gpu = gpu;
        this.chain = chain;
        this.bytes = ByteBuffer.allocateDirect(Math.toIntExact(chain.sizeBytes()));
        this.resource = TrackedResource.image(label, memoryClass, Set.copyOf(usage), chain.sizeBytes());
        gpu.resourceTable().images.add(resource);
        markAllDirty();
    }

    public static SystemImage rgba8(
            Gpu gpu, String label, int width, int height, MemoryClass memoryClass, Usage... usage) {
        return new SystemImage(
                gpu, label, new MipChain(TextureFormat.RGBA8, width, height, 1), memoryClass, Set.of(usage));
    }

    /** Returns whole block rows of one level for reading or writing, and marks them dirty. */
    public ByteBuffer lockRows(int level, int firstRow, int rowCount) {
        ByteBuffer rows = rows(level, firstRow, rowCount);
        if (level > 0) {
            markAllDirty();
        } else if (rowCount > 0) {
            firstDirtyRow = Math.min(firstDirtyRow, firstRow);
            endDirtyRow = Math.max(endDirtyRow, firstRow + rowCount);
        }
        return rows;
    }

    public void markAllDirty() {
        firstDirtyRow = 0;
        endDirtyRow = chain.blockRows(0);
    }

    /**
     * Records an upload of the dirty rows of level 0 and all the smaller levels, if anything is dirty. The texture is
     * left in SHADER_READ. Call it outside a pass.
     */
    public void updateTexture(CommandList list, TextureHandle destination) {
        checkUpdate(destination);
        if (firstDirtyRow >= endDirtyRow) {
            return;
        }
        list.transition(destination, ResourceState.COPY_DEST);
        updateSurface(list, 0, firstDirtyRow, endDirtyRow - firstDirtyRow, destination);
        for (int level = 1; level < chain.mipCount(); level++) {
            updateSurface(list, level, 0, chain.blockRows(level), destination);
        }
        list.transition(destination, ResourceState.SHADER_READ);
        firstDirtyRow = Integer.MAX_VALUE;
        endDirtyRow = 0;
    }

    /** Records an upload of rows of one level, as they are now, to a texture in COPY_DEST. Call it outside a pass. */
    public void updateSurface(CommandList list, int level, int firstRow, int rowCount, TextureHandle destination) {
        checkUpdate(destination);
        ByteBuffer rows = rows(level, firstRow, rowCount);
        TransientBuffer staging = gpu.frameData();
        staging.allocate(rows.remaining()).put(rows);
        list.uploadRows(destination, level, firstRow, rowCount, staging.buffer(), staging.offsetBytes());
    }

    /** Waits for the GPU, then fills level 0 from a single-sample colour target of the same size, top row first. */
    public void readFrom(TextureHandle target) {
        CommandList list = new CommandList("readback");
        list.transition(target, ResourceState.COPY_SOURCE);
        gpu.submit(list);
        gpu.device().readPixels(target, lockRows(0, 0, chain.blockRows(0)));
    }

    @Override
    public void close() {
        gpu.resourceTable().images.remove(resource);
    }

    private ByteBuffer rows(int level, int firstRow, int rowCount) {
        ValidationRule.checkRange(resource.label, level, 1, chain.mipCount());
        ValidationRule.checkRange(resource.label, firstRow, rowCount, chain.blockRows(level));
        resource.markUsedInFrame(gpu.timeline().frame());
        int rowBytes = chain.rowBytes(level);
        return bytes.slice((int) chain.levelOffsetBytes(level) + firstRow * rowBytes, rowCount * rowBytes);
    }

    private void checkUpdate(TextureHandle destination) {
        TextureDesc desc = gpu.resourceTable().get(destination).desc;
        if (resource.memoryClass != MemoryClass.SYSTEMMEM || desc.memoryClass() != MemoryClass.DEFAULT) {
            throw ValidationRule.UPDATE_CLASSES.broken(
                    resource.label + " and " + desc.label(),
                    "from=" + resource.memoryClass + " to=" + desc.memoryClass());
        }
        if (!(desc instanceof TextureDesc.Sampled sampled
                && sampled.chain().format() == chain.format()
                && sampled.chain().width() == chain.width()
                && sampled.chain().height() == chain.height())) {
            throw ValidationRule.SHAPES_DIFFER.broken(resource.label, "source=" + chain + " destination=" + desc);
        }
    }
}
