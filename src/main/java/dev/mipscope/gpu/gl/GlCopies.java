package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.api.TextureShape;
import dev.mipscope.gpu.device.DeviceFeature;
import dev.mipscope.gpu.gl.driver.BindPoint;
import dev.mipscope.gpu.gl.driver.GlCalls;
import dev.mipscope.gpu.gl.driver.GlFeatures;
import dev.mipscope.gpu.gl.driver.PixelStore;
import dev.mipscope.texture.MipChain;
import org.lwjgl.opengl.GL43C;

/** Uploads and copies texels and bytes, leaving the context's bindings and pixel-store state unchanged. */
final class GlCopies {
    private static final int WINDOW_FRAMEBUFFER = 0;

    private final PixelStore unpack = PixelStore.unpack();
    private final PixelStore pack = PixelStore.pack();
    private final GlFeatures features;
    private final Framebuffers framebuffers;
    private final BufferMirrors mirrors;

    GlCopies(GlFeatures features, Framebuffers framebuffers, BufferMirrors mirrors) {
        this.features = features;
        this.framebuffers = framebuffers;
        this.mirrors = mirrors;
    }

    /**
     * Uploads rows of one level. Without persistent mapping, they go straight from the buffer's copy in the process's
     * own memory, and never pass through the buffer.
     */
    void uploadRows(GlTexture texture, int level, int firstRow, int rowCount, GlBuffer source, long offsetBytes) {
        int previous = texture.bind();
        unpack.begin(source.isMirrored() ? PixelStore.CLIENT_MEMORY : source.name());
        writeRows(texture, level, firstRow, rowCount, source.mirrorAddress() + offsetBytes);
        unpack.end();
        texture.restoreBinding(previous);
    }

