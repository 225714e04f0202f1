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
 * An RGBA8 image in RAM, which survives device loss and starts as zeros. Its {@link MemoryClass} says what it is for. A
 * SYSTEMMEM image is the source of updates to a DEFAULT texture, and a SCRATCH image is only for copies. Owned by the
 * device's thread.
 */
public final class SystemImage implements AutoCloseable {
    private final Gpu gpu;
    private final TrackedResource<String> resource;
    private final MipChain shape;
    private final ByteBuffer bytes;

    // These are the rows that have been locked since the last update.
    private int firstDirtyRow;
    private int endDirtyRow;

    public SystemImage(Gpu gpu, String label, int width, int height, MemoryClass memoryClass, Usage... usage) {
        this.gpu = gpu;
        this.shape = new MipChain(TextureFormat.RGBA8, width, height, 1);
        memoryClass.check(label, Set.of(usage), /* onGpu= */ false);
        this.bytes = ByteBuffer.allocateDirect(Math.toIntExact(shape.sizeBytes()));
        this.resource = TrackedResource.image(label, memoryClass, Set.of(usage), shape.sizeBytes());
        gpu.resourceTable().images.add(resource);
        markAllDirty();
    }

    /** Returns whole rows for reading or writing, and marks them dirty. */
    public ByteBuffer lockRows(int firstRow, int rowCount) {
        ByteBuffer rows = rows(firstRow, rowCount);
        if (rowCount > 0) {
            firstDirtyRow = Math.min(firstDirtyRow, firstRow);
            endDirtyRow = Math.max(endDirtyRow, firstRow + rowCount);
        }
        return rows;
    }

    public void markAllDirty() {
        firstDirtyRow = 0;
        endDirtyRow = shape.height();
    }

    /** Records an upload of the dirty rows, if there are any, which leaves the texture in SHADER_READ. Call it outside a pass. */
    public void updateTexture(CommandList list, TextureHandle destination) {
        checkUpdate(destination);
        if (firstDirtyRow >= endDirtyRow) {
            return;
        }
        int rowCount = endDirtyRow - firstDirtyRow;
        gpu.frameData().recordUpload(list, rows(firstDirtyRow, rowCount), destination, firstDirtyRow, rowCount);
        firstDirtyRow = Integer.MAX_VALUE;
        endDirtyRow = 0;
    }

    /** Waits for the GPU, then fills the image from a single-sample colour target of the same size, top row first. */
    public void readFrom(TextureHandle target) {
        CommandList list = new CommandList("readback");
        list.transition(target, ResourceState.COPY_SOURCE);
        gpu.submit(list);
        gpu.device().readPixels(target, lockRows(0, shape.height()));
    }

    @Override
    public void close() {
        gpu.resourceTable().images.remove(resource);
    }

    private ByteBuffer rows(int firstRow, int rowCount) {
        ValidationRule.checkRange(resource.label, firstRow, rowCount, shape.height());
        resource.markUsedInFrame(gpu.timeline().frame());
        return bytes.slice(firstRow * shape.rowBytes(0), rowCount * shape.rowBytes(0));
    }

    private void checkUpdate(TextureHandle destination) {
        TextureDesc desc = gpu.resourceTable().get(destination).desc;
        if (resource.memoryClass != MemoryClass.SYSTEMMEM || desc.memoryClass() != MemoryClass.DEFAULT) {
            throw ValidationRule.UPDATE_CLASSES.broken(
                    resource.label + " and " + desc.label(),
                    "from=" + resource.memoryClass + " to=" + desc.memoryClass());
        }
        if (!(desc instanceof TextureDesc.Sampled sampled
                && sampled.chain().format() == shape.format()
                && desc.width() == shape.width()
                && desc.height() == shape.height())) {
            throw ValidationRule.SHAPES_DIFFER.broken(resource.label, "source=" + shape + " destination=" + desc);
        }
    }
}
