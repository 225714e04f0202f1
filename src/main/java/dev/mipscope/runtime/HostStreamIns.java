package dev.mipscope.runtime;

import dev.mipscope.api.StreamResult;
import dev.mipscope.streaming.StreamIns;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/**
 * Completes the futures of a host's stream-in requests. The streamer ends a request in the middle of its own work, which
 * a host's callback must not re-enter, so completion waits for {@link #deliver}. Owned by the host's thread.
 */
final class HostStreamIns {
    private final Queue<Runnable> ended = new ArrayDeque<>();

    CompletableFuture<StreamResult> follow(CompletableFuture<StreamIns.Report> report) {
        CompletableFuture<StreamResult> result = new CompletableFuture<>();
        CompletableFuture<StreamIns.Report> unused =
                report.whenComplete((value, failure) -> ended.add(() -> pass(report, result)));
        return result;
    }

    /** Completes the futures of the requests that have ended, which runs the host's callbacks. */
    void deliver() {
        for (Runnable next = ended.poll(); next != null; next = ended.poll()) {
            next.run();
        }
    }

    private static void pass(CompletableFuture<StreamIns.Report> report, CompletableFuture<StreamResult> result) {
        if (report.isCancelled()) {
            result.cancel(false);
        } else {
            result.complete(report.join().outcome());
        }
    }
}
