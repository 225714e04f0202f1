package dev.mipscope.api;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * A chain of mips that the host reads itself, from a jar or a pack of its own. Its levels go to the GPU as they are,
 * and are neither cooked nor cached. Load one with {@link TextureRequest#ofSource}.
 *
 * <p>The size, the mip count and the format are asked once, on the thread that loads. A source that throws there, or
 * states an impossible shape, counts as an image that cannot be read.
 *
 * <p>Mipscope closes nothing. A read that was already queued can come just after the texture is closed, and its result
 * is ignored. None comes after {@link Mipscope#close} has returned, so that is the time to close the files that a source reads.
 */
public interface MipSource {
    /**
     * How texels are stored. The BC formats are those of Direct3D and DDS: blocks of 4 x 4 texels, of 8 bytes in BC1 and
     * BC4 and 16 in the others. The format alone says whether colours are sRGB; the {@link TextureKind} does not.
     */
    enum Format {
        /** Four bytes a texel: red, green, blue and alpha. */
        RGBA8,
        /** {@link #RGBA8} with sRGB colours. */
        RGBA8_SRGB,
        /** Also called DXT1: colour, and one bit of alpha. */
        BC1,
        /** {@link #BC1} with sRGB colours. */
        BC1_SRGB,
        /** Also called DXT3: colour, and four bits of alpha. */
        BC2,
        /** {@link #BC2} with sRGB colours. */
        BC2_SRGB,
        /** Also called DXT5: colour and smooth alpha. */
        BC3,
        /** {@link #BC3} with sRGB colours. */
        BC3_SRGB,
        /** One channel, from 0 to 1. */
        BC4,
        /** One channel, from -1 to 1. */
        BC4_SIGNED,
        /** Two channels, from 0 to 1. */
        BC5,
        /** Two channels, from -1 to 1. */
        BC5_SIGNED,
        /** Floating-point colour that is never negative. */
        BC6H,
        /** Floating-point colour with a sign. */
        BC6H_SIGNED,
        /** Colour and alpha at high quality. */
        BC7,
        /** {@link #BC7} with sRGB colours. */
        BC7_SRGB
    }

    /** Returns the width of level 0, the largest, in texels: from 1 to 16,384. */
    int width();

    /** Returns the height of level 0 in texels: from 1 to 16,384. */
    int height();

    /** Returns how many levels there are: at least one, and at most as many as reach 1 x 1. */
    int mipCount();

    /** Returns the format of every level. */
    Format format();

    /** Returns whether this is one picture, which is the default, a cube map or an array. A cube map must be square. */
    default TextureShape shape() {
        return TextureShape.FLAT;
    }

    /** Returns the number of layers, from 1 to 2,048. It is called only for an array. */
    default int layers() {
        return 1;
    }

    /**
     * Puts one whole level into a buffer, whose position must end at its limit.
     *
     * <p>Level {@code n} is {@code max(1, width >> n)} by {@code max(1, height >> n)} texels. Its bytes are its rows of
     * blocks, or of texels for RGBA8, from the top of the image down and with no padding, as in a DDS file. A side that is
     * no multiple of 4 is rounded up to whole blocks. A level holds all faces or layers, one after another.
     *
     * <p>This is called on Mipscope's I/O threads, on several at once, and again whenever a level streams back in; it
     * must give the same bytes each time. It may block, and other textures then go ahead, but it must not call Mipscope.
     * If it throws anything, or leaves the buffer short, the texture keeps the mips that it has, one warning gives the
     * cause, and its limit is {@code ReadError}.
     *
     * @param destination a buffer of exactly the level's size, at position 0, that no other read uses. It need not be
     *     direct, and must not be written to after the call
     */
    void read(int level, ByteBuffer destination) throws IOException;
}
