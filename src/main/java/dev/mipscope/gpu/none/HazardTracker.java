package dev.mipscope.gpu.none;

import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.Handle;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/** Detects when the CPU overwrites or destroys something that a queued command of the simulated GPU still needs. */
final class HazardTracker {
    /** Bytes that a queued command needs, with their checksum as of its submission. */
    private static final class Range {
        final long fence;
        final String command;
        final BufferHandle buffer;
        final int offsetBytes;
        final ByteBuffer bytes;
        long checksum;

        Range(long fence, String command, BufferHandle buffer, int offsetBytes, ByteBuffer bytes) {
            this.fence = fence;
            this.command = command;
            this.buffer = buffer;
            this.offsetBytes = offsetBytes;
            this.bytes = bytes;
            this.checksum = checksumOf(bytes);
        }

        void verify() {
            if (checksum != checksumOf(bytes)) {
                throw new IllegalStateException("overwritten while a queued command needed it: command=" + command
                        + " buffer=" + buffer + " offsetBytes=" + offsetBytes + " fence=" + fence);
            }
        }
    }

    private final boolean watching;
    private final ArrayDeque<Range> ranges = new ArrayDeque<>();
    private final Map<Handle, Long> inUseUntil = new HashMap<>();
    private long fence;

    /** A tracker that is not {@code watching} records nothing, which suits a GPU that does not lag. */
    HazardTracker(boolean watching) {
        this.watching = watching;
    }

    boolean isWatching() {
        return watching;
    }

    /** Sets the fence that follows the commands that are marked from now on. */
    void setFence(long next) {
        fence = next;
    }

    void markInUse(Handle resource) {
        if (watching) {
            inUseUntil.put(resource, fence);
        }
    }

    void markInUse(String command, BufferHandle buffer, ByteBuffer memory, int offsetBytes, int sizeBytes) {
        if (watching) {
            markInUse(buffer);
            ByteBuffer bytes = memory.duplicate().clear().slice(offsetBytes, sizeBytes);
            ranges.add(new Range(fence, command, buffer, offsetBytes, bytes));
        }
    }

    /**
     * Runs a GPU write. It is ordered after the queued commands, so unlike a CPU write it may change what they read.
     */
    void writeInOrder(BufferHandle buffer, int offsetBytes, int sizeBytes, Runnable write) {
        List<Range> touched = ranges.stream()
                .filter(range -> range.buffer.equals(buffer)
                        && range.offsetBytes < offsetBytes + sizeBytes
                        && offsetBytes < range.offsetBytes + range.bytes.capacity())
                .toList();
        touched.forEach(Range::verify);
        write.run();
        touched.forEach(range -> range.checksum = checksumOf(range.bytes));
    }

    /** Checks and forgets what the commands up to a fence needed. */
    void finishUpTo(long completed) {
        while (!ranges.isEmpty() && ranges.element().fence <= completed) {
            ranges.remove().verify();
        }
        if (!inUseUntil.isEmpty()) {
            inUseUntil.values().removeIf(until -> until <= completed);
        }
    }

    void requireNotInUse(Handle resource) {
        if (inUseUntil.containsKey(resource)) {
            throw new IllegalStateException("destroyed while a queued command needed it: resource=" + resource);
        }
    }

    private static long checksumOf(ByteBuffer bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes.rewind());
        return crc.getValue();
    }
}
