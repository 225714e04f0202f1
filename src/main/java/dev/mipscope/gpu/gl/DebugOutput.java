package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL45C.*;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GLDebugMessageCallback;
import org.lwjgl.system.MemoryUtil;

/** Uses KHR_debug to label objects, and to report errors and undefined behaviour from within the offending call. */
final class DebugOutput implements AutoCloseable {
    /** Every driver accepts labels of 256 bytes. */
    static final int MAX_LABEL_BYTES = 240;

    private static final int MAX_LABEL_CHARS = MAX_LABEL_BYTES / 3;

    private final Consumer<String> errors;
    private final List<String> deferredMessages = new ArrayList<>();
    private @Nullable GLDebugMessageCallback callback;
    private boolean allocating;

    private DebugOutput(Consumer<String> errors) {
        this.errors = errors;
    }

    /** Returns an instance that installs no callback, for a host's context, whose callback must stay in place. */
    static DebugOutput withoutCallback() {
        return new DebugOutput(message -> {});
    }

    static DebugOutput withCallback(Consumer<String> errors) {
        DebugOutput debug = new DebugOutput(errors);
        debug.callback = GLDebugMessageCallback.create((source, type, id, severity, length, message, user) ->
                debug.report(GLDebugMessageCallback.getMessage(length, message)));
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, (int[]) null, false);
        glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_ERROR, GL_DONT_CARE, (int[]) null, true);
        glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, GL_DONT_CARE, (int[]) null, true);
        // Compiler messages are left out because a rejected shader throws with the whole log.
        glDebugMessageControl(GL_DEBUG_SOURCE_SHADER_COMPILER, GL_DONT_CARE, GL_DONT_CARE, (int[]) null, false);
        glDebugMessageCallback(debug.callback, MemoryUtil.NULL);
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        return debug;
    }

    static void label(int kind, int name, String label) {
        glObjectLabel(kind, name, shortened(label));
    }

    /** Starts a debug group. {@code scratch} must be a direct buffer of {@link #MAX_LABEL_BYTES}. */
    static void pushGroup(String label, ByteBuffer scratch) {
        int sizeBytes = MemoryUtil.memUTF8(shortened(label), false, scratch.clear());
        glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, scratch.limit(sizeBytes));
    }

    /**
     * Runs calls that allocate storage and returns whether they succeeded. Out of memory is not reported as an error.
     */
    boolean tryAllocate(Runnable allocation) {
        int earlier = ErrorFlags.take();
        allocating = true;
        try {
            allocation.run();
        } finally {
            allocating = false;
        }
        int error = ErrorFlags.take();
        ErrorFlags.putBack(earlier);
        if (error != GL_OUT_OF_MEMORY) {
            deferredMessages.forEach(errors);
        }
        deferredMessages.clear();
        return error == GL_NO_ERROR;
    }

    @Override
    public void close() {
        if (callback != null) {
            glDebugMessageCallback(null, MemoryUtil.NULL);
            callback.free();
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
