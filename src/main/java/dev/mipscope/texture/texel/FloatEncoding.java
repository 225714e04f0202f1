package dev.mipscope.texture.texel;

import dev.mipscope.texture.BlockShape;
import dev.mipscope.texture.TextureFormat;
import java.nio.ByteBuffer;

/** Floating-point texels, which become RGBA16F. Missing colours are 0, and a missing alpha is 1. */
public record FloatEncoding(Kind kind, int channelCount) implements TexelEncoding {
    public static final FloatEncoding R11_G11_B10 = new FloatEncoding(Kind.PACKED, 3);
    public static final FloatEncoding RGB9_E5 = new FloatEncoding(Kind.SHARED_EXPONENT, 3);

    public static final FloatEncoding RGB8_E8 = new FloatEncoding(Kind.RADIANCE, 3);

    enum Kind {
        HALF,
        SINGLE,
        /** Unsigned floats of 11, 11 and 10 bits. */
        PACKED,
        /** Three mantissas of 9 bits that share an exponent of 5. */
        SHARED_EXPONENT,
        /** Radiance's RGBE: three mantissas of 8 bits that share an exponent of 8. */
        RADIANCE
    }

    public static TexelEncoding halves(int channelCount) {
        return channelCount == 4 ? new AsIs(TextureFormat.RGBA16F) : new FloatEncoding(Kind.HALF, channelCount);
    }

    public static TexelEncoding singles(int channelCount) {
        return new FloatEncoding(Kind.SINGLE, channelCount);
    }

    @Override
    public BlockShape block() {
        return BlockShape.ofTexel(
                switch (kind) {
                    case HALF -> 2 * channelCount;
                    case SINGLE -> 4 * channelCount;
                    case PACKED, SHARED_EXPONENT, RADIANCE -> 4;
                });
    }

    @Override
    public TextureFormat target() {
        return TextureFormat.RGBA16F;
    }

    @Override
    public boolean isOnlyRed() {
        return channelCount == 1;
    }

    @Override
    public void decode(ByteBuffer stored, MipLevelData level) {
        int texelBytes = block().sizeBytes();
        for (int texel = 0; texel < level.texelCount(); texel++) {
            for (int channel = 0; channel < 4; channel++) {
                short absent = channel == 3 ? HalfFloats.ONE : 0;
                short half = channel < channelCount ? half(stored, texel * texelBytes, channel) : absent;
                level.data().putShort(8 * texel + 2 * channel, half);
            }
        }
    }

    private short half(ByteBuffer stored, int at, int channel) {
        return switch (kind) {
            case HALF -> stored.getShort(at + 2 * channel);
            case SINGLE -> HalfFloats.of(stored.getFloat(at + 4 * channel));
            // The 11- and 10-bit floats are halves without the sign and the lowest mantissa bits.
            case PACKED -> (short) (stored.getInt(at) >>> (11 * channel) << (channel == 2 ? 5 : 4) & 0x7FFF);
            case RADIANCE ->
                HalfFloats.of(Math.scalb(
                        (float) Byte.toUnsignedInt(stored.get(at + channel)),
                        Byte.toUnsignedInt(stored.get(at + 3)) - 136));
            case SHARED_EXPONENT -> {
                int bits = stored.getInt(at);
                yield HalfFloats.of(Math.scalb((float) (bits >> (9 * channel) & 0x1FF), (bits >>> 27) - 24));
            }
        };
    }
}
