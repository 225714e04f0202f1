package dev.mipscope.texture.texel;

import dev.mipscope.texture.TextureFormat;
import java.nio.ByteBuffer;

/** BC1, BC2 or BC3 that has to be decoded, because it needs {@link TexelCorrections}. */
public record S3tc(TextureFormat format) implements TexelEncoding {
    public static boolean decodes(TextureFormat format) {
        return format == TextureFormat.BC1 || format == TextureFormat.BC2 || format == TextureFormat.BC3;
    }

    @Override
    public Block block() {
        return new Block(4, 4, format.blockBytes());
    }

    @Override
    public void decode(ByteBuffer stored, MipLevelData level) {
        int[] colors = new int[4];
        int at = 0;
        for (int top = 0; top < level.height(); top += 4) {
            for (int left = 0; left < level.width(); left += 4, at += format.blockBytes()) {
                long alphaBlock = stored.getLong(at);
                long colorBlock = stored.getLong(at + format.blockBytes() - 8);
                fill(colors, (int) colorBlock & 0xFFFF, (int) colorBlock >>> 16);
                for (int i = 0; i < 16; i++) {
                    int x = left + i % 4;
                    int y = top + i / 4;
                    if (x < level.width() && y < level.height()) {
                        int color = colors[(int) (colorBlock >> (32 + 2 * i)) & 3];
                        int texel =
                                format == TextureFormat.BC1 ? color : (color & 0xFFFFFF) | alpha(alphaBlock, i) << 24;
                        level.data().putInt(4 * (y * level.width() + x), texel);
                    }
                }
            }
        }
    }

    private void fill(int[] colors, int first, int second) {
        boolean cutsOut = format == TextureFormat.BC1 && first <= second;
        colors[0] = blend(first, 1, second, 0);
        colors[1] = blend(first, 0, second, 1);
        colors[2] = blend(first, cutsOut ? 1 : 2, second, 1);
        colors[3] = cutsOut ? 0 : blend(first, 1, second, 2);
    }

    /** Interpolates two RGB565 colours to an opaque RGBA8 colour. */
    private static int blend(int first, int firstParts, int second, int secondParts) {
        int rgba = 0xFF;
        for (int shift = 0; shift < 16; shift += shift == 5 ? 6 : 5) {
            int max = shift == 5 ? 63 : 31;
            int sum = (first >> shift & max) * firstParts + (second >> shift & max) * secondParts;
            rgba = rgba << 8 | Math.round(255f * sum / (max * (firstParts + secondParts)));
        }
        return rgba;
    }

    private int alpha(long block, int texel) {
        if (format == TextureFormat.BC2) {
            return 17 * ((int) (block >> (4 * texel)) & 0xF);
        }
        int first = (int) block & 0xFF;
        int second = (int) block >> 8 & 0xFF;
        int code = (int) (block >> (16 + 3 * texel)) & 7;
        int steps = first > second ? 7 : 5;
        if (code > steps) {
            return code == 6 ? 0 : 0xFF;
        }
        int step = code == 1 ? steps : Math.max(0, code - 1);
        return (first * (steps - step) + second * step + steps / 2) / steps;
    }
}
