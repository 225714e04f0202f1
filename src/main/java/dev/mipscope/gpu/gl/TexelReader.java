package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.gpu.gl.driver.PixelStore;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.texture.NativeBuffers;
import dev.mipscope.texture.TextureFormat;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.lwjgl.system.MemoryUtil;

/** Reads back a target, or the largest level of a sampled texture, as RGBA8. The driver does the decoding. */
final class TexelReader {
    private static final int CHANNELS = 4;

    private TexelReader() {}

    /** Fills the destination from its position on, top row first and layer after layer, and leaves the position where it was. */
    static void read(GlTexture texture, ByteBuffer destination) {
        boolean isTarget = texture.desc() instanceof TextureDesc.Target;
        int rows = texture.desc().height()
                * (isTarget ? 1 : texture.chain().layers().count());
        int rowBytes = CHANNELS * texture.desc().width();
        TextureFormat format = isTarget ? TextureFormat.RGBA8 : texture.chain().format();
        int sizeBytes = Math.multiplyExact(rowBytes, rows);
        Objects.checkFromIndexSize(destination.position(), sizeBytes, destination.limit());
        ByteBuffer texels = MemoryUtil.memAlloc(sizeBytes);
        try {
            fetch(texture, format, texels);
            for (int row = 0; row < rows; row++) {
                // A target's first row is the picture's bottom.
                int storedRow = isTarget ? rows - 1 - row : row;
                destination.put(destination.position() + row * rowBytes, texels, storedRow * rowBytes, rowBytes);
            }
        } finally {
            NativeBuffers.free(texels);
        }
    }

    private static void fetch(GlTexture texture, TextureFormat format, ByteBuffer texels) {
        boolean isSigned = format == TextureFormat.BC4_SIGNED || format == TextureFormat.BC5_SIGNED;
        int previous = texture.bind();
        PixelStore pack = PixelStore.pack();
        pack.begin(PixelStore.CLIENT_MEMORY);
        int faceBytes = texels.limit() / texture.imageTargets();
        for (int face = 0; face < texture.imageTargets(); face++) {
            glGetTexImage(
                    texture.imageTarget(face),
                    0,
                    GL_RGBA,
                    isSigned ? GL_BYTE : GL_UNSIGNED_BYTE,
                    texels.slice(face * faceBytes, faceBytes));
        }
        pack.end();
        texture.restoreBinding(previous);
        if (isSigned) {
            // Values from -1 to 1 become bytes from 0 to 255.
            for (int i = 0; i < texels.limit(); i++) {
                float value = Math.max(-1, texels.get(i) / 127f);
                texels.put(i, (byte) Math.round(255 * (value / 2 + 0.5f)));
            }
        }
        // Reading back ignores the swizzle that makes one channel grey.
        if (GlFormats.isGrey(format)) {
            for (int red = 0; red < texels.limit(); red += CHANNELS) {
                texels.put(red + 1, texels.get(red)).put(red + 2, texels.get(red));
            }
        }
    }
}
