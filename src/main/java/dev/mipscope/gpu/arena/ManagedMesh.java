package dev.mipscope.gpu.arena;

import dev.mipscope.gpu.device.EvictableResource;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.ResourceInfo;
import org.jspecify.annotations.Nullable;

/**
 * An evictable mesh, with its vertices in the arena and its indices in index pages. Call {@link #use} in each frame
 * that draws it, after which any thread may read its buffers and offsets. Close it before the arena.
 */
public final class ManagedMesh extends EvictableResource {
    private record Loaded(VertexAllocation vertices, IndexPages.IndexRange indices) {}

    private final BufferArena arena;
    private final float[] vertices;
    private final int strideBytes;
    private final int[] indices;
    private @Nullable Loaded loaded;

    /** The mesh keeps the arrays as its system-memory copy, so they must not change afterwards. */
    public ManagedMesh(BufferArena arena, String label, float[] vertices, int strideBytes, int[] indices) {
        super(
                arena.gpu.residency(),
                label,
                ResourceInfo.Kind.MESH,
                (long) vertices.length * Float.BYTES + (long) indices.length * Integer.BYTES);
        this.arena = arena;
        this.vertices = vertices;
        this.strideBytes = strideBytes;
        this.indices = indices;
    }

    public VertexAllocation vertices() {
        return loaded().vertices();
    }

    public BufferHandle indexBuffer() {
        return loaded().indices().buffer();
    }

    public int firstIndex() {
        return loaded().indices().firstIndex();
    }

    @Override
    protected void load() throws OutOfDeviceMemoryException {
        VertexAllocation allocation = arena.add(label(), vertices, strideBytes);
        try {
            loaded = new Loaded(allocation, arena.indices.add(indices));
        } catch (OutOfDeviceMemoryException e) {
            arena.free(allocation, 0);
            throw e;
        }
    }

    @Override
    protected void unload(long lastUseFence) {
        Loaded old = loaded();
        loaded = null;
        arena.free(old.vertices(), lastUseFence);
        arena.indices.free(old.indices(), lastUseFence);
    }

    private Loaded loaded() {
        if (loaded == null) {
            throw new IllegalStateException("not resident: label=" + label());
        }
        return loaded;
    }
}
