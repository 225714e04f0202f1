package dev.mipscope.gpu;

import dev.mipscope.gpu.command.SequentialWriter;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.ValidationRule;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;

/**
 * A write-only GPU buffer for data that changes every frame. To lock a range is to get it for writing. Locking never
 * waits for the GPU, because the buffer has several pages of storage. The two kinds of lock are named as in Direct3D.
 * NOOVERWRITE continues the current page, after everything that queued draws read. DISCARD switches to an idle page or
 * a new one, and queued draws still see the old content. A device reset loses the content. Owned by the device's
 * thread.
 */
public final class DynamicBuffer implements DeviceResetListener, AutoCloseable {

    private static final class Page {
        final BufferHandle buffer;
        final ByteBuffer bytes;
        final SequentialWriter writer;

        /** The fence of the frame that last locked the page. */
        long lockFence;

        Page(BufferHandle buffer, ByteBuffer bytes) {
            this.buffer = buffer;
            this.bytes = bytes;
            this.writer = new SequentialWriter(bytes, 0, 0);
        }
    }

    private final Gpu gpu;
    private final String label;
    private final int pageBytes;

    /** The pages, oldest first. The last is the current one. */
    private final ArrayDeque<Page> pages = new ArrayDeque<>();

    private int offsetBytes;

    /** The end of what has been locked in the current page. */
    private int endBytes;

    /** Creates a buffer of {@code pageBytes}. A DISCARD that asks for more gets a larger page. */
    public DynamicBuffer(Gpu gpu, String label, int pageBytes) {
        this.gpu = gpu;
        this.label = label;
        this.pageBytes = pageBytes;
        gpu.addResetListener(this);
    }

    /**
     * Locks the next free range with NOOVERWRITE or, when the buffer is full, its start with DISCARD. Fill the range,
     * and note {@link #buffer} and {@link #offsetBytes} for the draw, before appending again.
     */
    public SequentialWriter append(int sizeBytes) throws OutOfDeviceMemoryException {
        appendAligned(sizeBytes, Float.BYTES);
        return writer(sizeBytes);
    }

    /** Returns the page that holds the range that was locked last. */
    public BufferHandle buffer() {
        return pages.getLast().buffer;
    }

    public int offsetBytes() {
        return offsetBytes;
    }

    @Override
    public void beforeReset() {
        for (Page page : pages) {
            gpu.destroyBehindFence(page.buffer);
        }
        pages.clear();
        endBytes = 0;
    }

    @Override
    public void close() {
        beforeReset();
        gpu.removeResetListener(this);
    }

    /** Returns a writer for the range that was locked last. */
    SequentialWriter writer(int sizeBytes) {
        return pages.getLast().writer.open(offsetBytes, sizeBytes);
    }

    /** Locks the next aligned range as {@link #append} does, and returns the mapping of its whole page. */
    ByteBuffer appendAligned(int sizeBytes, int alignmentBytes) throws OutOfDeviceMemoryException {
        int atBytes = (endBytes + alignmentBytes - 1) / alignmentBytes * alignmentBytes;
        boolean fits = !pages.isEmpty()
                && (long) atBytes + sizeBytes <= pages.getLast().bytes.capacity();
        if (!fits) {
            // If no other page can be allocated, the rest of the current page must stay off limits.
            endBytes = Integer.MAX_VALUE / 2;
            pages.addLast(idlePage(sizeBytes));
            atBytes = 0;
        }
        if (fits) {
            gpu.noOverwriteLocks++;
        } else {
            gpu.discardLocks++;
        }
        Page page = pages.getLast();
        ValidationRule.checkRange(label, atBytes, sizeBytes, page.bytes.capacity());
        // The padding is marked too, so that a device can send a frame's ranges as one.
        int firstBytes = fits ? endBytes : 0;
        gpu.device().markWritten(page.buffer, firstBytes, atBytes + sizeBytes - firstBytes);
        page.lockFence = gpu.timeline().currentFence();
        offsetBytes = atBytes;
        endBytes = atBytes + sizeBytes;
        return page.bytes;
    }

    private Page idlePage(int sizeBytes) throws OutOfDeviceMemoryException {
        while (!pages.isEmpty() && isIdle(pages.getFirst())) {
            Page oldest = pages.removeFirst();
            if (oldest.bytes.capacity() >= sizeBytes) {
                return oldest;
            }
            gpu.device().destroy(oldest.buffer);
        }
        BufferDesc desc = BufferDesc.dynamic(label, Math.max(pageBytes, sizeBytes), BufferDesc.Placement.HOST_VISIBLE);
        BufferHandle buffer = gpu.device().createBuffer(desc);
        return new Page(buffer, gpu.device().mapped(buffer));
    }

    private boolean isIdle(Page page) {
        long lastUseFence = gpu.resourceTable().get(page.buffer).lastUseFence();
        return gpu.timeline().hasPassed(Math.max(page.lockFence, lastUseFence));
    }
}
