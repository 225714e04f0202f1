package dev.mipscope.streaming.transfer;

import dev.mipscope.base.Units;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.Commands;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.memory.OffsetAllocator;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves slices of mip data to the GPU: I/O threads read them straight into one mapped buffer, and the frame thread
 * uploads those that have arrived. A slice's space is reused once its own fence has passed.
 *
 * <p>Transfers are read in the order of request, until a read is slow. Its transfer is then set aside: it gives back
 * the room of its queued slices, and reads one slice at a time on an extra thread until a read is quick again. A
 * stalled source therefore holds up only its own textures. On a fixed-step clock nothing is set aside, and the frame
 * waits for each slice in turn, so that a run repeats.
 */
final class StagingBuffer implements AutoCloseable {
    private static final int CAPACITY_BYTES = 32 * Units.MB;
    private static final int ALIGNMENT_BYTES = 16;
    /** How much reading time may be queued on a throttled disk. With more, urgent requests would wait on stale ones. */
    private static final double BOOKING_SECONDS = 0.25;

    /** A listener that is told on the frame thread when a transfer has been fully uploaded or a read has failed. */
    interface Receiver {
        void filled(Transfer transfer);

        void failed(Transfer transfer, String message);
    }

    private final Gpu gpu;
    private final Clock clock;
    private final OffsetAllocator space = new OffsetAllocator(CAPACITY_BYTES);
    private final IoThreads threads = new IoThreads();

    /** The slices that are being read or are waiting for upload, in the order of request. */
    private final ArrayDeque<Slice> slices = new ArrayDeque<>();

    /** The members of {@link #slices} whose slow reads no longer hold up the others. */
    private final List<Slice> slowSlices = new ArrayList<>();

    /** The transfers whose remaining slices wait for room, in their order. */
    private final ArrayDeque<Transfer> backlog = new ArrayDeque<>();

    /** The transfers that are set aside, and have slices left to read. */
    private final List<Transfer> slowTransfers = new ArrayList<>();

    private @Nullable BufferHandle buffer;
    private boolean wasOpened;
    private long waitingBytes;
    private double diskBytesPerSecond;
    /** When the simulated disk will have delivered all the slices that are queued. */
    private double diskFreeSeconds;

    StagingBuffer(Gpu gpu, Clock clock) {
        this.gpu = gpu;
        this.clock = clock;
    }

    /** Allocates the buffer unless it exists. Call it before {@link #read} of a source that is not simulated. */
    void open() throws OutOfDeviceMemoryException {
        if (buffer == null) {
            buffer = gpu.device()
                    .createBuffer(BufferDesc.dynamic("staging buffer", CAPACITY_BYTES, BufferDesc.Placement.SYSTEM));
            wasOpened = true;
        }
    }

    /** Allocates the buffer again after a device reset, if there was one before. */
    void reopen() throws OutOfDeviceMemoryException {
        if (wasOpened) {
            open();
        }
    }

    /** Drops every slice. Waits for the reads under way, because they write to memory that is about to be unmapped. */
    void releaseBuffer() {
        slices.forEach(Slice::withdraw);
        for (Slice slice : slices) {
            threads.await(slice::isDone, Long.MAX_VALUE);
            retire(slice);
        }
        slices.clear();
        backlog.clear();
        slowTransfers.clear();
        BufferHandle old = buffer;
        if (old != null) {
            buffer = null;
            gpu.destroyBehindFence(old);
        }
    }

    double bytesPerSecond() {
        return diskBytesPerSecond;
    }

    /** Sets the simulated disk's speed; 0 is no throttle. */
    void throttle(double bytesPerSecond) {
        if (bytesPerSecond != diskBytesPerSecond) {
            // Clear the delays of the old speed, or lifting a very slow throttle would not take effect.
            slices.forEach(slice -> slice.readySeconds = 0);
            diskFreeSeconds = 0;
        }
        diskBytesPerSecond = bytesPerSecond;
    }

    /** Starts reading as many of a transfer's slices as there is room for. {@link #continueReading} starts the rest. */
    void read(Transfer transfer) {
        // If an earlier slow read of this texture is still running, the transfer waits for it. The texture would
        // otherwise take another thread each time that it is cancelled and wanted again.
        if (hasSlowSlice(transfer.texture)) {
            slowTransfers.add(transfer);
        } else {
            backlog.add(transfer);
            readBacklog();
        }
    }

