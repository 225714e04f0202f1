package dev.mipscope.gpu.arena;

import dev.mipscope.gpu.resource.BufferHandle;
import org.jspecify.annotations.Nullable;

/** The location of one mesh's vertices. Read it every frame, because compaction and resizing move them. */
public final class VertexAllocation {
    final String label;
    final int strideBytes;

    /** The system-memory copy, so that the GPU's copy never has to be read back. */
    final float[] vertices;

    /**
     * The size is stored because each draw reads it, and reading the length of {@link #vertices} would miss the cache.
     */
    private final int sizeBytes;

    BufferHandle buffer;

    /** The range in the arena's block, or null if the vertices are in an ordinary buffer. */
    ArenaBlock.@Nullable Range range;

    /** The fence after the last GPU copy that wrote these vertices. */
    long copyFence;

    VertexAllocation(
            String label, float[] vertices, int strideBytes, BufferHandle buffer, ArenaBlock.@Nullable Range range) {
        this.label = label;
        this.vertices = vertices;
        this.strideBytes = strideBytes;
        this.sizeBytes = vertices.length * Float.BYTES;
        moveTo(buffer, range);
    }

    public BufferHandle buffer() {
        return buffer;
    }

    public int offsetBytes() {
        return range == null ? 0 : range.offsetBytes;
    }

    public int sizeBytes() {
        return sizeBytes;
    }

    public boolean isInArena() {
        return range != null;
    }

    /** Records that the vertices now lie in a range of the block or, with a null range, in a buffer of their own. */
    void moveTo(BufferHandle newBuffer, ArenaBlock.@Nullable Range newRange) {
        buffer = newBuffer;
        range = newRange;
        if (newRange != null) {
            newRange.mesh = this;
        }
    }
}
