package dev.mipscope.gpu.gl.driver;

import static org.lwjgl.opengl.EXTTextureCompressionS3TC.GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
import static org.lwjgl.opengl.EXTTextureSRGB.GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT;
import static org.lwjgl.opengl.GL33C.*;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.opengl.GL43C;
import org.lwjgl.system.MemoryStack;

/**
 * Tests a driver with small trial calls, for abilities that its list of extensions does not settle. The context's state
 * is left as it was.
 */
final class DriverTrials {
    /** A BC1 texture of 4 x 4 has three levels, of one block each. */
    private static final int SIDE = 4;

    private static final int LEVELS = 3;

    /** A recognisable BC1 block, which shows whether a copy arrived. */
    private static final long MARKED_BLOCK = 0x0123_4567_0123_4567L;

    private DriverTrials() {}

    /**
     * Returns whether an sRGB S3TC texture can be made. Some core profiles have the sRGB forms of S3TC without listing
     * their extension, most of which became core.
     */
    static boolean acceptsSrgbS3tc(boolean hasDebugOutput) {
        Runnable upload = () -> glDeleteTextures(createTexture(GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT, 0));
        return ErrorFlags.errorOf(upload, hasDebugOutput) == GL_NO_ERROR;
    }

    /**
     * Returns whether image copies of compressed levels under 4 x 4 work. AMD's own driver is reported to refuse them,
     * which leaves the levels unfilled.
     */
    static boolean copiesSmallLevels(boolean hasDebugOutput) {
        List<Long> copiedBlocks = new ArrayList<>();
        return ErrorFlags.errorOf(() -> copySmallLevels(copiedBlocks), hasDebugOutput) == GL_NO_ERROR
                && copiedBlocks.stream().allMatch(block -> block == MARKED_BLOCK);
    }

    private static void copySmallLevels(List<Long> copiedBlocks) {
        int from = createTexture(GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, MARKED_BLOCK);
        int to = createTexture(GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, 0);
        for (int level = 1; level < LEVELS; level++) {
            int side = SIDE >> level;
            GL43C.glCopyImageSubData(
                    from, GL_TEXTURE_2D, level, 0, 0, 0, to, GL_TEXTURE_2D, level, 0, 0, 0, side, side, 1);
            copiedBlocks.add(readBlock(to, level));
        }
        glDeleteTextures(new int[] {from, to});
    }

    private static int createTexture(int format, long block) {
        int name = glGenTextures();
        int previous = BindPoint.TEXTURE.bind(name);
        PixelStore unpack = PixelStore.unpack();
        unpack.begin(PixelStore.CLIENT_MEMORY);
        try (MemoryStack stack = MemoryStack.stackPush()) {
            ByteBuffer bytes = stack.malloc(Long.BYTES).putLong(0, block);
            for (int level = 0; level < LEVELS; level++) {
                glCompressedTexImage2D(GL_TEXTURE_2D, level, format, SIDE >> level, SIDE >> level, 0, bytes);
            }
        }
        unpack.end();
        BindPoint.TEXTURE.restore(previous);
        return name;
    }

    private static long readBlock(int texture, int level) {
        int previous = BindPoint.TEXTURE.bind(texture);
        PixelStore pack = PixelStore.pack();
        pack.begin(PixelStore.CLIENT_MEMORY);
        try (MemoryStack stack = MemoryStack.stackPush()) {
            ByteBuffer bytes = stack.calloc(Long.BYTES);
            glGetCompressedTexImage(GL_TEXTURE_2D, level, bytes);
            return bytes.getLong(0);
        } finally {
            pack.end();
            BindPoint.TEXTURE.restore(previous);
        }
    }
}
