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
import java.util.Locale;
import java.util.Set;

/** Maps a KTX 1 file's OpenGL format and type numbers to a {@link TexelEncoding}. */
public final class Ktx1Formats {
    private static final int FIRST_ASTC = 0x93B0;
    private static final int FIRST_SRGB_ASTC = 0x93D0;

    private Ktx1Formats() {}

    /**
     * Returns the encoding of a compressed internal format. The linear and sRGB forms of a format have the same bytes.
     */
    public static TexelEncoding compressed(int internalFormat) throws ImageException {
        for (int first : new int[] {FIRST_ASTC, FIRST_SRGB_ASTC}) {
            if (internalFormat >= first && internalFormat < first + AstcEncoding.FOOTPRINTS) {
                return new AstcEncoding(internalFormat - first, first == FIRST_SRGB_ASTC);
            }
        }
        return switch (internalFormat) {
            case 0x83F0, 0x8C4C -> new AsIs(BC1_RGB);
            case 0x83F1, 0x8C4D -> new AsIs(BC1);
            case 0x83F2, 0x8C4E -> new AsIs(BC2);
            case 0x83F3, 0x8C4F -> new AsIs(BC3);
            case 0x8DBB, 0x8C70, 0x87F9 -> new AsIs(BC4);
            case 0x8DBC -> new AsIs(BC4_SIGNED);
            case 0x8DBD, 0x87FA -> new AsIs(BC5);
            case 0x8DBE -> new AsIs(BC5_SIGNED);
            case 0x8E8F -> new AsIs(BC6H);
            case 0x8E8E -> new AsIs(BC6H_SIGNED);
            case 0x8E8C, 0x8E8D -> new AsIs(BC7);
            case 0x8D64, 0x9274, 0x9275 -> EtcEncoding.RGB;
            case 0x9276, 0x9277 -> EtcEncoding.RGB_A1;
            case 0x9278, 0x9279 -> EtcEncoding.RGBA;
            case 0x9270 -> EtcEncoding.R;
            case 0x9271 -> EtcEncoding.SIGNED_R;
            case 0x9272 -> EtcEncoding.RG;
            case 0x9273 -> EtcEncoding.SIGNED_RG;
            case 0x8C00, 0x8C01, 0x8C02, 0x8C03, 0x8A54, 0x8A55, 0x8A56, 0x8A57, 0x9137, 0x9138 ->
                throw ImageException.unsupported("a KTX with PVRTC compression");
            default -> throw ImageException.unsupported("the KTX format " + hex(internalFormat));
        };
    }

    public static TexelEncoding uncompressed(int format, int type) throws ImageException {
        String channels =
                switch (format) {
                    case 0x1903 -> "r";
                    case 0x8227 -> "rg";
                    case 0x1907, 0x8C40 -> "rgb";
                    case 0x1908, 0x8C42 -> "rgba";
                    case 0x80E0 -> "bgr";
                    case 0x80E1 -> "bgra";
                    case 0x1906 -> "a";
                    case 0x1909 -> "l";
                    case 0x190A -> "la";
                    default -> throw ImageException.unsupported("the KTX format " + hex(format));
                };
        // A packed type has its first channel in the highest bits, unless it is a reversed one.
        String reversed = new StringBuilder(channels).reverse().toString();
        int count = channels.length();
        boolean inOrder = "rgba".startsWith(channels) || channels.equals("l");
        TexelEncoding encoding =
                switch (type) {
                    case 0x1401 -> BitMaskEncoding.of(channels, 8);
                    case 0x1400 -> BitMaskEncoding.signed(channels, 8);
                    case 0x1403 -> BitMaskEncoding.of(channels, 16);
                    case 0x1402 -> BitMaskEncoding.signed(channels, 16);
                    case 0x140B, 0x8D61 -> inOrder ? FloatEncoding.halves(count) : null;
                    case 0x1406 -> inOrder ? FloatEncoding.singles(count) : null;
                    case 0x8363 -> count == 3 ? BitMaskEncoding.packed(reversed, 5, 6, 5) : null;
                    case 0x8033 -> count == 4 ? BitMaskEncoding.of(reversed, 4) : null;
                    case 0x8034 -> count == 4 ? BitMaskEncoding.packed(reversed, 1, 5, 5, 5) : null;
                    case 0x8367 -> count == 4 ? BitMaskEncoding.of(channels, 8) : null;
                    case 0x8368 -> count == 4 ? BitMaskEncoding.packed(channels, 10, 10, 10, 2) : null;
                    case 0x8C3B -> FloatEncoding.R11_G11_B10;
                    case 0x8C3E -> FloatEncoding.RGB9_E5;
                    default -> null;
                };
        if (encoding == null) {
            throw ImageException.unsupported("the KTX format " + hex(format) + " of type " + hex(type));
        }
        return encoding;
    }

    /** Returns whether texels with four channels are meant for an RGB texture, which ignores the fourth. */
    public static boolean dropsAlpha(int format, int internalFormat) {
        return Set.of(0x1908, 0x80E1).contains(format)
                && Set.of(0x1907, 0x8051, 0x8C40, 0x8C41).contains(internalFormat);
    }

    private static String hex(int number) {
        return "0x" + Integer.toHexString(number).toUpperCase(Locale.ROOT);
    }
}
