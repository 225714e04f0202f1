package dev.mipscope.runtime;

import dev.mipscope.api.StreamResult;
import dev.mipscope.streaming.StreamIns;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/**
 * Holds back a host's code until the end of an update. The streamer ends a stream-in request in the middle of its own work,
 * which a callback must not re-enter, and an exception from a callback must harm no command. Owned by the host's thread.
 */
final class HostCallbacks {
    private final Queue<Runnable> endedStreamIns = new ArrayDeque<>();
    private final Queue<Runnable> others = new ArrayDeque<>();

    void add(Runnable callback) {
        others.add(callback);
    }

    /**
     * Returns the future that a host gets for a stream-in request. It completes in the first {@link #deliver} after the
     * streamer has completed {@code report}.
     */
    CompletableFuture<StreamResult> follow(CompletableFuture<StreamIns.Report> report) {
        CompletableFuture<StreamResult> result = new CompletableFuture<>();
        CompletableFuture<StreamIns.Report> unused =
                report.whenComplete((value, failure) -> endedStreamIns.add(() -> complete(result, report)));
        return result;
    }

    void deliver() {
        runAll(endedStreamIns);
        runAll(others);
    }

    /**
     * Completes the futures of ended stream-in requests, which must not be left open when Mipscope closes. It runs no
     * other callback.
     */
    void deliverStreamIns() {
        runAll(endedStreamIns);
    }

    private static void runAll(Queue<Runnable> callbacks) {
        while (!callbacks.isEmpty()) {
            callbacks.remove().run();
        }
    }

    private static void complete(CompletableFuture<StreamResult> result, CompletableFuture<StreamIns.Report> report) {
        if (report.isCancelled()) {
            result.cancel(false);
        } else {
            result.complete(report.join().outcome());
        }
    }
}
