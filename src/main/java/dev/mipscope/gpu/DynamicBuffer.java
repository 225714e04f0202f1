package dev.mipscope.gpu;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;

/**
 * A write-only DEFAULT buffer for data that changes every frame. Locking never waits for the GPU: the buffer has
 * several pages of storage, and a DISCARD switches to an idle page or a new one. A device reset loses the content.
 * Owned by the device's thread.
 */
public final class DynamicBuffer implements DeviceOwner, AutoCloseable {
    /** What the caller promises about a lock. */
    public enum Lock {
        /** The caller needs none of the old content. Queued draws still see that content. */
        DISCARD,
        /** The caller writes nothing that a queued draw reads. */
        NOOVERWRITE
    }

    private static final class Page {
        final BufferHandle buffer;
        final ByteBuffer bytes;
        final SequentialWriter writer;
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
        gpu.addOwner(this);
    }

    /** Opens a range for writing. Fill it, and note {@link #buffer} for the draw, before locking again. */
    public SequentialWriter lock(int atBytes, int sizeBytes, Lock lock) throws OutOfDeviceMemoryException {
        lockPage(atBytes, sizeBytes, lock);
        return latest(sizeBytes);
    }

    /** Locks the next free range with NOOVERWRITE or, when the buffer is full, its start with DISCARD. */
    public SequentialWriter append(int sizeBytes) throws OutOfDeviceMemoryException {
        appendAligned(sizeBytes, Float.BYTES);
        return latest(sizeBytes);
    }

    /** Returns the page that holds the latest lock. */
    public BufferHandle buffer() {
        return pages.getLast().buffer;
    }

    /** Returns the offset of the latest lock in {@link #buffer}. */
    public int offsetBytes() {
        return offsetBytes;
    }

    @Override
    public void beforeReset() {
        for (Page page : pages) {
            gpu.timeline().retire(() -> gpu.device().destroy(page.buffer));
        }
        pages.clear();
        endBytes = 0;
    }

    @Override
    public void close() {
        beforeReset();
        gpu.removeOwner(this);
    }

    SequentialWriter latest(int sizeBytes) {
        return pages.getLast().writer.open(offsetBytes, sizeBytes);
    }

    /** Locks the next aligned range as {@link #append} does, and returns the mapping of its whole page. */
    ByteBuffer appendAligned(int sizeBytes, int alignmentBytes) throws OutOfDeviceMemoryException {
        int atBytes = (endBytes + alignmentBytes - 1) / alignmentBytes * alignmentBytes;
        boolean fits = !pages.isEmpty()
                && (long) atBytes + sizeBytes <= pages.getLast().bytes.capacity();
        return fits ? lockPage(atBytes, sizeBytes, Lock.NOOVERWRITE) : lockPage(0, sizeBytes, Lock.DISCARD);
    }

    private ByteBuffer lockPage(int atBytes, int sizeBytes, Lock lock) throws OutOfDeviceMemoryException {
        if (lock == Lock.DISCARD || pages.isEmpty()) {
            // If no other page can be allocated, the rest of the current page must stay off limits.
            endBytes = Integer.MAX_VALUE / 2;
            pages.addLast(idlePage(Math.addExact(atBytes, sizeBytes)));
            endBytes = 0;
            gpu.countLock(Lock.DISCARD);
        } else if (atBytes < endBytes && !isIdle(pages.getLast())) {
            throw Rule.NOOVERWRITE_OVERLAP.broken(label, "offset=" + atBytes + " inUseBytes=" + endBytes);
        } else {
            gpu.countLock(Lock.NOOVERWRITE);
        }
        Page page = pages.getLast();
        Rule.checkRange(label, atBytes, sizeBytes, page.bytes.capacity());
        page.lockFence = gpu.timeline().currentFence();
        offsetBytes = atBytes;
        endBytes = Math.max(endBytes, atBytes + sizeBytes);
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
        BufferHandle buffer = gpu.device()
                .createBuffer(
                        BufferDesc.dynamic(label, Math.max(pageBytes, sizeBytes), BufferDesc.Placement.HOST_VISIBLE));
        return new Page(buffer, gpu.device().mapped(buffer));
    }

    private boolean isIdle(Page page) {
        return gpu.timeline().hasPassed(Math.max(page.lockFence, gpu.ledger().get(page.buffer).lastUseFence));
    }
}
