package dev.mipscope.texture.image;

import static dev.mipscope.texture.TextureFormat.BC1;
import static dev.mipscope.texture.TextureFormat.BC2;
import static dev.mipscope.texture.TextureFormat.BC3;
import static dev.mipscope.texture.TextureFormat.BC4;
import static dev.mipscope.texture.TextureFormat.BC4_SIGNED;
import static dev.mipscope.texture.TextureFormat.BC5;
import static dev.mipscope.texture.TextureFormat.BC5_SIGNED;
import static dev.mipscope.texture.TextureFormat.BC6H;
import static dev.mipscope.texture.TextureFormat.BC6H_SIGNED;
import static dev.mipscope.texture.TextureFormat.BC7;

import dev.mipscope.texture.image.Encoding.AsIs;

/** Maps a KTX 2 file's VkFormat number to an {@link Encoding}. */
final class Ktx2Formats {
    private static final int FIRST_PVRTC = 1000054000;
    private static final int FIRST_HDR_ASTC = 1000066000;

    private Ktx2Formats() {}

    /** The UNORM and sRGB forms of a format have the same bytes. */
    static Encoding of(int format) throws ImageException {
        int astc = format - Astc.FIRST_VK_FORMAT;
        if (astc >= 0 && astc < 2 * Astc.FOOTPRINTS) {
            return new Astc(astc / 2, astc % 2 == 1);
        }
        if (format >= FIRST_PVRTC && format < FIRST_PVRTC + 8) {
            throw ImageException.unsupported("a KTX 2 with PVRTC compression");
        }
        if (format >= FIRST_HDR_ASTC && format < FIRST_HDR_ASTC + Astc.FOOTPRINTS) {
            throw ImageException.unsupported("a KTX 2 in ASTC or UASTC of high dynamic range");
        }
        return switch (format) {
            case 131, 132, 133, 134 -> new AsIs(BC1);
            case 135, 136 -> new AsIs(BC2);
            case 137, 138 -> new AsIs(BC3);
            case 139 -> new AsIs(BC4);
            case 140 -> new AsIs(BC4_SIGNED);
            case 141 -> new AsIs(BC5);
            case 142 -> new AsIs(BC5_SIGNED);
            case 143 -> new AsIs(BC6H);
            case 144 -> new AsIs(BC6H_SIGNED);
            case 145, 146 -> new AsIs(BC7);
            case 147, 148 -> Etc.RGB;
            case 149, 150 -> Etc.RGB_A1;
            case 151, 152 -> Etc.RGBA;
            case 153 -> Etc.R;
            case 154 -> Etc.SIGNED_R;
            case 155 -> Etc.RG;
            case 156 -> Etc.SIGNED_RG;
            case 9, 15 -> BitMasks.of("r", 8);
            case 16, 22 -> BitMasks.of("rg", 8);
            case 23, 29 -> BitMasks.of("rgb", 8);
            case 30, 36 -> BitMasks.of("bgr", 8);
            case 37, 43, 51, 57 -> BitMasks.of("rgba", 8);
            case 44, 50 -> BitMasks.of("bgra", 8);
            case 70 -> BitMasks.of("r", 16);
            case 77 -> BitMasks.of("rg", 16);
            case 84 -> BitMasks.of("rgb", 16);
            case 91 -> BitMasks.of("rgba", 16);
            case 2 -> BitMasks.of("abgr", 4);
            case 3 -> BitMasks.of("argb", 4);
            case 4 -> BitMasks.packed("bgr", 5, 6, 5);
            case 5 -> BitMasks.packed("rgb", 5, 6, 5);
            case 6 -> BitMasks.packed("abgr", 1, 5, 5, 5);
            case 7 -> BitMasks.packed("argb", 1, 5, 5, 5);
            case 8 -> BitMasks.packed("bgra", 5, 5, 5, 1);
            case 58 -> BitMasks.packed("bgra", 10, 10, 10, 2);
            case 64 -> BitMasks.packed("rgba", 10, 10, 10, 2);
            case 10 -> BitMasks.signed("r", 8);
            case 17 -> BitMasks.signed("rg", 8);
            case 24 -> BitMasks.signed("rgb", 8);
            case 38 -> BitMasks.signed("rgba", 8);
            case 71 -> BitMasks.signed("r", 16);
            case 78 -> BitMasks.signed("rg", 16);
            case 92 -> BitMasks.signed("rgba", 16);
            case 76 -> Floats.halves(1);
            case 83 -> Floats.halves(2);
            case 90 -> Floats.halves(3);
            case 97 -> Floats.halves(4);
            case 100 -> Floats.singles(1);
            case 103 -> Floats.singles(2);
            case 106 -> Floats.singles(3);
            case 109 -> Floats.singles(4);
            case 122 -> Floats.R11_G11_B10;
            case 123 -> Floats.RGB9_E5;
            default ->
                throw ImageException.unsupported("the KTX 2 format VkFormat " + Integer.toUnsignedString(format));
        };
    }
}
