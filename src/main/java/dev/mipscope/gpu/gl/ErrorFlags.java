package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL45C.*;

/** Reads and restores the flags of {@code glGetError}, the only reliable sign of a failed allocation. */
final class ErrorFlags {
    private ErrorFlags() {}

    /** Clears the flags and returns the first that was set. */
    static int take() {
        int first = glGetError();
        int next = first;
        // A lost context keeps answering that it is lost.
        while (next != GL_NO_ERROR && next != GL_CONTEXT_LOST) {
            next = glGetError();
        }
        return first;
    }

    /**
     * Restores an error flag that the host had not read yet. Only an invalid call sets a flag, so this makes a harmless
     * one with debug output off. The rarer errors cannot be provoked, and are lost.
     */
    static void putBack(int error) {
        if (error == GL_NO_ERROR) {
            return;
        }
        boolean debugging = glIsEnabled(GL_DEBUG_OUTPUT);
        glDisable(GL_DEBUG_OUTPUT);
        switch (error) {
            case GL_INVALID_ENUM -> glDepthFunc(GL_NONE);
            case GL_INVALID_VALUE -> glLineWidth(-1);
            case GL_INVALID_OPERATION -> glGenerateTextureMipmap(0);
            default -> {}
        }
        GlPipeline.setEnabled(GL_DEBUG_OUTPUT, debugging);
    }
}
