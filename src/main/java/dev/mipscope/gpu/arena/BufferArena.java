package dev.mipscope.gpu.arena;

import dev.mipscope.gpu.DeviceResetListener;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferDesc.Placement;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.ValidationRule;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Suballocates meshes' vertices from one large buffer, the block, which is written sequentially and never read. A mesh
 * that does not fit gets an ordinary buffer, and moves into the block when there is room. Owned by the device's thread.
 */
public final class BufferArena implements DeviceResetListener, AutoCloseable {
    /** Holes that total less than this fraction of the block are not worth compacting, however little else is free. */
    private static final double MIN_FRACTION_TO_COMPACT = 1.0 / 64;

    final Gpu gpu;
    final IndexPages indices;
    private final VertexWriter writer;
    private final Compactor compactor;
    private final Set<VertexAllocation> meshes = new LinkedHashSet<>();
    private ArenaSettings settings;

    /** The block is null until the arena is opened, and if its size is 0 or the device refused it. */
    private @Nullable ArenaBlock block;

    private boolean opened;

    // These hold ArenaBlock.releases() as of the last compaction and the last scan of overflowed meshes. Neither needs
    // repeating until another range is freed.
    private long releasesAtCompaction;
    private long releasesAtOverflowScan;

    /** Makes an arena that takes no memory until it is opened, or gets its first mesh. */
    public BufferArena(Gpu gpu, ArenaSettings settings) {
        this.gpu = gpu;
        this.settings = settings;
        this.indices = new IndexPages(gpu);
        this.writer = new VertexWriter(gpu);
        this.compactor = new Compactor(gpu);
        gpu.addResetListener(this);
    }

    /** Allocates the block, and its staging ring if it needs one. Returns false if the arena was open already. */
    public boolean open() {
        if (opened) {
            return false;
        }
        opened = true;
        block = createBlock(settings);
        closeUnusedRing();
        return true;
    }

    /** Writes vertices to the GPU. The arena keeps the array, which must not change afterwards. */
    public VertexAllocation add(String label, float[] vertices, int strideBytes) throws OutOfDeviceMemoryException {
        long sizeBytes = (long) vertices.length * Float.BYTES;
        if (strideBytes < 1 || strideBytes % Float.BYTES != 0 || sizeBytes == 0 || sizeBytes % strideBytes != 0) {
            throw ValidationRule.VERTEX_FORMAT.broken(label, "sizeBytes=" + sizeBytes + " strideBytes=" + strideBytes);
        }
        if (sizeBytes > Integer.MAX_VALUE) {
            throw new OutOfDeviceMemoryException(label, sizeBytes);
        }
        open();
        VertexAllocation mesh = place(block, label, vertices, strideBytes);
        meshes.add(mesh);
        write(mesh);
        return mesh;
    }

    /** Announces the index count of the coming meshes, so that they share a buffer and their draws can be batched. */
    public void expectIndices(long indexCount) {
        indices.expect(indexCount);
    }

    /** Frees a mesh. Its range is reused only after the GPU has finished the frames that may draw from it. */
    public void free(VertexAllocation mesh) {
        free(mesh, gpu.timeline().currentFence());
    }

    /**
     * Applies new settings, moving every mesh if they need another block. If the device refuses, the old block stays.
     */
    public void configure(ArenaSettings wanted) throws OutOfDeviceMemoryException {
        if (opened && !wanted.asksForSameBlock(settings)) {
            try {
                moveAllTo(createBlock(wanted));
            } finally {
                closeUnusedRing();
            }
        }
        settings = wanted;
        // No count is negative, so the next update looks again for meshes to move into the block.
        releasesAtOverflowScan = -1;
    }

    /** Does a frame's share of compaction. Call it between frames. */
    public void update() {
        ArenaBlock current = block;
        if (current == null) {
            return;
        }
        if (compactor.isBusy()) {
            releasesAtCompaction = current.releases();
        } else if (releasesAtCompaction != current.releases() && isFragmented(current)) {
            compactor.start();
        }
        int roomBytes = settings.defragBytesPerFrame() - compactor.step(current, settings.defragBytesPerFrame());
        if (releasesAtOverflowScan != current.releases() && moveOverflowIntoBlock(current, roomBytes)) {
            releasesAtOverflowScan = current.releases();
        }
    }

    /** Starts compacting the block, which the next updates carry on. */
    public void defragment() {
        if (block != null) {
            compactor.start();
        }
    }

    /** Returns whether compaction is under way, or the space that it made is not free yet. */
    public boolean isCompacting() {
        return compactor.isBusy() || (block != null && releasesAtOverflowScan != block.releases());
    }

    /** Returns how many times the GPU has moved a mesh. */
    public long moves() {
        return compactor.moves();
    }

    /** Returns the block's allocated ranges, lowest first. */
    public List<ArenaRange> ranges() {
        return block == null ? List.of() : block.ranges();
    }

    public ArenaStats stats() {

        List<VertexAllocation> overflow =
                meshes.stream().filter(mesh -> !mesh.isInArena()).toList();
        return new ArenaStats(
                mode(),
                settings.sizeBytes(),
                block == null ? 0 : block.capacityBytes(),
                rangeBytes(true),
                rangeBytes(false),
                block == null ? 0 : block.largestFreeBytes(),
                meshes.size() - overflow.size(),
                overflow.stream().mapToLong(VertexAllocation::sizeBytes).sum(),
                overflow.size(),
                indices.usedBytes(),
                writer.writtenBytes(),
                compactor.movedBytes(),
                writer.stalls());
    }

    @Override
    public void beforeReset() {
        writer.closeRing();
    }

