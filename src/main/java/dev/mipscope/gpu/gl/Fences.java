package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.gpu.device.FenceQueue;

/** Presents OpenGL sync objects as one increasing fence value. */
final class Fences implements AutoCloseable {
    private static final long WAIT_NANOS = 1_000_000_000;

    /** The sync objects of the fences after {@link #completed}. */
    private final FenceQueue pending = new FenceQueue();

    private long completed;

    long signal() {
        pending.add(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
        // A fence that is only polled never passes while it sits in the driver's queue.
        glFlush();
        return completed + pending.size();
    }

    /** Returns the value that the next {@link #signal} will give. */
    long next() {
        return completed + pending.size() + 1;
    }

    long poll() {
        while (pending.size() > 0 && oldestPassesWithin(0)) {
            dropOldest();
        }
        return completed;
    }

    void await(long value) {
        if (value > completed + pending.size()) {
            throw new IllegalArgumentException(
                    "never signalled: value=" + value + " latest=" + (completed + pending.size()));
        }
        while (completed < value) {
            if (oldestPassesWithin(WAIT_NANOS)) {
                dropOldest();
            }
        }
    }

    @Override
    public void close() {
        while (pending.size() > 0) {
            dropOldest();
        }
    }

    /** A lost context creates no sync object. That case and a failed wait both count as passed, so nothing hangs. */
    private boolean oldestPassesWithin(long nanos) {
        return pending.oldest() == 0 || glClientWaitSync(pending.oldest(), 0, nanos) != GL_TIMEOUT_EXPIRED;
    }

    private void dropOldest() {
        if (pending.oldest() != 0) {
            glDeleteSync(pending.oldest());
        }
        pending.removeOldest();
        completed++;
    }
}
