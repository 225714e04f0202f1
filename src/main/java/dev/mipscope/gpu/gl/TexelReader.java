package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL45C.*;

import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.NativeBuffers;
import dev.mipscope.texture.TextureFormat;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Objects;
import org.lwjgl.system.MemoryUtil;

/** Reads back the largest level of a sampled texture as RGBA8, using the driver to decode it. */
final class TexelReader {
    /** A strip must be a whole number of block rows. */
    private static final int STRIP_ROWS = 256;

    private TexelReader() {}

    /** Fills the destination from its position on, and leaves the position where it was. */
    static void read(GlTexture texture, PixelStore pack, ByteBuffer destination) {
        MipChain chain = texture.chain();
        TextureFormat format = chain.format();
        int width = chain.width();
        Objects.checkFromIndexSize(destination.position(), 4L * width * chain.height(), destination.limit());
        boolean isGrey = format == TextureFormat.BC4 || format == TextureFormat.BC4_SIGNED;
        boolean isSigned = format == TextureFormat.BC4_SIGNED || format == TextureFormat.BC5_SIGNED;
        FloatBuffer strip = MemoryUtil.memAllocFloat(4 * width * STRIP_ROWS);
        pack.begin(0);
        try {
            for (int y = 0; y < chain.height(); y += STRIP_ROWS) {
                int rows = Math.min(STRIP_ROWS, chain.height() - y);
                glGetTextureSubImage(texture.name(), 0, 0, y, 0, width, rows, 1, GL_RGBA, GL_FLOAT, strip);
                for (int i = 0; i < 4 * width * rows; i++) {
                    boolean isColor = i % 4 < 3;
                    float value = strip.get(isGrey && isColor ? i - i % 4 : i);
                    value = isSigned && isColor ? value / 2 + 0.5f : value;
                    destination.put(destination.position() + 4 * width * y + i, (byte)
                            Math.round(255 * Math.max(0, Math.min(1, value))));
                }
            }
        } finally {
            pack.end();
            NativeBuffers.free(strip);
        }
    }
}
