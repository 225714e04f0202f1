package dev.mipscope.streaming;

import dev.mipscope.api.StreamResult;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.status.SettleResult;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Lets a command wait for the levels and textures that are loading in the background. The streamer does not know of
 * them yet, so a command that did not wait would leave them out of its answer. Owned by the frame thread.
 */
public final class BackgroundLoads {
    private static final long POLL_NANOS = 2_000_000;

    private final Streamer streamer;
    private final Clock clock;
    private final BooleanSupplier poll;

    /** {@code poll} gives the streamer what has finished loading, and returns whether any load is still running. */
    public BackgroundLoads(Streamer streamer, Clock clock, BooleanSupplier poll) {
        this.streamer = streamer;
        this.clock = clock;
        this.poll = poll;
    }

    /** Waits for the loads and then for {@link Streamer#settle}, within one time limit. */
    public SettleResult settle(double limitSeconds, BooleanSupplier cancelled) {
        double start = clock.seconds();
        boolean loaded = await(limitSeconds, cancelled);
        double waited = clock.seconds() - start;
        SettleResult settled = streamer.settle(Math.max(0, limitSeconds - waited), cancelled);
        return new SettleResult(
                loaded ? settled.outcome() : StreamResult.TIMED_OUT,
                waited + settled.seconds(),
                settled.texturesStreamed(),
                settled.streamedInBytes());
    }

    /** Returns false if something is still loading when the time is up or the wait is cancelled. */
    public boolean await(double limitSeconds, BooleanSupplier cancelled) {
        double deadline = clock.seconds() + limitSeconds;
        while (poll.getAsBoolean()) {
            if (clock.seconds() >= deadline || cancelled.getAsBoolean()) {
                return false;
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
        return true;
    }
}
