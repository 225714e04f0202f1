package dev.mipscope.bench.sponza;

import static org.lwjgl.opengl.EXTTextureCompressionS3TC.GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
import static org.lwjgl.opengl.EXTTextureCompressionS3TC.GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;
import static org.lwjgl.opengl.GL45C.GL_COMPRESSED_RED_RGTC1;
import static org.lwjgl.opengl.GL45C.GL_COMPRESSED_RG_RGTC2;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL45C.glCompressedTextureSubImage2D;
import static org.lwjgl.opengl.GL45C.glCopyImageSubData;
import static org.lwjgl.opengl.GL45C.glCreateTextures;
import static org.lwjgl.opengl.GL45C.glDeleteTextures;
import static org.lwjgl.opengl.GL45C.glTextureStorage2D;

import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The baseline: a texture that changes its mips at once, on the OpenGL thread. It reads them with one call from a plain
 * file that it keeps open, with no checksum, and copies on the GPU the levels that it has already.
 */
final class BareTexture implements AutoCloseable {
    private final MipChain chain;
    private final FileChannel file;
    private int name;
    private int mips;

    /** Writes the source's levels to the file. */
    BareTexture(MipChainSource source, Path plainFile) throws IOException {
        chain = source.chain();
        ByteBuffer levels = ByteBuffer.allocate((int) chain.sizeBytes());
        source.read(0, levels);
        file = FileChannel.open(Files.write(plainFile, levels.array()));
    }

    long sizeBytes() {
        return chain.sizeBytes();
    }

    /** Returns how many bytes it read, through a direct buffer that is large enough for them. */
    long resize(int newMips, ByteBuffer scratch) throws IOException {
        if (newMips == mips) {
            return 0;
        }
        int old = name;
        int sharedMips = Math.min(mips, newMips);
        int readBytes = (int) (chain.bytesOfSmallest(newMips) - chain.bytesOfSmallest(sharedMips));
        int first = chain.mipCount() - newMips;
        name = 0;
        if (newMips > 0) {
            name = glCreateTextures(GL_TEXTURE_2D);
            glTextureStorage2D(name, newMips, format(), chain.levelWidth(first), chain.levelHeight(first));
            read(chain.levelOffsetBytes(first), scratch.clear().limit(readBytes));
        }
        for (int level = 0, at = 0; level < newMips; level++) {
            int width = chain.levelWidth(first + level);
            int height = chain.levelHeight(first + level);
            if (level < newMips - sharedMips) {
                int levelBytes = (int) chain.levelBytes(first + level);
                glCompressedTextureSubImage2D(
                        name, level, 0, 0, width, height, format(), scratch.slice(at, levelBytes));
                at += levelBytes;
            } else {
                int oldLevel = level + mips - newMips;
                glCopyImageSubData(
                        old, GL_TEXTURE_2D, oldLevel, 0, 0, 0, name, GL_TEXTURE_2D, level, 0, 0, 0, width, height, 1);
            }
        }
        glDeleteTextures(old);
        mips = newMips;
        return readBytes;
    }

    @Override
    public void close() throws IOException {
        glDeleteTextures(name);
        file.close();
    }

    private void read(long offsetBytes, ByteBuffer destination) throws IOException {
        while (destination.hasRemaining()) {
            if (file.read(destination, offsetBytes + destination.position()) < 0) {
                throw new IOException("a file of levels was cut short");
            }
        }
    }

    private int format() {
        return switch (chain.format()) {
            case BC1 -> GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
            case BC3 -> GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;
            case BC4 -> GL_COMPRESSED_RED_RGTC1;
            case BC5 -> GL_COMPRESSED_RG_RGTC2;
            default -> throw new IllegalArgumentException("format=" + chain.format());
        };
    }
}
