package dev.mipscope.texture.image.codes;

import static dev.mipscope.texture.TextureFormat.BC1;
import static dev.mipscope.texture.TextureFormat.BC1_RGB;
import static dev.mipscope.texture.TextureFormat.BC2;
import static dev.mipscope.texture.TextureFormat.BC3;
import static dev.mipscope.texture.TextureFormat.BC4;
import static dev.mipscope.texture.TextureFormat.BC4_SIGNED;
import static dev.mipscope.texture.TextureFormat.BC5;
import static dev.mipscope.texture.TextureFormat.BC5_SIGNED;
import static dev.mipscope.texture.TextureFormat.BC6H;
import static dev.mipscope.texture.TextureFormat.BC6H_SIGNED;
import static dev.mipscope.texture.TextureFormat.BC7;

import dev.mipscope.texture.texel.AstcEncoding;
import dev.mipscope.texture.texel.BitMaskEncoding;
import dev.mipscope.texture.texel.EtcEncoding;
import dev.mipscope.texture.texel.FloatEncoding;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.TexelEncoding;
import dev.mipscope.texture.texel.TexelEncoding.AsIs;

/** Maps a KTX 2 file's VkFormat number to a {@link TexelEncoding}. */
public final class Ktx2Formats {
    private static final int FIRST_PVRTC = 1000054000;
    private static final int FIRST_HDR_ASTC = 1000066000;

    private Ktx2Formats() {}

    /** Returns the encoding of a VkFormat. The UNORM and sRGB forms of a format have the same bytes. */
    public static TexelEncoding of(int format) throws ImageException {
        int astc = format - AstcEncoding.FIRST_VK_FORMAT;
        if (astc >= 0 && astc < 2 * AstcEncoding.FOOTPRINTS) {
            return new AstcEncoding(astc / 2, astc % 2 == 1);
        }
        if (format >= FIRST_PVRTC && format < FIRST_PVRTC + 8) {
            throw ImageException.unsupported("a KTX 2 with PVRTC compression");
        }
        if (format >= FIRST_HDR_ASTC && format < FIRST_HDR_ASTC + AstcEncoding.FOOTPRINTS) {
            throw ImageException.unsupported("a KTX 2 in ASTC or UASTC of high dynamic range");
        }
        return switch (format) {
            case 131, 132 -> new AsIs(BC1_RGB);
            case 133, 134 -> new AsIs(BC1);
            case 135, 136 -> new AsIs(BC2);
            case 137, 138 -> new AsIs(BC3);
            case 139 -> new AsIs(BC4);
            case 140 -> new AsIs(BC4_SIGNED);
            case 141 -> new AsIs(BC5);
            case 142 -> new AsIs(BC5_SIGNED);
            case 143 -> new AsIs(BC6H);
            case 144 -> new AsIs(BC6H_SIGNED);
            case 145, 146 -> new AsIs(BC7);
            case 147, 148 -> EtcEncoding.RGB;
            case 149, 150 -> EtcEncoding.RGB_A1;
            case 151, 152 -> EtcEncoding.RGBA;
            case 153 -> EtcEncoding.R;
            case 154 -> EtcEncoding.SIGNED_R;
            case 155 -> EtcEncoding.RG;
            case 156 -> EtcEncoding.SIGNED_RG;
            case 9, 15 -> BitMaskEncoding.of("r", 8);
            case 16, 22 -> BitMaskEncoding.of("rg", 8);
            case 23, 29 -> BitMaskEncoding.of("rgb", 8);
            case 30, 36 -> BitMaskEncoding.of("bgr", 8);
            case 37, 43, 51, 57 -> BitMaskEncoding.of("rgba", 8);
            case 44, 50 -> BitMaskEncoding.of("bgra", 8);
            case 70 -> BitMaskEncoding.of("r", 16);
            case 77 -> BitMaskEncoding.of("rg", 16);
            case 84 -> BitMaskEncoding.of("rgb", 16);
            case 91 -> BitMaskEncoding.of("rgba", 16);
            case 2 -> BitMaskEncoding.of("abgr", 4);
            case 3 -> BitMaskEncoding.of("argb", 4);
            case 4 -> BitMaskEncoding.packed("bgr", 5, 6, 5);
            case 5 -> BitMaskEncoding.packed("rgb", 5, 6, 5);
            case 6 -> BitMaskEncoding.packed("abgr", 1, 5, 5, 5);
            case 7 -> BitMaskEncoding.packed("argb", 1, 5, 5, 5);
            case 8 -> BitMaskEncoding.packed("bgra", 5, 5, 5, 1);
            case 58 -> BitMaskEncoding.packed("bgra", 10, 10, 10, 2);
            case 64 -> BitMaskEncoding.packed("rgba", 10, 10, 10, 2);
            case 10 -> BitMaskEncoding.signed("r", 8);
            case 17 -> BitMaskEncoding.signed("rg", 8);
            case 24 -> BitMaskEncoding.signed("rgb", 8);
            case 38 -> BitMaskEncoding.signed("rgba", 8);
            case 71 -> BitMaskEncoding.signed("r", 16);
            case 78 -> BitMaskEncoding.signed("rg", 16);
            case 92 -> BitMaskEncoding.signed("rgba", 16);
            case 76 -> FloatEncoding.halves(1);
            case 83 -> FloatEncoding.halves(2);
            case 90 -> FloatEncoding.halves(3);
            case 97 -> FloatEncoding.halves(4);
            case 100 -> FloatEncoding.singles(1);
            case 103 -> FloatEncoding.singles(2);
            case 106 -> FloatEncoding.singles(3);
            case 109 -> FloatEncoding.singles(4);
            case 122 -> FloatEncoding.R11_G11_B10;
            case 123 -> FloatEncoding.RGB9_E5;
            default ->
                throw ImageException.unsupported("the KTX 2 format VkFormat " + Integer.toUnsignedString(format));
        };
    }
}
