package dev.mipscope.gpu;

import dev.mipscope.base.Units;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.command.SequentialWriter;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureHandle;
import java.nio.ByteBuffer;

/** Memory for constants and small uploads that last one frame. Owned by the device's thread. */
public final class TransientBuffer {
    private static final int PAGE_BYTES = Units.MB;

    private final Gpu gpu;
    private final DynamicBuffer pages;

    TransientBuffer(Gpu gpu) {
        this.gpu = gpu;
        this.pages = new DynamicBuffer(gpu, "frame data", PAGE_BYTES);
    }

    /**
     * Returns write-only memory whose position and limit enclose {@code sizeBytes}, aligned for constants. Fill it, and
     * note {@link #buffer} and {@link #offsetBytes}, before allocating again.
     */
    public ByteBuffer allocate(int sizeBytes) {
        try {
            ByteBuffer page = pages.appendAligned(sizeBytes, gpu.device().caps().constantAlignmentBytes());
            return page.clear().position(offsetBytes()).limit(offsetBytes() + sizeBytes);
        } catch (OutOfDeviceMemoryException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    /** Allocates as {@link #allocate} does, and returns a writer for the range. */
    public SequentialWriter writer(int sizeBytes) {
        allocate(sizeBytes);
        return pages.writer(sizeBytes);
    }

    public BufferHandle buffer() {
        return pages.buffer();
    }

    public int offsetBytes() {
        return pages.offsetBytes();
    }

    /** Stages rows of a texture's level 0 and records their upload, which leaves the texture in SHADER_READ. */
    void recordUpload(CommandList list, ByteBuffer rows, TextureHandle texture, int firstRow, int rowCount) {
        allocate(rows.remaining()).put(rows);
        list.transition(texture, ResourceState.COPY_DEST);
        list.uploadRows(texture, 0, firstRow, rowCount, buffer(), offsetBytes());
        list.transition(texture, ResourceState.SHADER_READ);
    }

    void close() {
        pages.close();
    }
}
