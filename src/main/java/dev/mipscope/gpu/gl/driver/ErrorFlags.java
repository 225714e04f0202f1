package dev.mipscope.gpu.gl.driver;

import static org.lwjgl.opengl.GL33C.*;

import org.lwjgl.opengl.GL43C;
import org.lwjgl.opengl.GL45C;

/** Reads and restores the flags of {@code glGetError}, the only reliable sign of a failed allocation. */
final class ErrorFlags {
    private static final int NO_SUCH_NAME = -1;

    private ErrorFlags() {}

    /** Clears the flags and returns the first that was set. */
    static int take() {
        int first = glGetError();
        int next = first;
        // A lost context keeps answering that it is lost.
        while (next != GL_NO_ERROR && next != GL45C.GL_CONTEXT_LOST) {
            next = glGetError();
        }
        return first;
    }

    /** Runs some calls and returns their first error. A flag that was set before stays set, for the host to read. */
    static int errorOf(Runnable calls, boolean hasDebugOutput) {
        int earlier = take();
        calls.run();
        int error = take();
        putBack(earlier, hasDebugOutput);
        return error;
    }

    /**
     * Restores an error flag that the host had not read yet. Only an invalid call sets a flag, so this makes a harmless
     * one with debug output off. The rarer errors cannot be provoked, and are lost.
     */
    private static void putBack(int error, boolean hasDebugOutput) {
        if (error == GL_NO_ERROR) {
            return;
        }
        boolean debugging = hasDebugOutput && glIsEnabled(GL43C.GL_DEBUG_OUTPUT);
        if (debugging) {
            glDisable(GL43C.GL_DEBUG_OUTPUT);
        }
        switch (error) {
            case GL_INVALID_ENUM -> glDepthFunc(GL_NONE);
            case GL_INVALID_VALUE -> glLineWidth(-1);
            case GL_INVALID_OPERATION -> glBindVertexArray(NO_SUCH_NAME);
            default -> {}
        }
        if (debugging) {
            glEnable(GL43C.GL_DEBUG_OUTPUT);
        }
    }

    static String name(int error) {
        return switch (error) {
            case GL_INVALID_ENUM -> "GL_INVALID_ENUM";
            case GL_INVALID_VALUE -> "GL_INVALID_VALUE";
            case GL_INVALID_OPERATION -> "GL_INVALID_OPERATION";
            case GL_INVALID_FRAMEBUFFER_OPERATION -> "GL_INVALID_FRAMEBUFFER_OPERATION";
            case GL_OUT_OF_MEMORY -> "GL_OUT_OF_MEMORY";
            default -> "error 0x" + Integer.toHexString(error);
        };
    }
}
