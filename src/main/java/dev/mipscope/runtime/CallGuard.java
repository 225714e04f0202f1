package dev.mipscope.runtime;

import dev.mipscope.gpu.gl.HostContext;
import org.jspecify.annotations.Nullable;

/** Refuses the calls that a host makes on the wrong thread or context, from inside an update, or after closing. */
final class CallGuard {
    private final Thread owner = Thread.currentThread();
    private @Nullable HostContext context;
    private boolean updating;
    private boolean closed;

    /** Makes the later checks require that this context is current. */
    void watch(HostContext hostContext) {
        context = hostContext;
    }

    void setUpdating(boolean inUpdate) {
        updating = inUpdate;
    }

    void markClosed() {
        closed = true;
    }

    boolean isClosed() {
        return closed;
    }

    void checkUsable() {
        if (!Thread.currentThread().equals(owner)) {
            throw new IllegalStateException("Mipscope belongs to thread=" + owner.getName()
                    + " but was called on thread=" + Thread.currentThread().getName());
        }
        if (closed) {
            throw new IllegalStateException("Mipscope is closed");
        }
    }

    /** Checks a call that may delete OpenGL objects. Deleting is allowed on a lost context too. */
    void checkMayFree() {
        checkUsable();
        if (context != null) {
            context.requireCurrent();
        }
    }

    /**
     * Checks a call that may use OpenGL. It throws if the context is lost, because only the host can make a new one.
     */
    void checkContext() {
        checkMayFree();
        if (context != null && context.device().isLost()) {
            throw new IllegalStateException(
                    "the OpenGL context was lost: close Mipscope while it is current, and open another on the new one");
        }
    }

    void checkNotUpdating(String call) {
        if (updating) {
            throw new IllegalStateException("call=" + call + " came from a command or a callback inside update");
        }
    }
}
