package dev.mipscope.streaming.transfer;

import dev.mipscope.texture.MipChainSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One read of a transfer's bytes into the staging buffer. An I/O thread calls {@link #read}, and the frame thread the
 * rest.
 */
final class Slice {
    /** A read that takes longer than this is slow, and is given an extra thread so that other reads need not wait. */
    static final long SLOW_NANOS = 20_000_000;

    private enum State {
        QUEUED,
        READING,
        DONE
    }

    final Transfer transfer;
    final long offsetBytes;
    final int sizeBytes;

    /** The allocator's handle for the slice's range of the staging buffer. It is not an offset. */
    final int allocation;

    /** When the simulated disk delivers the slice. */
    double readySeconds;

    /** Whether the read is known or expected to be slow, and so has a thread of its own. */
    boolean setAside;

    private final AtomicReference<State> state = new AtomicReference<>(State.QUEUED);

    // The I/O thread writes these before it changes the state.
    private long startNanos;
    private long tookNanos;
    private @Nullable String failure;

    Slice(Transfer transfer, int sizeBytes, int allocation, double readySeconds) {
        this.transfer = transfer;
        this.offsetBytes = transfer.nextOffsetBytes;
        this.sizeBytes = sizeBytes;
        this.allocation = allocation;
        this.readySeconds = readySeconds;
    }

    /** Fills the destination, unless the read was withdrawn. */
    void read(MipChainSource source, ByteBuffer destination) {
        startNanos = System.nanoTime();
        if (!state.compareAndSet(State.QUEUED, State.READING)) {
            return;
        }
        try {
            source.read(offsetBytes, destination);
        } catch (IOException e) {
            failure = String.valueOf(e.getMessage());
        } catch (RuntimeException | Error e) {
            failure = source.origin() + ": " + e;
        } finally {
            tookNanos = System.nanoTime() - startNanos;
            state.set(State.DONE);
        }
    }

    /** Ends the read before it starts. Returns false if it has started already. */
    boolean withdraw() {
        return state.compareAndSet(State.QUEUED, State.DONE);
    }

    boolean isDone() {
        return state.get() == State.DONE;
    }

    boolean isQueued() {
        return state.get() == State.QUEUED;
    }

    /** Returns whether the read is under way, and has been for too long. */
    boolean isOverdue() {
        return state.get() == State.READING && System.nanoTime() - startNanos > SLOW_NANOS;
    }

    /** Returns whether a read that is done took too long. */
    boolean wasSlow() {
        return tookNanos > SLOW_NANOS;
    }

    /** Returns why a read that is done failed, or null if it did not. */
    @Nullable
    String failure() {
        return failure;
    }
}