    @Override
    public void afterReset() throws OutOfDeviceMemoryException {
        if (mode() == ArenaStats.Mode.DEVICE_LOCAL) {
            writer.openRing();
        }
        meshes.forEach(this::write);
        indices.rewrite();
    }

    @Override
    public void close() {
        List.copyOf(meshes).forEach(this::free);
        compactor.stop();
        writer.closeRing();
        if (block != null) {
            block.destroyBehindFence();
            block = null;
        }
        gpu.removeResetListener(this);
    }

    void free(VertexAllocation mesh, long lastUseFence) {
        if (!meshes.remove(mesh)) {
            throw new IllegalArgumentException("not in this arena: label=" + mesh.label);
        }
        retire(block, mesh, Math.max(lastUseFence, mesh.copyFence));
    }

    private @Nullable ArenaBlock createBlock(ArenaSettings wanted) {
        Placement placement = wanted.placement();
        if (placement == Placement.DEVICE_LOCAL && wanted.sizeBytes() > 0) {
            try {
                writer.openRing();
            } catch (OutOfDeviceMemoryException e) {
                placement = Placement.HOST_VISIBLE;
            }
        }
        return ArenaBlock.create(gpu, wanted.sizeBytes(), placement);
    }

    /** Moves every mesh to a new block. All room is found first, so that a refusal leaves the old block as it was. */
    private void moveAllTo(@Nullable ArenaBlock next) throws OutOfDeviceMemoryException {
        List<VertexAllocation> places = new ArrayList<>();
        try {
            for (VertexAllocation mesh : meshes) {
                places.add(place(next, mesh.label, mesh.vertices, mesh.strideBytes));
            }
        } catch (OutOfDeviceMemoryException e) {
            // The GPU never used these places, so the fence of their last use is 0.
            places.forEach(place -> retire(next, place, 0));
            if (next != null) {
                next.destroyBehindFence();
            }
            throw e;
        }
        compactor.stop();
        ArenaBlock old = block;
        block = next;
        int i = 0;
        for (VertexAllocation mesh : meshes) {
            retire(old, mesh, gpu.timeline().currentFence());
            VertexAllocation place = places.get(i++);
            mesh.moveTo(place.buffer, place.range);
            write(mesh);
        }
        if (old != null) {
            old.destroyBehindFence();
        }
    }

    /** Finds room for vertices in a block, or else creates an ordinary buffer for them. It writes nothing. */
    private VertexAllocation place(@Nullable ArenaBlock into, String label, float[] vertices, int strideBytes)
            throws OutOfDeviceMemoryException {
        int sizeBytes = vertices.length * Float.BYTES;
        ArenaBlock.Range range = into == null ? null : into.allocate(sizeBytes);
        if (into == null || range == null) {
            BufferHandle own = gpu.device().createBuffer(BufferDesc.managed(label, sizeBytes, Placement.HOST_VISIBLE));
            return new VertexAllocation(label, vertices, strideBytes, own, null);
        }
        return new VertexAllocation(label, vertices, strideBytes, into.buffer, range);
    }

    private void write(VertexAllocation mesh) {
        writer.write(mesh, mesh.isInArena() && mode() == ArenaStats.Mode.DEVICE_LOCAL);
    }

    private void retire(@Nullable ArenaBlock owner, VertexAllocation mesh, long lastUseFence) {
        BufferHandle buffer = mesh.buffer;
        if (owner == null || mesh.range == null) {
            gpu.timeline().retire(lastUseFence, () -> gpu.device().destroy(buffer));
        } else {
            owner.retire(mesh.range, lastUseFence);
        }
    }

    private boolean isFragmented(ArenaBlock current) {
        int scatteredBytes = current.freeBytes() - current.largestFreeBytes();
        return scatteredBytes > settings.defragThreshold() * current.freeBytes()
                && scatteredBytes >= MIN_FRACTION_TO_COMPACT * current.capacityBytes();
    }

    /**
     * Moves meshes from ordinary buffers into the block, where there is room. Returns false if {@code capBytes} stopped
     * it early.
     */
    private boolean moveOverflowIntoBlock(ArenaBlock current, int capBytes) {
        int roomBytes = capBytes;
        for (VertexAllocation mesh : meshes) {
            if (mesh.isInArena() || mesh.sizeBytes() > Math.min(settings.defragBytesPerFrame(), current.freeBytes())) {
                continue;
            }
            if (mesh.sizeBytes() > roomBytes) {
                return false;
            }
            ArenaBlock.Range range = current.allocate(mesh.sizeBytes());
            if (range != null) {
                compactor.moveIntoBlock(current, mesh, range);
                roomBytes -= mesh.sizeBytes();
            }
        }
        return true;
    }

    private long rangeBytes(boolean holdingMeshes) {
        return ranges().stream()
                .filter(range -> range.holdsMesh() == holdingMeshes)
                .mapToLong(ArenaRange::sizeBytes)
                .sum();
    }

    private void closeUnusedRing() {
        if (mode() != ArenaStats.Mode.DEVICE_LOCAL) {
            writer.closeRing();
        }
    }

    private ArenaStats.Mode mode() {
        if (block == null) {
            return opened ? ArenaStats.Mode.BUFFERS : ArenaStats.Mode.UNUSED;
        }
        return switch (block.placement) {
            case DEVICE_LOCAL -> ArenaStats.Mode.DEVICE_LOCAL;
            case HOST_VISIBLE -> ArenaStats.Mode.HOST_VISIBLE;
            case SYSTEM, READBACK -> ArenaStats.Mode.SYSTEM_MEMORY;
        };
    }
}
