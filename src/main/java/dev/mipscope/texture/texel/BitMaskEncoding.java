package dev.mipscope.texture.texel;

import dev.mipscope.texture.BlockShape;
import dev.mipscope.texture.TextureFormat;
import java.nio.ByteBuffer;

/**
 * An uncompressed texel of up to 64 bits, with a mask for each channel. A colour channel whose mask is 0 reads as 0,
 * and such an alpha reads as opaque.
 *
 * @param signedBits the masks of the channels that run from -1 to 1, which become 0 to 255 as in a normal map
 */
public record BitMaskEncoding(int texelBytes, long red, long green, long blue, long alpha, long signedBits)
        implements TexelEncoding {
    private static final BitMaskEncoding RGBA8 = new BitMaskEncoding(4, 0xFF, 0xFF00, 0xFF0000, 0xFF000000L, 0);

    /** Packs channels of equal width from the lowest bit up: {@code rgba}, {@code l} for grey, {@code x} for unused. */
    public static TexelEncoding of(String channels, int bits) {
        return packed(channels, bits, bits, bits, bits);
    }

    /** Packs channels from the lowest bit up as {@link #of} does, but with a width for each. */
    public static TexelEncoding packed(String channels, int... bits) {
        return masks(channels, bits).simplest();
    }

    public static TexelEncoding signed(String channels, int bits) {
        BitMaskEncoding masks = masks(channels, bits, bits, bits, bits);
        return new BitMaskEncoding(masks.texelBytes, masks.red, masks.green, masks.blue, masks.alpha, -1);
    }

    private static BitMaskEncoding masks(String channels, int... bits) {
        long[] masks = new long[6];
        int shift = 0;
        for (int i = 0; i < channels.length(); i++) {
            masks["rgbalx".indexOf(channels.charAt(i))] = ((1L << bits[i]) - 1) << shift;
            shift += bits[i];
        }
        long grey = masks[4];
        return new BitMaskEncoding(shift / 8, masks[0] | grey, masks[1] | grey, masks[2] | grey, masks[3], 0);
    }

    /** Returns a plain copy as the encoding if the masks describe RGBA8, and otherwise this encoding. */
    public TexelEncoding simplest() {
        return equals(RGBA8) ? new AsIs(TextureFormat.RGBA8) : this;
    }

    @Override
    public BlockShape block() {
        return BlockShape.ofTexel(texelBytes);
    }

    @Override
    public boolean isOnlyRed() {
        return red != 0 && (green | blue | alpha) == 0;
    }

    @Override
    public void decode(ByteBuffer stored, MipLevelData level) {
        for (int index = 0; index < level.texelCount(); index++) {
            long texel = 0;
            for (int part = 0; part < texelBytes; part++) {
                texel |= Byte.toUnsignedLong(stored.get(index * texelBytes + part)) << (Byte.SIZE * part);
            }
            int opacity = alpha == 0 ? 0xFF : channel(texel, alpha);
            level.data()
                    .putInt(
                            4 * index,
                            channel(texel, red)
                                    | channel(texel, green) << 8
                                    | channel(texel, blue) << 16
                                    | opacity << 24);
        }
    }

    private int channel(long texel, long mask) {
        int shift = Long.numberOfTrailingZeros(mask);
        long value = (texel & mask) >>> shift;
        long max = mask >>> shift;
        if ((mask & signedBits) != 0 && max > 1) {
            // Two's complement has one more value below zero than above, and both of the lowest mean -1.
            value = Math.max(0, ((value + max / 2 + 1) & max) - 1);
            max--;
        }
        return (int) (max == 0 || max == 0xFF ? value : (value * 0xFF + max / 2) / max);
    }
}
