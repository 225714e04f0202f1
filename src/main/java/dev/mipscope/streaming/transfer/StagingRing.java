package dev.mipscope.streaming.transfer;

import dev.mipscope.base.DaemonThreads;
import dev.mipscope.base.Units;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.Commands;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.memory.RingAllocator;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Moves slices of mip data to the GPU: I/O threads read them straight into one mapped buffer, and the frame thread
 * uploads them from there in the order of request. A slice's space is reused after its fence has passed.
 */
final class StagingRing implements AutoCloseable {
    private static final int CAPACITY_BYTES = 32 * Units.MB;
    private static final int ALIGNMENT_BYTES = 16;
    private static final int IO_THREADS = 2;
    /** How much reading time may be queued on a throttled disk. With more, urgent requests would wait on stale ones. */
    private static final double BOOKING_SECONDS = 0.25;

    /** Is told on the frame thread when a transfer has been fully uploaded or a read has failed. */
    interface Receiver {
        void filled(Transfer transfer);

        void failed(Transfer transfer, String message);
    }

    /** One read into the ring. {@code read} completes with an error message if it failed. */
    private record Slice(
            Transfer transfer,
            long offsetBytes,
            int sizeBytes,
            RingAllocator.Range range,
            double readySeconds,
            CompletableFuture<Optional<String>> read) {}

    private final Gpu gpu;
    private final Clock clock;
    private @Nullable BufferHandle buffer;
    private final RingAllocator ring = new RingAllocator(CAPACITY_BYTES);
    private final ArrayDeque<Slice> slices = new ArrayDeque<>();
    private final ExecutorService threads =
            Executors.newFixedThreadPool(IO_THREADS, DaemonThreads.factory("mipscope-io"));

    private boolean wasOpened;
    private long waitingBytes;
    private double diskBytesPerSecond;
    private double diskFreeSeconds;

    StagingRing(Gpu gpu, Clock clock) {
        this.gpu = gpu;
        this.clock = clock;
    }

    /** Allocates the buffer unless it exists. Call it before {@link #read}. */
    void open() throws OutOfDeviceMemoryException {
        if (buffer == null) {
            buffer = gpu.device()
                    .createBuffer(BufferDesc.dynamic("staging ring", CAPACITY_BYTES, BufferDesc.Placement.SYSTEM));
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
        for (Slice slice : slices) {
            slice.read().join();
            gpu.timeline().retire(() -> ring.release(slice.range()));
        }
        slices.clear();
        waitingBytes = 0;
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
            for (int i = slices.size(); i > 0; i--) {
                Slice slice = slices.remove();
                slices.add(new Slice(slice.transfer, slice.offsetBytes, slice.sizeBytes, slice.range, 0, slice.read));
            }
            diskFreeSeconds = 0;
        }
        diskBytesPerSecond = bytesPerSecond;
    }

    /** Starts reading as many of a transfer's slices as there is room for. Returns whether that was all of them. */
    boolean read(Transfer transfer) {
        while (transfer.hasUnreadBytes()) {
            int sizeBytes = transfer.nextSliceBytes();
            double now = clock.seconds();
            RingAllocator.Range range = diskFreeSeconds > now + BOOKING_SECONDS
                    ? null
                    : ring.allocate((sizeBytes + ALIGNMENT_BYTES - 1) & -ALIGNMENT_BYTES);
            if (range == null) {
                return false;
            }
            if (diskBytesPerSecond > 0) {
                diskFreeSeconds = Math.max(diskFreeSeconds, now) + sizeBytes / diskBytesPerSecond;
            }
            MipChainSource source = transfer.texture.source;
            long offsetBytes = transfer.nextOffsetBytes;
            ByteBuffer destination = gpu.device().mapped(buffer()).slice(range.offset(), sizeBytes);
            CompletableFuture<Optional<String>> read =
                    CompletableFuture.supplyAsync(() -> readOnIoThread(source, offsetBytes, destination), threads);
            slices.add(new Slice(transfer, offsetBytes, sizeBytes, range, diskFreeSeconds, read));
            transfer.nextOffsetBytes += sizeBytes;
            waitingBytes += sizeBytes;
        }
        return true;
    }

    /**
     * Records uploads of the slices that have been read, up to {@code capBytes}, and returns their size. Only a
     * fixed-step run waits for unfinished reads.
     */
    long upload(Commands commands, long capBytes, Receiver receiver) {
        long roomBytes = capBytes;
        while (!slices.isEmpty()) {
            Slice slice = slices.element();
            Transfer transfer = slice.transfer();
            if (!hasArrivedSlice() || (transfer.isLive() && slice.sizeBytes() > roomBytes)) {
                break;
            }
            slices.remove();
            waitingBytes -= slice.sizeBytes();
            Optional<String> failure = slice.read().join();
            gpu.timeline().retire(() -> ring.release(slice.range()));
            if (!transfer.isLive()) {
                continue;
            }
            if (failure.isPresent()) {
                receiver.failed(transfer, failure.get());
                continue;
            }
            recordUpload(commands, slice);
            transfer.partlyUploaded = true;
            roomBytes -= slice.sizeBytes();
            if (slice.offsetBytes() + slice.sizeBytes() == transfer.endOffsetBytes) {
                receiver.filled(transfer);
            }
        }
        return capBytes - roomBytes;
    }

    /** Returns whether the oldest slice can be uploaded now. */
    boolean hasArrivedSlice() {
        Slice slice = slices.peek();
        return slice != null
                && slice.readySeconds() <= clock.seconds()
                && (slice.read().isDone() || clock.isFixedStep());
    }

    /** Returns the size of the slices that are being read or are waiting for upload. */
    long waitingBytes() {
        return waitingBytes;
    }

    boolean isEmpty() {
        return slices.isEmpty();
    }

    /** Blocks until the oldest slice has arrived, or until a time on the clock. */
    void awaitSlice(double deadlineSeconds) {
        Slice slice = slices.peek();
        if (slice == null) {
            return;
        }
        clock.sleepUntil(Math.min(slice.readySeconds(), deadlineSeconds));
        long nanos = Units.toNanos(Math.max(0, deadlineSeconds - clock.seconds()));
        slice.read()
                .copy()
                .completeOnTimeout(Optional.empty(), nanos, TimeUnit.NANOSECONDS)
                .join();
    }

    private void recordUpload(Commands commands, Slice slice) {
        Transfer transfer = slice.transfer();
        MipChain chain = transfer.texture.chain;
        int firstStoredLevel = chain.mipCount() - transfer.storage.mips();
        int done = 0;
        for (int level = transfer.levelAt(slice.offsetBytes()); done < slice.sizeBytes(); level++) {
            int rowBytes = chain.rowBytes(level);
            int firstRow = (int) ((slice.offsetBytes() + done - chain.levelOffsetBytes(level)) / rowBytes);
            int rows = Math.min(chain.blockRows(level) - firstRow, (slice.sizeBytes() - done) / rowBytes);
            int stagedAt = slice.range().offset() + done;
            commands.uploadRows(
                    transfer.storage.handle(), level - firstStoredLevel, firstRow, rows, buffer(), stagedAt);
            done += rows * rowBytes;
        }
    }

    private static Optional<String> readOnIoThread(MipChainSource source, long offsetBytes, ByteBuffer destination) {
        try {
            source.read(offsetBytes, destination);
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            return Optional.of(source.origin() + ": " + e);
        }
    }

    private BufferHandle buffer() {
        return Objects.requireNonNull(buffer);
    }

    @Override
    public void close() {
        threads.shutdown();
        releaseBuffer();
    }
}
