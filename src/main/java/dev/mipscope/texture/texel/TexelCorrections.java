package dev.mipscope.texture.texel;

import dev.mipscope.texture.TextureFormat;
import java.nio.ByteBuffer;

/**
 * The mirroring, flipping, swizzling and unpremultiplying that bring a decoded level into the renderer's form.
 *
 * @param mirrors whether left and right are to be exchanged
 * @param flips whether top and bottom are to be exchanged
 * @param swizzle the source of red, green, blue and alpha, as four characters of {@code rgba01}
 * @param isPremultiplied whether the stored colours were multiplied by alpha, which is to be undone
 */
public record TexelCorrections(boolean mirrors, boolean flips, String swizzle, boolean isPremultiplied) {
    public static final TexelCorrections NONE = new TexelCorrections(false, false, "rgba", false);
    public static final TexelCorrections FLIP = new TexelCorrections(false, true, "rgba", false);

    public TexelCorrections withSwizzle(String newSwizzle) {
        return new TexelCorrections(mirrors, flips, newSwizzle, isPremultiplied);
    }

    public TexelCorrections withPremultiplied(boolean premultiplied) {
        return new TexelCorrections(mirrors, flips, swizzle, premultiplied);
    }

    public boolean isSwizzled() {
        return !swizzle.equals(NONE.swizzle);
    }

    /** Corrects an RGBA8 or RGBA16F level in place. */
    public void apply(MipLevelData level) {
        if (flips) {
            flip(level);
        }
        if (mirrors || isSwizzled()) {
            rearrange(level);
        }
        if (isPremultiplied) {
            divideByAlpha(level);
        }
    }

    private static void flip(MipLevelData level) {
        byte[] upper = new byte[level.rowBytes()];
        byte[] lower = new byte[level.rowBytes()];
        for (int y = 0; y < level.height() / 2; y++) {
            level.readRow(y, upper);
            level.readRow(level.height() - 1 - y, lower);
            level.writeRow(y, lower);
            level.writeRow(level.height() - 1 - y, upper);
        }
    }

    private void rearrange(MipLevelData level) {
        int channelBytes = level.format().blockBytes() / 4;
        int one = channelBytes == 1 ? 0xFF : HalfFloats.ONE;
        byte[] before = new byte[level.rowBytes()];
        byte[] after = new byte[level.rowBytes()];
        int[] sources = swizzle.chars().map("rgba01"::indexOf).toArray();
        for (int y = 0; y < level.height(); y++) {
            level.readRow(y, before);
            for (int x = 0; x < level.width(); x++) {
                int from = mirrors ? level.width() - 1 - x : x;
                for (int channel = 0; channel < 4; channel++) {
                    int source = sources[channel];
                    for (int part = 0; part < channelBytes; part++) {
                        after[(4 * x + channel) * channelBytes + part] = source < 4
                                ? before[(4 * from + source) * channelBytes + part]
                                : (byte) (((source - 4) * one) >> (8 * part));
                    }
                }
            }
            level.writeRow(y, after);
        }
    }

    private static void divideByAlpha(MipLevelData level) {
        ByteBuffer data = level.data();
        boolean isHalf = level.format() == TextureFormat.RGBA16F;
        for (int texel = 0; texel < level.texelCount(); texel++) {
            float alpha = isHalf ? HalfFloats.toFloat(data.getShort(8 * texel + 6)) : level.alpha(texel) / 255f;
            for (int at = 4 * texel; alpha > 0 && at < 4 * texel + 3; at++) {
                if (isHalf) {
                    data.putShort(2 * at, HalfFloats.of(HalfFloats.toFloat(data.getShort(2 * at)) / alpha));
                } else {
                    data.put(at, (byte) Math.min(255, Math.round(Byte.toUnsignedInt(data.get(at)) / alpha)));
                }
            }
        }
    }
}