    /** Sets slow transfers aside, and starts the reads that there is now room for. */
    void continueReading() {
        if (!clock.isFixedStep()) {
            for (Slice overdue = overdueSlice(); overdue != null; overdue = overdueSlice()) {
                setAside(overdue);
            }
            if (!slowTransfers.isEmpty()) {
                slowTransfers.removeIf(this::continueSlowTransfer);
            }
            threads.setSlowReads(slowSlices.size());
        }
        readBacklog();
    }

    /** Returns whether a transfer is waiting for room. No other should start before it has got it. */
    boolean hasBacklog() {
        return !backlog.isEmpty();
    }

    /** Records uploads of the slices that have been read, up to {@code capBytes}, and returns their size. */
    long upload(Commands commands, long capBytes, Receiver receiver) {
        long roomBytes = capBytes;
        for (Slice slice = arrivedSlice(); slice != null; slice = arrivedSlice()) {
            Transfer transfer = slice.transfer;
            if (transfer.isLive() && slice.sizeBytes > roomBytes) {
                break;
            }
            if (!slice.isDone()) {
                threads.await(slice::isDone, Long.MAX_VALUE);
            }
            slices.remove(slice);
            retire(slice);
            if (!transfer.isLive()) {
                continue;
            }
            String failure = slice.failure();
            if (failure != null) {
                receiver.failed(transfer, failure);
                continue;
            }
            if (!transfer.texture.source.isSimulated()) {
                recordUpload(commands, slice);
            }
            transfer.partlyUploaded = true;
            transfer.lastReadWasSlow = slice.wasSlow();
            transfer.missingBytes -= slice.sizeBytes;
            roomBytes -= slice.sizeBytes;
            if (transfer.missingBytes == 0) {
                receiver.filled(transfer);
            }
        }
        return capBytes - roomBytes;
    }

    /** Returns whether a slice can be uploaded now. */
    boolean hasArrivedSlice() {
        return arrivedSlice() != null;
    }

    /** Returns the size of the slices that are being read or are waiting for upload. */
    long waitingBytes() {
        return waitingBytes;
    }

    boolean isEmpty() {
        return slices.isEmpty() && backlog.isEmpty() && slowTransfers.isEmpty();
    }

    /**
     * Waits for the simulated disk, and then until a slice has been read, but for at most {@link Slice#SLOW_NANOS}
     * more. It gives up at {@code deadlineSeconds} on the clock.
     */
    void awaitSlice(double deadlineSeconds) {
        Slice oldest = slices.peek();
        if (oldest == null) {
            return;
        }
        clock.sleepUntil(Math.min(oldest.readySeconds, deadlineSeconds));
        long leftNanos = Units.toNanos(Math.max(0, deadlineSeconds - clock.seconds()));
        threads.await(() -> clock.isFixedStep() || hasArrivedSlice(), Math.min(leftNanos, Slice.SLOW_NANOS));
    }

    /**
     * Returns the oldest slice that can be uploaded. On a fixed-step clock its read may still have to be waited for.
     */
    private @Nullable Slice arrivedSlice() {
        if (slices.isEmpty()) {
            return null;
        }
        double now = clock.seconds();
        for (Slice slice : slices) {
            if (slice.readySeconds > now) {
                return null;
            } else if (slice.isDone() || clock.isFixedStep()) {
                return slice;
            } else if (slice.isQueued()) {
                // Reads start in order, so none of the later ones is done.
                return null;
            }
        }
        return null;
    }

    private @Nullable Slice overdueSlice() {
        if (!slices.isEmpty()) {
            for (Slice slice : slices) {
                if (!slice.setAside && slice.isOverdue()) {
                    return slice;
                }
            }
        }
        return null;
    }

    /** Stops a slow read from holding up the others, and takes back the queued slices of its transfer. */
    private void setAside(Slice overdue) {
        overdue.setAside = true;
        slowSlices.add(overdue);
        Transfer transfer = overdue.transfer;
        // The queued slices are the transfer's last, so taking them back leaves no gap in what it has read.
        for (Iterator<Slice> newestFirst = slices.descendingIterator(); newestFirst.hasNext(); ) {
            Slice slice = newestFirst.next();
            if (slice.transfer == transfer) {
                if (slice.offsetBytes + slice.sizeBytes != transfer.nextOffsetBytes || !slice.withdraw()) {
                    break;
                }
                newestFirst.remove();
                retire(slice);
                transfer.nextOffsetBytes = slice.offsetBytes;
                diskFreeSeconds -= diskSeconds(slice.sizeBytes);
            }
        }
        backlog.remove(transfer);
        if (!slowTransfers.contains(transfer)) {
            slowTransfers.add(transfer);
        }
    }

