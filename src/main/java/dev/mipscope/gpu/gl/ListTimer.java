package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.gl.driver.GlCalls;
import java.util.ArrayDeque;

/** Sums GPU time from timestamp queries around each command list. It never waits for a result. */
final class ListTimer implements AutoCloseable {
    /** Lists beyond this many pending ones are not timed, which happens during loading. */
    private static final int MAX_PENDING = 512;

    private record Queries(int start, int end) {}

    private final ArrayDeque<Queries> pending = new ArrayDeque<>();
    private final ArrayDeque<Queries> spare = new ArrayDeque<>();
    private boolean hasTimestamps;
    private BusyTime spans = new BusyTime(0);
    private boolean timing;
    private long busyNanos;

    /** Starts on a context whose timestamps have this many bits, which is 0 if it has none. */
    void attach(int timestampBits) {
        hasTimestamps = timestampBits > 0;
        spans = new BusyTime(timestampBits);
    }

    void start() {
        timing = hasTimestamps && pending.size() < MAX_PENDING;
        if (timing) {
            pending.add(spare.isEmpty() ? new Queries(glGenQueries(), glGenQueries()) : spare.remove());
            glQueryCounter(pending.getLast().start(), GL_TIMESTAMP);
        }
    }

    void stop() {
        if (timing) {
            glQueryCounter(pending.getLast().end(), GL_TIMESTAMP);
        }
    }

    long busyNanos() {
        while (!pending.isEmpty()
                && GlCalls.getQueryObject(pending.element().end(), GL_QUERY_RESULT_AVAILABLE) == GL_TRUE) {
            Queries queries = pending.remove();
            busyNanos += spans.add(
                    GlCalls.getQueryObject(queries.start(), GL_QUERY_RESULT),
                    GlCalls.getQueryObject(queries.end(), GL_QUERY_RESULT));
            spare.add(queries);
        }
        return hasTimestamps ? busyNanos : Device.UNTIMED;
    }

    /** Deletes the queries. The total carries over to the next context. */
    @Override
    public void close() {
        spare.addAll(pending);
        spare.forEach(queries -> glDeleteQueries(new int[] {queries.start(), queries.end()}));
        spare.clear();
        pending.clear();
    }
}
