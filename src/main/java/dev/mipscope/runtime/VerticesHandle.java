package dev.mipscope.runtime;

import dev.mipscope.api.ArenaVertices;
import dev.mipscope.gpu.arena.VertexAllocation;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import java.util.Objects;

/** A host's handle to vertices in the buffer arena. */
final class VerticesHandle implements ArenaVertices {
    private final Engine engine;
    private final String name;
    private final VertexAllocation allocation;
    private boolean closed;

    VerticesHandle(Engine engine, String name, float[] vertices) {
        if (vertices.length == 0) {
            throw new IllegalArgumentException("vertices=" + name + " are empty");
        }
        this.engine = engine;
        this.name = Objects.requireNonNull(name, "name");
        try {
            allocation = engine.arena().add(name, vertices.clone(), Float.BYTES);
        } catch (OutOfDeviceMemoryException e) {
            throw Embedding.outOfMemory(e);
        }
    }

    @Override
    public int glBuffer() {
        return engine.requireEmbedding().context.name(requireOpen().buffer());
    }

    @Override
    public int offsetBytes() {
        return requireOpen().offsetBytes();
    }

    @Override
    public void close() {
        if (!closed && !engine.guard.isClosed()) {
            engine.guard.checkMayFree();
            engine.arena().free(allocation);
        }
        closed = true;
    }

    private VertexAllocation requireOpen() {
        engine.guard.checkUsable();
        if (closed) {
            throw new IllegalStateException("vertices=" + name + " are closed");
        }
        return allocation;
    }
}
