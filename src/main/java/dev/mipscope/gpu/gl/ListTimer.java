package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL45C.*;

import java.util.ArrayDeque;

/** Sums GPU time from timestamp queries around each command list. It never waits for a result. */
final class ListTimer implements AutoCloseable {
    /** Lists beyond this many pending ones are not timed, which happens during loading. */
    private static final int MAX_PENDING = 512;

    private record Pair(int start, int end) {}

    private final ArrayDeque<Pair> pending = new ArrayDeque<>();
    private final ArrayDeque<Pair> spare = new ArrayDeque<>();
    private final GlGetters getters = new GlGetters();
    private boolean timing;
    private long busyNanos;
    private long latestNanos;

    void start() {
        timing = pending.size() < MAX_PENDING;
        if (timing) {
            pending.add(spare.isEmpty() ? new Pair(glGenQueries(), glGenQueries()) : spare.remove());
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
                && getters.getQueryObject(pending.element().end(), GL_QUERY_RESULT_AVAILABLE) == GL_TRUE) {
            Pair pair = pending.remove();
            // Lists can overlap on the GPU, and the overlap must not count twice.
            long start = Math.max(latestNanos, getters.getQueryObject(pair.start(), GL_QUERY_RESULT));
            latestNanos = Math.max(start, getters.getQueryObject(pair.end(), GL_QUERY_RESULT));
            busyNanos += latestNanos - start;
            spare.add(pair);
        }
        return busyNanos;
    }

    /** Deletes the queries. The total carries over to the next context. */
    @Override
    public void close() {
        spare.addAll(pending);
        spare.forEach(pair -> glDeleteQueries(new int[] {pair.start(), pair.end()}));
        spare.clear();
        pending.clear();
        latestNanos = 0;
    }
}
