package dev.mipscope.gpu.gl.driver;

import static org.lwjgl.opengl.GL43C.*;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.BufferUtils;
import org.lwjgl.opengl.GL45C;
import org.lwjgl.opengl.GLDebugMessageCallback;
import org.lwjgl.system.MemoryUtil;

/** Reports OpenGL's errors and, where the context has KHR_debug, labels objects and passes for a frame debugger. */
public final class DebugOutput {
    /** How errors are noticed. */
    public enum Reporting {
        /** Not at all, because the context's error flags and callback are a host's. */
        NONE,
        /** By reading the error flags at each fence, which names the error but not the call. */
        AT_FENCES,
        /**
         * Also from within the offending call, in the driver's words. This makes a threaded driver run synchronously.
         */
        IN_EACH_CALL
    }

    /** Every driver accepts labels of 256 bytes. */
    private static final int MAX_LABEL_BYTES = 240;

    /** A Java character takes up to three bytes in UTF-8. */
    private static final int MAX_LABEL_CHARS = MAX_LABEL_BYTES / 3;

    private final Reporting reporting;
    private final Consumer<String> errors;

    /** Messages from within an allocation wait here, and are dropped if it only ran out of memory. */
    private final List<String> deferredMessages = new ArrayList<>();

    private final ByteBuffer groupLabel = BufferUtils.createByteBuffer(MAX_LABEL_BYTES);
    private @Nullable GLDebugMessageCallback callback;
    private boolean isSupported;
    private boolean allocating;

    public DebugOutput(Reporting reporting, Consumer<String> errors) {
        this.reporting = reporting;
        this.errors = errors;
    }

    /** Starts on the current context. Call {@link #detach} before that context goes. */
    public void attach(GlFeatures features) {
        isSupported = features.hasDebugOutput();
        if (!isSupported || reporting != Reporting.IN_EACH_CALL) {
            return;
        }
        callback = GLDebugMessageCallback.create((source, type, id, severity, length, message, user) ->
                report(GLDebugMessageCallback.getMessage(length, message)));
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, (int[]) null, false);
        glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_ERROR, GL_DONT_CARE, (int[]) null, true);
        glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, GL_DONT_CARE, (int[]) null, true);
        // Compiler messages are left out because a rejected shader throws with the whole log.
        glDebugMessageControl(GL_DEBUG_SOURCE_SHADER_COMPILER, GL_DONT_CARE, GL_DONT_CARE, (int[]) null, false);
        glDebugMessageCallback(callback, MemoryUtil.NULL);
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    }

    public void detach() {
        pollErrors();
        if (callback != null) {
            glDebugMessageCallback(null, MemoryUtil.NULL);
            callback.free();
            callback = null;
        }
    }

    /** Reports an error that was flagged since the last call, unless the callback has told of it already. */
    public void pollErrors() {
        if (reporting != Reporting.NONE && callback == null) {
            reportFlag(ErrorFlags.take());
        }
    }

    /** Labels an object, which must have been bound once. */
    public void label(int kind, int name, String label) {
        if (isSupported) {
            glObjectLabel(kind, name, shortened(label));
        }
    }

    public void pushGroup(String label) {
        if (isSupported) {
            int sizeBytes = MemoryUtil.memUTF8(shortened(label), false, groupLabel.clear());
            glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, groupLabel.limit(sizeBytes));
        }
    }

    public void popGroup() {
        if (isSupported) {
            glPopDebugGroup();
        }
    }

    /**
     * Runs calls that allocate storage and returns whether they succeeded. Out of memory is not reported as an error.
     */
    public boolean tryAllocate(Runnable allocation) {
        int error;
        allocating = true;
        try {
            error = ErrorFlags.errorOf(allocation, isSupported);
        } finally {
            allocating = false;
        }
        if (error != GL_OUT_OF_MEMORY) {
            deferredMessages.forEach(errors);
            if (callback == null) {
                reportFlag(error);
            }
        }
        deferredMessages.clear();
        return error == GL_NO_ERROR;
    }

    private void reportFlag(int error) {
        if (error != GL_NO_ERROR && error != GL45C.GL_CONTEXT_LOST) {
            errors.accept(ErrorFlags.name(error));
        }
    }

    private void report(String message) {
        if (allocating) {
            deferredMessages.add(message);
        } else {
            errors.accept(message);
        }
    }

    private static String shortened(String label) {
        return label.length() <= MAX_LABEL_CHARS ? label : label.substring(0, MAX_LABEL_CHARS);
    }
}