    void copyBuffer(GlBuffer source, int fromBytes, GlBuffer destination, int toBytes, int sizeBytes) {
        int previousRead = BindPoint.COPY_READ.bind(source.name());
        int previousWrite = BindPoint.COPY_WRITE.bind(destination.name());
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, fromBytes, toBytes, sizeBytes);
        BindPoint.COPY_WRITE.restore(previousWrite);
        BindPoint.COPY_READ.restore(previousRead);
        mirrors.markCopied(destination, toBytes, sizeBytes);
    }

    void copySmallestLevels(GlTexture source, GlTexture destination, int mips) {
        MipChain from = source.chain();
        // Levels that an image copy cannot take are always the smallest, and go through a pixel buffer.
        int bufferedMips = 0;
        while (bufferedMips < mips && !canCopyImage(from, from.mipCount() - 1 - bufferedMips)) {
            bufferedMips++;
        }
        if (bufferedMips > 0) {
            copyThroughBuffer(source, destination, bufferedMips);
        }
        for (int mip = bufferedMips + 1; mip <= mips; mip++) {
            int level = from.mipCount() - mip;
            GL43C.glCopyImageSubData(
                    source.name(),
                    source.glTarget(),
                    level,
                    0,
                    0,
                    0,
                    destination.name(),
                    destination.glTarget(),
                    destination.chain().mipCount() - mip,
                    0,
                    0,
                    0,
                    from.levelWidth(level),
                    from.levelHeight(level),
                    from.layers().count());
        }
    }

    void generateMips(GlTexture texture) {
        int previous = texture.bind();
        glGenerateMipmap(texture.glTarget());
        texture.restoreBinding(previous);
    }

    void resolve(GlTexture source, GlTexture destination) {
        blit(source, framebuffers.get(destination, null));
    }

    void copyToBuffer(GlTexture source, GlBuffer destination, int offsetBytes) {
        int previous = source.bind();
        pack.begin(destination.name());
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RG_INTEGER, GL_UNSIGNED_INT, offsetBytes);
        pack.end();
        source.restoreBinding(previous);
        mirrors.markCopied(
                destination, offsetBytes, Math.toIntExact(source.desc().sizeBytes()));
    }

    void copyToWindow(GlTexture source) {
        blit(source, WINDOW_FRAMEBUFFER);
    }

    private boolean canCopyImage(MipChain chain, int level) {
        if (chain.format().isCompressed() && chain.layers().shape() == TextureShape.CUBE) {
            // AMD's own driver is reported to copy these wrongly, and a scene has too few for their speed to matter.
            return false;
        }
        boolean underOneBlock = Math.min(chain.levelWidth(level), chain.levelHeight(level))
                < chain.format().blockSide();
        return features.has(underOneBlock ? DeviceFeature.SMALL_IMAGE_COPIES : DeviceFeature.IMAGE_COPIES);
    }

    /** Copies levels through a pixel buffer of their own, which the driver frees once the GPU has finished with it. */
    private void copyThroughBuffer(GlTexture source, GlTexture destination, int mips) {
        MipChain levels = source.chain().smallest(mips);
        int pixelBuffer = glGenBuffers();
        int previous = source.bind();
        pack.begin(pixelBuffer);
        glBufferData(GL_PIXEL_PACK_BUFFER, levels.sizeBytes(), GL_STREAM_COPY);
        for (int i = 0; i < mips; i++) {
            int level = source.chain().mipCount() - mips + i;
            for (int face = 0; face < source.imageTargets(); face++) {
                long offsetBytes = levels.levelOffsetBytes(i) + face * levels.layerBytes(i);
                if (levels.format().isCompressed()) {
                    glGetCompressedTexImage(source.imageTarget(face), level, offsetBytes);
                } else {
                    int type = GlFormats.texelType(levels.format());
                    glGetTexImage(source.imageTarget(face), level, GL_RGBA, type, offsetBytes);
                }
            }
        }
        pack.end();
        glBindTexture(destination.glTarget(), destination.name());
        unpack.begin(pixelBuffer);
        for (int i = 0; i < mips; i++) {
            int level = destination.chain().mipCount() - mips + i;
            writeRows(destination, level, 0, levels.blockRows(i), levels.levelOffsetBytes(i));
        }
        unpack.end();
        source.restoreBinding(previous);
        glDeleteBuffers(pixelBuffer);
    }

    /** Fills rows of the bound texture from an offset in the bound pixel buffer or, with none bound, from an address. */
    private static void writeRows(GlTexture texture, int level, int firstRow, int rowCount, long source) {
        MipChain chain = texture.chain();
        int layerRows = chain.layerRows(level);
        for (int done = 0; done < rowCount; ) {
            int row = (firstRow + done) % layerRows;
            int rows = Math.min(rowCount - done, layerRows - row);
            int layer = (firstRow + done) / layerRows;
            writeLayerRows(texture, level, layer, row, rows, source + (long) done * chain.rowBytes(level));
            done += rows;
        }
    }

    private static void writeLayerRows(
            GlTexture texture, int level, int layer, int firstRow, int rowCount, long source) {
        MipChain chain = texture.chain();
        int target = texture.imageTarget(layer);
        boolean isArray = texture.shape() == TextureShape.ARRAY;
        int y = firstRow * chain.format().blockSide();
        int width = chain.levelWidth(level);
        // The last row of blocks may reach past the level's edge, and OpenGL wants the true size.
        int height = Math.min(rowCount * chain.format().blockSide(), chain.levelHeight(level) - y);
        int sizeBytes = rowCount * chain.rowBytes(level);
        int type = GlFormats.texelType(chain.format());
        if (chain.format().isCompressed() && isArray) {
            glCompressedTexSubImage3D(
                    target, level, 0, y, layer, width, height, 1, texture.internalFormat(), sizeBytes, source);
        } else if (chain.format().isCompressed()) {
            glCompressedTexSubImage2D(target, level, 0, y, width, height, texture.internalFormat(), sizeBytes, source);
        } else if (isArray) {
            glTexSubImage3D(target, level, 0, y, layer, width, height, 1, GL_RGBA, type, source);
        } else {
            glTexSubImage2D(target, level, 0, y, width, height, GL_RGBA, type, source);
        }
    }

    private void blit(GlTexture source, int destination) {
        int width = source.desc().width();
        int height = source.desc().height();
        int previousRead = BindPoint.READ_FRAMEBUFFER.bind(framebuffers.get(source, null));
        int previousDraw = BindPoint.DRAW_FRAMEBUFFER.bind(destination);
        boolean scissor = glIsEnabled(GL_SCISSOR_TEST);
        boolean srgb = glIsEnabled(GL_FRAMEBUFFER_SRGB);
        glDisable(GL_SCISSOR_TEST);
        glDisable(GL_FRAMEBUFFER_SRGB);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        GlCalls.setEnabled(GL_SCISSOR_TEST, scissor);
        GlCalls.setEnabled(GL_FRAMEBUFFER_SRGB, srgb);
        BindPoint.DRAW_FRAMEBUFFER.restore(previousDraw);
        BindPoint.READ_FRAMEBUFFER.restore(previousRead);
    }
}
