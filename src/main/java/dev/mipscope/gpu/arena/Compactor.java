package dev.mipscope.gpu.arena;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import org.jspecify.annotations.Nullable;

/**
 * Defragments a block in one sweep from bottom to top, a few meshes per frame.
 *
 * <p>A gap moves upwards. It absorbs each hole that it meets, and swaps places with each mesh, which the GPU copies
 * down. The copies are queued behind the draws that read the old ranges, so they may overwrite those at once. The CPU
 * may not, so the gap stays allocated until its fence has passed. A mesh larger than the gap would overlap itself, so
 * it goes through a scratch buffer. A mesh larger than the per-frame cap is not moved.
 */
final class Compactor {
    private final Gpu gpu;
    private final CommandList commands = new CommandList("arena compaction");
    private @Nullable BufferHandle scratch;
    private int scratchBytes;
    private boolean sweeping;

    /** The offset in the block that the sweep has reached. */
    private int cursorBytes;

    private long lastMoveFence;
    private long moves;
    private long movedBytes;

    Compactor(Gpu gpu) {
        this.gpu = gpu;
    }

    void start() {
        sweeping = true;
        cursorBytes = 0;
    }

    void stop() {
        sweeping = false;
        retireScratch();
    }

    /** Returns whether a sweep is under way, or the space that it made still waits for a fence. */
    boolean isBusy() {
        return sweeping || !gpu.timeline().hasPassed(lastMoveFence);
    }

    long moves() {
        return moves;
    }

    long movedBytes() {
        return movedBytes;
    }

    /** Advances the sweep by one frame, and returns the bytes that it moved. */
    int step(ArenaBlock block, int capBytes) {
        int roomBytes = capBytes;
        ArenaBlock.Range gap = null;
        ArenaBlock.Range next = sweeping ? block.firstRangeFrom(cursorBytes) : null;
        for (; next != null; next = block.firstRangeFrom(cursorBytes)) {
            ArenaBlock.Range hole = block.allocateHoleBelow(next);
            gap = hole == null ? gap : block.join(gap, hole);
            VertexAllocation mesh = next.mesh;
            if (mesh != null && gap != null && mesh.sizeBytes() > roomBytes && mesh.sizeBytes() <= capBytes) {
                // The mesh fits in a whole frame's cap but not in what is left of this one, so the next frame resumes
                // here.
                cursorBytes = gap.offsetBytes;
                break;
            }
            cursorBytes = next.endBytes();
            if (mesh == null) {
                gap = block.join(gap, next);
            } else if (gap != null && mesh.sizeBytes() <= roomBytes && copyDown(block, mesh, gap)) {
                block.swap(gap, next);
                roomBytes -= mesh.sizeBytes();
            } else {
                retire(block, gap);
                gap = null;
            }
        }
        retire(block, gap);
        gpu.submit(commands);
        if (next == null) {
            stop();
        }
        return capBytes - roomBytes;
    }

    /** Copies a mesh from its ordinary buffer to a range of the block, and retires that buffer. */
    void moveIntoBlock(ArenaBlock block, VertexAllocation mesh, ArenaBlock.Range range) {
        BufferHandle own = mesh.buffer;
        commands.copyIntoReadable(own, 0, block.buffer, range.offsetBytes, mesh.sizeBytes());
        gpu.submit(commands);
        gpu.destroyBehindFence(own);
        mesh.moveTo(block.buffer, range);
        recordMove(mesh);
    }

    /** Records the copy of a mesh to the start of the gap. Returns false if the device refused a scratch buffer. */
    private boolean copyDown(ArenaBlock block, VertexAllocation mesh, ArenaBlock.Range gap) {
        int sizeBytes = mesh.sizeBytes();
        if (sizeBytes <= gap.sizeBytes) {
            commands.copyIntoReadable(block.buffer, mesh.offsetBytes(), block.buffer, gap.offsetBytes, sizeBytes);
        } else {
            try {
                BufferHandle via = scratch(sizeBytes);
                commands.copyIntoReadable(block.buffer, mesh.offsetBytes(), via, 0, sizeBytes);
                commands.copyIntoReadable(via, 0, block.buffer, gap.offsetBytes, sizeBytes);
            } catch (OutOfDeviceMemoryException e) {
                return false;
            }
        }
        recordMove(mesh);
        return true;
    }

    private void recordMove(VertexAllocation mesh) {
        mesh.copyFence = gpu.timeline().currentFence();
        lastMoveFence = mesh.copyFence;
        moves++;
        movedBytes += mesh.sizeBytes();
    }

    private void retire(ArenaBlock block, ArenaBlock.@Nullable Range gap) {
        if (gap != null) {
            lastMoveFence = gpu.timeline().currentFence();
            block.retire(gap, lastMoveFence);
        }
    }

    /** The scratch buffer is MANAGED because allocating a DEFAULT one could evict the meshes that are being moved. */
    private BufferHandle scratch(int sizeBytes) throws OutOfDeviceMemoryException {
        if (scratch != null && scratchBytes >= sizeBytes) {
            return scratch;
        }
        retireScratch();
        scratchBytes = Math.max(sizeBytes, Integer.highestOneBit(sizeBytes) << 1);
        scratch = gpu.device()
                .createBuffer(BufferDesc.managed("arena compaction", scratchBytes, BufferDesc.Placement.DEVICE_LOCAL));
        return scratch;
    }

    private void retireScratch() {
        if (scratch != null) {
            gpu.destroyBehindFence(scratch);
            scratch = null;
        }
    }
}
