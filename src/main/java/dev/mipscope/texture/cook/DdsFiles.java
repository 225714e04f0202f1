package dev.mipscope.texture.cook;

import dev.mipscope.api.Compression;
import dev.mipscope.api.TextureKind;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.cache.CookedLevels;
import dev.mipscope.texture.image.Image;
import dev.mipscope.texture.texel.LevelArena;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Cooks generated texels into a DDS file, which can stream without the cache. Any thread may call it. */
public final class DdsFiles {
    /** glTF's default alpha cutoff of one half, out of 255. */
    private static final int MASK_CUTOFF = 128;

    /** DDSD_CAPS, HEIGHT, WIDTH, PIXELFORMAT, MIPMAPCOUNT and LINEARSIZE. */
    private static final int FLAGS = 0x1 | 0x2 | 0x4 | 0x1000 | 0x20000 | 0x80000;

    /** DDSCAPS_TEXTURE, COMPLEX and MIPMAP. */
    private static final int CAPS = 0x1000 | 0x8 | 0x400000;

    private DdsFiles() {}

    /**
     * Writes a full mip chain, which is compressed however small the image is. {@code argb} holds 0xAARRGGBB texels,
     * top row first.
     */
    public static void write(int width, int height, int[] argb, TextureKind kind, OutputStream out) throws IOException {
        if (argb.length != (long) width * height) {
            throw new IllegalArgumentException("width=" + width + " height=" + height + " texels=" + argb.length);
        }
        MipChain top = new MipChain(TextureFormat.RGBA8, width, height, 1);
        Image image = new Image(top, List.of(), Image.Treatment.COMPRESS, 0, List.of(), levels -> {
            ByteBuffer rgba = levels.get(0).data().duplicate().order(ByteOrder.BIG_ENDIAN);
            for (int i = 0; i < argb.length; i++) {
                rgba.putInt(4 * i, Integer.rotateLeft(argb[i], Byte.SIZE));
            }
        });
        int cutoff = kind == TextureKind.MASKED_COLOR ? MASK_CUTOFF : 0;
        try (LevelArena arena = new LevelArena()) {
            // The two false arguments keep level 0 in the result, and compress even an image that looks like a palette.
            CookedLevels cooked = new CookRecipe(image, kind, cutoff, Compression.BC, false).compress(arena, false);
            out.write(header(cooked.metadata().chain()));
            out.write(cooked.copyTo(ByteBuffer.allocate(cooked.sizeBytes())).array());
        }
    }

    /** Returns the DDS header for a chain in BC1, BC3, BC4, BC5 or RGBA8. */
    public static byte[] header(MipChain chain) {
        String fourCc =
                switch (chain.format()) {
                    case BC1 -> "DXT1";
                    case BC3 -> "DXT5";
                    case BC4 -> "ATI1";
                    case BC5 -> "ATI2";
                    // Direct3D's number for A8B8G8R8 stands in for a FourCC.
                    case RGBA8 -> "\40\0\0\0";
                    default -> throw new IllegalArgumentException("format=" + chain.format());
                };
        ByteBuffer header = ByteBuffer.allocate(128).order(ByteOrder.LITTLE_ENDIAN);
        header.put("DDS ".getBytes(StandardCharsets.US_ASCII)).putInt(124).putInt(FLAGS);
        header.putInt(chain.height()).putInt(chain.width()).putInt((int) chain.levelBytes(0));
        header.putInt(0).putInt(chain.mipCount());
        // DDS_PIXELFORMAT: its size, the DDPF_FOURCC flag and the FourCC.
        header.position(76).putInt(32).putInt(0x4).put(fourCc.getBytes(StandardCharsets.US_ASCII));
        return header.putInt(108, CAPS).array();
    }
}
