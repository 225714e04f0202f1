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

    private final BufferArena arena;
    private final float[] vertices;
    private final int strideBytes;
    private final int[] indices;

    // These are null while the mesh is evicted.
    private @Nullable VertexAllocation allocation;
    private IndexPages.@Nullable IndexRange indexRange;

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
        return requireResident(allocation);
    }

    public BufferHandle indexBuffer() {
        return requireResident(indexRange).buffer;
    }

    public int firstIndex() {
        return requireResident(indexRange).firstIndex;
    }

    @Override
    protected void load() throws OutOfDeviceMemoryException {
        VertexAllocation added = arena.add(label(), vertices, strideBytes);
        try {
            indexRange = arena.indices.add(indices);
        } catch (OutOfDeviceMemoryException e) {
            arena.free(added, /* lastUseFence= */ 0);
            throw e;
        }
        allocation = added;
    }

    @Override
    protected void unload(long lastUseFence) {
        arena.free(vertices(), lastUseFence);
        arena.indices.free(requireResident(indexRange), lastUseFence);
        allocation = null;
        indexRange = null;
    }

    private <T> T requireResident(@Nullable T storage) {
        if (storage == null) {
            throw new IllegalStateException("not resident: label=" + label());
        }
        return storage;
    }
}
