package dev.mipscope.gpu.arena;

import dev.mipscope.base.Units;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.memory.RingAllocator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Uploads vertices, either straight into mapped memory or through a staging ring into device-local memory. */
final class VertexWriter {
    private static final int RING_BYTES = 4 * Units.MB;

    /** A large mesh is staged in slices of a quarter of the ring. */
    private static final int SLICE_FLOATS = RING_BYTES / 4 / Float.BYTES;

    private final Gpu gpu;
    private final CommandList commands = new CommandList("arena upload");
    private @Nullable BufferHandle staging;
    private RingAllocator ring = new RingAllocator(RING_BYTES);
    private long writtenBytes;
    private long stalls;

    VertexWriter(Gpu gpu) {
        this.gpu = gpu;
    }

    long writtenBytes() {
        return writtenBytes;
    }

    long stalls() {
        return stalls;
    }

    /** Creates the staging ring if there is none. Device-local memory cannot be written without it. */
    void openRing() throws OutOfDeviceMemoryException {
        if (staging == null) {
            staging = gpu.device()
                    .createBuffer(BufferDesc.dynamic("arena staging ring", RING_BYTES, BufferDesc.Placement.SYSTEM));
            ring = new RingAllocator(RING_BYTES);
        }
    }

    void closeRing() {
        if (staging != null) {
            gpu.destroyBehindFence(staging);
            staging = null;
        }
    }

    void write(VertexAllocation mesh, boolean deviceLocal) {
        if (deviceLocal) {
            stage(mesh, Objects.requireNonNull(staging));
        } else {
            gpu.write(mesh.buffer, mesh.offsetBytes(), mesh.sizeBytes()).put(mesh.vertices, 0, mesh.vertices.length);
        }
        writtenBytes += mesh.sizeBytes();
    }

    private void stage(VertexAllocation mesh, BufferHandle source) {
        for (int done = 0; done < mesh.vertices.length; done += SLICE_FLOATS) {
            int count = Math.min(SLICE_FLOATS, mesh.vertices.length - done);
            int sizeBytes = count * Float.BYTES;
            int stagedAt = reserve(sizeBytes);
            gpu.write(source, stagedAt, sizeBytes).put(mesh.vertices, done, count);
            commands.copyIntoReadable(
                    source, stagedAt, mesh.buffer, mesh.offsetBytes() + done * Float.BYTES, sizeBytes);
            gpu.submit(commands);
        }
        mesh.copyFence = gpu.timeline().currentFence();
    }

    /** Returns the offset of room in the ring, after waiting for the GPU if the ring is full. */
    private int reserve(int sizeBytes) {
        RingAllocator from = ring;
        RingAllocator.Range range = from.allocate(sizeBytes);
        if (range != null) {
            gpu.timeline().retire(() -> from.release(range));
            return range.offset();
        }
        // With the GPU idle the whole ring is free, whatever the fences say.
        stalls++;
        gpu.timeline().stall();
        ring = new RingAllocator(RING_BYTES);
        return reserve(sizeBytes);
    }
}
