package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL45C.*;
import static org.lwjgl.opengl.GL45C.GL_RG_INTEGER;
import static org.lwjgl.opengl.GL45C.GL_UNSIGNED_INT;

import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.NativeBuffers;
import dev.mipscope.texture.TextureFormat;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.lwjgl.system.MemoryUtil;

/** Uploads, copies and reads back texels, leaving the context's bindings and pixel-store state unchanged. */
final class GlCopies {
    private static final int WINDOW_FRAMEBUFFER = 0;

    private final PixelStore unpack = PixelStore.unpack();
    private final PixelStore pack = PixelStore.pack();
    private final Framebuffers framebuffers;

    GlCopies(Framebuffers framebuffers) {
        this.framebuffers = framebuffers;
    }

    void uploadRows(GlTexture texture, int level, int firstRow, int rowCount, GlBuffer source, long offsetBytes) {
        MipChain chain = texture.chain();
        int y = firstRow * chain.format().blockSide();
        int width = chain.levelWidth(level);
        // The last row of blocks may reach past the level's edge, and OpenGL wants the true size.
        int height = Math.min(rowCount * chain.format().blockSide(), chain.levelHeight(level) - y);
        unpack.begin(source.name());
        if (chain.format().isCompressed()) {
            int sizeBytes = rowCount * chain.rowBytes(level);
            glCompressedTextureSubImage2D(
                    texture.name(), level, 0, y, width, height, texture.internalFormat(), sizeBytes, offsetBytes);
        } else {
            int type = chain.format() == TextureFormat.RGBA16F ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE;
            glTextureSubImage2D(texture.name(), level, 0, y, width, height, GL_RGBA, type, offsetBytes);
        }
        unpack.end();
    }

    void copySmallestLevels(GlTexture source, GlTexture destination, int mips) {
        MipChain from = source.chain();
        MipChain to = destination.chain();
        for (int mip = 1; mip <= mips; mip++) {
            int fromLevel = from.mipCount() - mip;
            int toLevel = to.mipCount() - mip;
            int width = from.levelWidth(fromLevel);
            int height = from.levelHeight(fromLevel);
            glCopyImageSubData(
                    source.name(),
                    GL_TEXTURE_2D,
                    fromLevel,
                    0,
                    0,
                    0,
                    destination.name(),
                    GL_TEXTURE_2D,
                    toLevel,
                    0,
                    0,
                    0,
                    width,
                    height,
                    1);
        }
    }

    void resolve(GlTexture source, GlTexture destination) {
        blit(source, framebuffers.get(destination.name(), Framebuffers.NO_TEXTURE));
    }

    void copyToBuffer(GlTexture source, GlBuffer destination, long offsetBytes) {
        int sizeBytes = Math.toIntExact(source.desc().sizeBytes());
        pack.begin(destination.name());
        glGetTextureImage(source.name(), 0, GL_RG_INTEGER, GL_UNSIGNED_INT, sizeBytes, offsetBytes);
        pack.end();
    }

    void copyToWindow(GlTexture source) {
        blit(source, WINDOW_FRAMEBUFFER);
    }

    /** Fills the destination from its position on, and leaves the position where it was. */
    void readPixels(GlTexture texture, ByteBuffer destination) {
        if (texture.desc() instanceof TextureDesc.Sampled) {
            TexelReader.read(texture, pack, destination);
            return;
        }
        TextureDesc.Target target = texture.target();
        int rowBytes = target.width() * 4;
        int sizeBytes = Math.multiplyExact(rowBytes, target.height());
        Objects.checkFromIndexSize(destination.position(), sizeBytes, destination.limit());
        ByteBuffer bottomUp = MemoryUtil.memAlloc(sizeBytes);
        try {
            pack.begin(0);
            glGetTextureImage(texture.name(), 0, GL_RGBA, GL_UNSIGNED_BYTE, bottomUp);
            pack.end();
            for (int row = 0; row < target.height(); row++) {
                destination.put(
                        destination.position() + row * rowBytes, bottomUp, sizeBytes - (row + 1) * rowBytes, rowBytes);
            }
        } finally {
            NativeBuffers.free(bottomUp);
        }
    }

    private void blit(GlTexture source, int destination) {
        int width = source.target().width();
        int height = source.target().height();
        int from = framebuffers.get(source.name(), Framebuffers.NO_TEXTURE);
        boolean scissor = glIsEnabled(GL_SCISSOR_TEST);
        boolean srgb = glIsEnabled(GL_FRAMEBUFFER_SRGB);
        glDisable(GL_SCISSOR_TEST);
        glDisable(GL_FRAMEBUFFER_SRGB);
        glBlitNamedFramebuffer(
                from, destination, 0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        GlPipeline.setEnabled(GL_SCISSOR_TEST, scissor);
        GlPipeline.setEnabled(GL_FRAMEBUFFER_SRGB, srgb);
    }
}