    /**
     * Starts a slow transfer's next read if its last one is over. Returns whether it no longer needs to be set aside.
     */
    private boolean continueSlowTransfer(Transfer transfer) {
        if (!transfer.isLive() || !transfer.hasUnreadBytes()) {
            return true;
        }
        if (hasSlowSlice(transfer.texture)) {
            return false;
        }
        if (!transfer.lastReadWasSlow) {
            backlog.addFirst(transfer);
            return true;
        }
        Slice slice = slowSlices.size() < IoThreads.MOST_SLOW_READS ? readSlice(transfer) : null;
        if (slice != null) {
            slice.setAside = true;
            slowSlices.add(slice);
        }
        return false;
    }

    private boolean hasSlowSlice(Residency texture) {
        return !slowSlices.isEmpty() && slowSlices.stream().anyMatch(slice -> slice.transfer.texture == texture);
    }

    private void readBacklog() {
        while (!backlog.isEmpty()) {
            Transfer transfer = backlog.element();
            if (!transfer.isLive() || !transfer.hasUnreadBytes()) {
                backlog.remove();
            } else if (readSlice(transfer) == null) {
                return;
            }
        }
    }

    /** Starts reading a transfer's next slice, or returns null if the buffer or the simulated disk is full. */
    private @Nullable Slice readSlice(Transfer transfer) {
        int sizeBytes = transfer.nextSliceBytes();
        double now = clock.seconds();
        int allocation = diskFreeSeconds > now + BOOKING_SECONDS
                ? OffsetAllocator.NONE
                : space.allocate((sizeBytes + ALIGNMENT_BYTES - 1) & -ALIGNMENT_BYTES);
        if (allocation == OffsetAllocator.NONE) {
            return null;
        }
        if (diskBytesPerSecond > 0) {
            diskFreeSeconds = Math.max(diskFreeSeconds, now) + diskSeconds(sizeBytes);
        }
        Slice slice = new Slice(transfer, sizeBytes, allocation, diskFreeSeconds);
        MipChainSource source = transfer.texture.source;
        if (source.isSimulated()) {
            slice.withdraw();
        } else {
            ByteBuffer destination = gpu.device().mapped(buffer()).slice(space.offset(allocation), sizeBytes);
            threads.start(() -> slice.read(source, destination));
        }
        slices.add(slice);
        transfer.nextOffsetBytes += sizeBytes;
        waitingBytes += sizeBytes;
        return slice;
    }

    private double diskSeconds(int sizeBytes) {
        return diskBytesPerSecond > 0 ? sizeBytes / diskBytesPerSecond : 0;
    }

    /** Frees a slice's space once the GPU has finished with it. */
    private void retire(Slice slice) {
        waitingBytes -= slice.sizeBytes;
        slowSlices.remove(slice);
        gpu.timeline().retire(() -> space.free(slice.allocation));
    }

    /** Records the upload of a slice, which holds whole rows of one or more levels. */
    private void recordUpload(Commands commands, Slice slice) {
        Transfer transfer = slice.transfer;
        MipChain chain = transfer.texture.chain;
        int firstStoredLevel = chain.mipCount() - transfer.storage.mips();
        int done = 0;
        for (int level = transfer.levelAt(slice.offsetBytes); done < slice.sizeBytes; level++) {
            int rowBytes = chain.rowBytes(level);
            int firstRow = (int) ((slice.offsetBytes + done - chain.levelOffsetBytes(level)) / rowBytes);
            int rows = Math.min(chain.blockRows(level) - firstRow, (slice.sizeBytes - done) / rowBytes);
            int stagedAt = space.offset(slice.allocation) + done;
            commands.uploadRows(
                    transfer.storage.handle(), level - firstStoredLevel, firstRow, rows, buffer(), stagedAt);
            done += rows * rowBytes;
        }
    }

    private BufferHandle buffer() {
        return Objects.requireNonNull(buffer);
    }

    @Override
    public void close() {
        threads.close();
        releaseBuffer();
    }
}
