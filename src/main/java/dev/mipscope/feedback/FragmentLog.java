package dev.mipscope.feedback;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.gl.HostContext;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.ResourceState;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The buffer that {@code host.glsl} appends fragments to during one frame, and the readback buffer that brings it to
 * the CPU.
 */
final class FragmentLog implements AutoCloseable {
    /** The header holds the words used, the capacity in words, the side of a tile, and one unused word. */
    private static final int HEADER_WORDS = 4;

    private enum State {
        IDLE,
        LOGGING,
        COPYING
    }

    private final Gpu gpu;
    private final HostContext context;
    private final CommandList commands = new CommandList("measured fragments");
    private final int capacityWords;
    private final int sizeBytes;
    private final BufferHandle written;
    private final BufferHandle readback;
    private State state = State.IDLE;
    private long copyFence;

    FragmentLog(Gpu gpu, HostContext context, int capacityWords) throws OutOfDeviceMemoryException {
        this.gpu = gpu;
        this.context = context;
        this.capacityWords = capacityWords;
        sizeBytes = (HEADER_WORDS + capacityWords) * Integer.BYTES;
        written = create(BufferDesc.Placement.DEVICE_LOCAL);
        try {
            readback = create(BufferDesc.Placement.READBACK);
        } catch (OutOfDeviceMemoryException e) {
            gpu.device().destroy(written);
            throw e;
        }
        switchOff();
    }

    /** Returns how many words the frame tried to log, whether or not they fitted. */
    static long usedWords(IntBuffer log) {
        return Integer.toUnsignedLong(log.get(0));
    }

    static IntBuffer records(IntBuffer log) {
        return log.slice(HEADER_WORDS, log.get(0));
    }

    int glName() {
        return context.name(written);
    }

    boolean isIdle() {
        return state == State.IDLE;
    }

    boolean isLogging() {
        return state == State.LOGGING;
    }

    /** Starts logging the centre pixel of each square tile with this side, until the next poll. */
    void start(int tileSide) {
        context.setHeader(written, 0, capacityWords, tileSide, 0);
        state = State.LOGGING;
    }

    /** Ends a frame's logging. Once the GPU has copied the log out, returns it; it is valid until the next start. */
    @Nullable
    IntBuffer poll() {
        if (state == State.LOGGING) {
            context.bufferUpdateBarrier();
            commands.transition(readback, ResourceState.COPY_DEST);
            commands.copyBuffer(written, 0, readback, 0, sizeBytes);
            commands.transition(readback, ResourceState.GENERIC_READ);
            gpu.submit(commands);
            switchOff();
            copyFence = gpu.timeline().currentFence();
            state = State.COPYING;
        } else if (state == State.COPYING && gpu.timeline().hasPassed(copyFence)) {
            state = State.IDLE;
            return gpu.device().mapped(readback).clear().asIntBuffer();
        }
        return null;
    }

    @Override
    public void close() {
        gpu.destroyBehindFence(written);
        gpu.destroyBehindFence(readback);
    }

    private void switchOff() {
        // A capacity of 0 tells the shader to log nothing.
        context.setHeader(written, 0, 0, 1, 0);
    }

    private BufferHandle create(BufferDesc.Placement placement) throws OutOfDeviceMemoryException {
        return gpu.device().createBuffer(BufferDesc.dynamic("measured fragments", sizeBytes, placement));
    }
}
