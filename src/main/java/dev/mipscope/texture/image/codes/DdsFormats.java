package dev.mipscope.texture.image.codes;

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

import dev.mipscope.texture.texel.BitMaskEncoding;
import dev.mipscope.texture.texel.EtcEncoding;
import dev.mipscope.texture.texel.FloatEncoding;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.TexelEncoding;
import dev.mipscope.texture.texel.TexelEncoding.AsIs;

/** Maps a DDS file's FourCC or DXGI_FORMAT number to a {@link TexelEncoding}. */
public final class DdsFormats {
    private DdsFormats() {}

    public static TexelEncoding ofFourCc(String name) throws ImageException {
        return switch (name) {
            case "DXT1" -> new AsIs(BC1);
            case "DXT2", "DXT3" -> new AsIs(BC2);
            case "DXT4", "DXT5", "RXGB", "A2D5", "xGxR", "xGBR", "RxBG", "RBxG", "xRBG", "RGxB" -> new AsIs(BC3);
            case "ATI1", "BC4U" -> new AsIs(BC4);
            case "BC4S" -> new AsIs(BC4_SIGNED);
            case "ATI2", "BC5U", "A2XY" -> new AsIs(BC5);
            case "BC5S" -> new AsIs(BC5_SIGNED);
            case "BC6H" -> new AsIs(BC6H);
            case "BC7", "BC7L" -> new AsIs(BC7);
            case "ETC", "ETC1", "ETC2" -> EtcEncoding.RGB;
            case "D3DFMT 20" -> BitMaskEncoding.of("bgr", 8);
            case "D3DFMT 21" -> BitMaskEncoding.of("bgra", 8);
            case "D3DFMT 22" -> BitMaskEncoding.of("bgrx", 8);
            case "D3DFMT 23" -> BitMaskEncoding.packed("bgr", 5, 6, 5);
            case "D3DFMT 25" -> BitMaskEncoding.packed("bgra", 5, 5, 5, 1);
            case "D3DFMT 26" -> BitMaskEncoding.of("bgra", 4);
            case "D3DFMT 32" -> BitMaskEncoding.of("rgba", 8);
            case "D3DFMT 34" -> BitMaskEncoding.of("rg", 16);
            case "D3DFMT 50" -> BitMaskEncoding.of("l", 8);
            case "D3DFMT 81" -> BitMaskEncoding.of("l", 16);
            case "D3DFMT 36" -> BitMaskEncoding.of("rgba", 16);
            case "D3DFMT 110" -> BitMaskEncoding.signed("rgba", 16);
            case "D3DFMT 111" -> FloatEncoding.halves(1);
            case "D3DFMT 112" -> FloatEncoding.halves(2);
            case "D3DFMT 113" -> FloatEncoding.halves(4);
            case "D3DFMT 114" -> FloatEncoding.singles(1);
            case "D3DFMT 115" -> FloatEncoding.singles(2);
            case "D3DFMT 116" -> FloatEncoding.singles(4);
            default -> throw ImageException.unsupported("the DDS format " + name);
        };
    }

    /** Returns the encoding of a DXGI_FORMAT. The typeless, UNORM and sRGB forms of a format have the same bytes. */
    public static TexelEncoding ofDxgi(int format) throws ImageException {
        return switch (format) {
            case 70, 71, 72 -> new AsIs(BC1);
            case 73, 74, 75 -> new AsIs(BC2);
            case 76, 77, 78 -> new AsIs(BC3);
            case 79, 80 -> new AsIs(BC4);
            case 81 -> new AsIs(BC4_SIGNED);
            case 82, 83 -> new AsIs(BC5);
            case 84 -> new AsIs(BC5_SIGNED);
            case 94, 95 -> new AsIs(BC6H);
            case 96 -> new AsIs(BC6H_SIGNED);
            case 97, 98, 99 -> new AsIs(BC7);
            case 27, 28, 29 -> BitMaskEncoding.of("rgba", 8);
            case 87, 90, 91 -> BitMaskEncoding.of("bgra", 8);
            case 88, 92, 93 -> BitMaskEncoding.of("bgrx", 8);
            case 48, 49 -> BitMaskEncoding.of("rg", 8);
            case 60, 61 -> BitMaskEncoding.of("r", 8);
            case 65 -> BitMaskEncoding.of("a", 8);
            case 11 -> BitMaskEncoding.of("rgba", 16);
            case 35 -> BitMaskEncoding.of("rg", 16);
            case 56 -> BitMaskEncoding.of("r", 16);
            case 115 -> BitMaskEncoding.of("bgra", 4);
            case 23, 24 -> BitMaskEncoding.packed("rgba", 10, 10, 10, 2);
            case 85 -> BitMaskEncoding.packed("bgr", 5, 6, 5);
            case 86 -> BitMaskEncoding.packed("bgra", 5, 5, 5, 1);
            case 31 -> BitMaskEncoding.signed("rgba", 8);
            case 51 -> BitMaskEncoding.signed("rg", 8);
            case 63 -> BitMaskEncoding.signed("r", 8);
            case 13 -> BitMaskEncoding.signed("rgba", 16);
            case 37 -> BitMaskEncoding.signed("rg", 16);
            case 58 -> BitMaskEncoding.signed("r", 16);
            case 10 -> FloatEncoding.halves(4);
            case 34 -> FloatEncoding.halves(2);
            case 54 -> FloatEncoding.halves(1);
            case 2 -> FloatEncoding.singles(4);
            case 6 -> FloatEncoding.singles(3);
            case 16 -> FloatEncoding.singles(2);
            case 41 -> FloatEncoding.singles(1);
            case 26 -> FloatEncoding.R11_G11_B10;
            case 67 -> FloatEncoding.RGB9_E5;
            default -> throw ImageException.unsupported("the DDS format DXGI " + Integer.toUnsignedString(format));
        };
    }

    /** Returns a FourCC as text, or names the D3DFMT number that Direct3D 9 puts in its place. */
    public static String fourCcName(int code) {
        StringBuilder name = new StringBuilder();
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            char character = (char) (code >> shift & 0xFF);
            if (character == 0 && shift == 24) {
                break;
            }
            if (character < ' ' || character > '~') {
                return "D3DFMT " + Integer.toUnsignedString(code);
            }
            name.append(character);
        }
        return name.toString().strip();
    }

    /**
     * Returns the swizzle that undoes a code for BC3 with one colour moved into alpha, or "rgba" for any other code. A code
     * names what each stored channel holds, with x for nothing.
     */
    public static String swizzleOf(String code) {
        return switch (code) {
            case "xGxR", "A2D5" -> "ag01";
            case "xGBR", "RXGB" -> "agb1";
            case "RxBG" -> "rab1";
            case "RBxG" -> "rag1";
            case "xRBG" -> "gab1";
            case "RGxB" -> "rga1";
            default -> "rgba";
        };
    }
}
