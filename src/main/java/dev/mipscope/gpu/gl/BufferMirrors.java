package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.gpu.gl.driver.BindPoint;
import dev.mipscope.gpu.resource.BufferDesc;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.system.MemoryUtil;

/**
 * Stands in for persistent mapping. A buffer's <em>mirror</em> is a copy of it in the process's own memory. This class
 * sends what the CPU wrote in a mirror to the buffer, and fetches what the GPU copied into a readback buffer once the
 * copy's fence has passed, so neither direction waits for the GPU.
 */
final class BufferMirrors {
    /**
     * The flags for mapping a range. Mapping need not wait, because writers avoid whatever the GPU may still use, as
     * they must with a persistent mapping.
     */
    private static final int WITHOUT_WAITING =
            GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT;

    private static final class Written {
        GlBuffer buffer;
        int offsetBytes;
        int sizeBytes;

        Written(GlBuffer buffer) {
            this.buffer = buffer;
        }
    }

    private record Copied(GlBuffer buffer, int offsetBytes, int sizeBytes, long fence) {}

    /** Only the first {@link #writtenCount} are pending. The others are reused, so that a frame makes no garbage. */
    private final List<Written> written = new ArrayList<>();

    private final ArrayDeque<Copied> copied = new ArrayDeque<>();
    private final Fences fences;
    private int writtenCount;

    BufferMirrors(Fences fences) {
        this.fences = fences;
    }

    void markWritten(GlBuffer buffer, int offsetBytes, int sizeBytes) {
        if (!buffer.isMirrored() || sizeBytes == 0) {
            return;
        }
        Written last = writtenCount == 0 ? null : written.get(writtenCount - 1);
        if (last != null && last.buffer.name() == buffer.name() && last.offsetBytes + last.sizeBytes == offsetBytes) {
            last.sizeBytes += sizeBytes;
            return;
        }
        if (writtenCount == written.size()) {
            written.add(new Written(buffer));
        }
        Written range = written.get(writtenCount++);
        range.buffer = buffer;
        range.offsetBytes = offsetBytes;
        range.sizeBytes = sizeBytes;
    }

    void sendWritten() {
        for (int i = 0; i < writtenCount; i++) {
            Written range = written.get(i);
            int previous = BindPoint.COPY_WRITE.bind(range.buffer.name());
            long source = range.buffer.mirrorAddress() + range.offsetBytes;
            long mapping = nglMapBufferRange(GL_COPY_WRITE_BUFFER, range.offsetBytes, range.sizeBytes, WITHOUT_WAITING);
            // Mapping fails on a lost context, whose buffers will be filled again anyway.
            if (mapping != MemoryUtil.NULL) {
                MemoryUtil.memCopy(source, mapping, range.sizeBytes);
                glUnmapBuffer(GL_COPY_WRITE_BUFFER);
            }
            BindPoint.COPY_WRITE.restore(previous);
        }
        writtenCount = 0;
    }

    /** Notes that a command which has just been issued fills a range of a buffer. */
    void markCopied(GlBuffer buffer, int offsetBytes, int sizeBytes) {
        if (buffer.isMirrored() && buffer.desc().placement() == BufferDesc.Placement.READBACK) {
            copied.add(new Copied(buffer, offsetBytes, sizeBytes, fences.next()));
        }
    }

    void fetchCopied(long passedFence) {
        while (!copied.isEmpty() && copied.element().fence() <= passedFence) {
            Copied range = copied.remove();
            int previous = BindPoint.COPY_READ.bind(range.buffer().name());
            long destination = range.buffer().mirrorAddress() + range.offsetBytes();
            nglGetBufferSubData(GL_COPY_READ_BUFFER, range.offsetBytes(), range.sizeBytes(), destination);
            BindPoint.COPY_READ.restore(previous);
        }
    }

    /** Drops what is pending for a buffer. Call it before the buffer is deleted. */
    void forget(GlBuffer buffer) {
        sendWritten();
        copied.removeIf(range -> range.buffer().name() == buffer.name());
    }
}
