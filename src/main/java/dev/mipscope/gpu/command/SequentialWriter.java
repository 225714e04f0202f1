package dev.mipscope.gpu.command;

import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;

/**
 * Fills a range of mapped memory from front to back. It cannot read or seek, because both are very slow in uncached,
 * write-combined memory.
 */
public final class SequentialWriter {
    private final ByteBuffer mapped;
    private final FloatBuffer floats;
    private int nextBytes;
    private int endBytes;

    /** Opens a range of a whole buffer's mapping, as {@code Device.mapped} returns it. */
    public SequentialWriter(ByteBuffer mapped, int offsetBytes, int sizeBytes) {
        this.mapped = mapped;
        this.floats = mapped.duplicate().clear().order(mapped.order()).asFloatBuffer();
        open(offsetBytes, sizeBytes);
    }

    /** Writes floats, which the GPU needs to be 4-byte aligned. */
    public SequentialWriter put(float[] values, int from, int count) {
        if (nextBytes % Float.BYTES != 0) {
            throw new IllegalStateException("floats are not aligned: offsetBytes=" + nextBytes);
        }
        int firstFloat = advance(count * Float.BYTES).position() / Float.BYTES;
        floats.put(firstFloat, values, from, count);
        return this;
    }

    public SequentialWriter put(int[] values) {
        advance(values.length * Integer.BYTES).asIntBuffer().put(values);
        return this;
    }

    public SequentialWriter put(byte[] bytes, int from, int count) {
        advance(count).put(bytes, from, count);
        return this;
    }

    /** Moves on to another range of the same mapping, so that a frame need not make a new writer. */
    public SequentialWriter open(int offsetBytes, int sizeBytes) {
        nextBytes = offsetBytes;
        endBytes = offsetBytes + sizeBytes;
        return this;
    }

    private ByteBuffer advance(int sizeBytes) {
        if (sizeBytes > endBytes - nextBytes) {
            throw new BufferOverflowException();
        }
        nextBytes += sizeBytes;
        return mapped.clear().position(nextBytes - sizeBytes);
    }
}
