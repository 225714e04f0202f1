package dev.mipscope.gpu.gl.driver;

import static org.lwjgl.opengl.GL33C.*;

/** Sets the pack or unpack state to tightly packed rows and layers, and restores the host's values afterwards. */
public final class PixelStore {
    /** Stands for the pixel buffer in a transfer to or from the process's own memory. */
    public static final int CLIENT_MEMORY = 0;

    /** The value of each parameter for tight packing, in the order in which the factories list them. */
    private static final int[] TIGHT = {1, 0, 0, 0, 0, 0, GL_FALSE};

    private final BindPoint bufferPoint;
    private final int[] parameters;
    private final int[] saved = new int[TIGHT.length];
    private int savedBuffer;

    private PixelStore(BindPoint bufferPoint, int... parameters) {
        this.bufferPoint = bufferPoint;
        this.parameters = parameters;
    }

    public static PixelStore unpack() {
        return new PixelStore(
                BindPoint.PIXEL_UNPACK,
                GL_UNPACK_ALIGNMENT,
                GL_UNPACK_ROW_LENGTH,
                GL_UNPACK_SKIP_ROWS,
                GL_UNPACK_SKIP_PIXELS,
                GL_UNPACK_IMAGE_HEIGHT,
                GL_UNPACK_SKIP_IMAGES,
                GL_UNPACK_SWAP_BYTES);
    }

    public static PixelStore pack() {
        return new PixelStore(
                BindPoint.PIXEL_PACK,
                GL_PACK_ALIGNMENT,
                GL_PACK_ROW_LENGTH,
                GL_PACK_SKIP_ROWS,
                GL_PACK_SKIP_PIXELS,
                GL_PACK_IMAGE_HEIGHT,
                GL_PACK_SKIP_IMAGES,
                GL_PACK_SWAP_BYTES);
    }

    /** Starts a transfer through a pixel buffer, or through {@link #CLIENT_MEMORY}. */
    public void begin(int buffer) {
        savedBuffer = bufferPoint.bind(buffer);
        for (int i = 0; i < parameters.length; i++) {
            saved[i] = GlCalls.getInteger(parameters[i]);
            glPixelStorei(parameters[i], TIGHT[i]);
        }
    }

    public void end() {
        bufferPoint.restore(savedBuffer);
        for (int i = 0; i < parameters.length; i++) {
            glPixelStorei(parameters[i], saved[i]);
        }
    }
}
