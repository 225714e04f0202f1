package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL45C.*;

/** Sets the pack or unpack state to tightly packed rows, and restores the host's values afterwards. */
final class PixelStore {
    private static final int[] TIGHT = {1, 0, 0, 0, GL_FALSE};

    private final GlGetters getters = new GlGetters();
    private final int bufferTarget;
    private final int bufferBinding;
    private final int[] parameters;
    private final int[] saved = new int[TIGHT.length];
    private int savedBuffer;

    private PixelStore(int bufferTarget, int bufferBinding, int... parameters) {
        this.bufferTarget = bufferTarget;
        this.bufferBinding = bufferBinding;
        this.parameters = parameters;
    }

    static PixelStore unpack() {
        return new PixelStore(
                GL_PIXEL_UNPACK_BUFFER,
                GL_PIXEL_UNPACK_BUFFER_BINDING,
                GL_UNPACK_ALIGNMENT,
                GL_UNPACK_ROW_LENGTH,
                GL_UNPACK_SKIP_ROWS,
                GL_UNPACK_SKIP_PIXELS,
                GL_UNPACK_SWAP_BYTES);
    }

    static PixelStore pack() {
        return new PixelStore(
                GL_PIXEL_PACK_BUFFER,
                GL_PIXEL_PACK_BUFFER_BINDING,
                GL_PACK_ALIGNMENT,
                GL_PACK_ROW_LENGTH,
                GL_PACK_SKIP_ROWS,
                GL_PACK_SKIP_PIXELS,
                GL_PACK_SWAP_BYTES);
    }

    /** Starts a transfer through a pixel buffer, or through client memory if {@code buffer} is 0. */
    void begin(int buffer) {
        savedBuffer = getters.getInteger(bufferBinding);
        glBindBuffer(bufferTarget, buffer);
        for (int i = 0; i < parameters.length; i++) {
            saved[i] = getters.getInteger(parameters[i]);
            glPixelStorei(parameters[i], TIGHT[i]);
        }
    }

    void end() {
        glBindBuffer(bufferTarget, savedBuffer);
        for (int i = 0; i < parameters.length; i++) {
            glPixelStorei(parameters[i], saved[i]);
        }
    }
}
