package dev.mipscope.texture.texel;

/** Converts 16-bit floats, which the JDK does only from version 20 on. */
public final class HalfFloats {
    public static final short ONE = 0x3C00;

    private static final float LARGEST = 65504;
    private static final float MIN_NORMAL = 0x1p-14f;
    private static final int REBIAS = (127 - 15) << 23;

    private HalfFloats() {}

    /** Returns the nearest finite half float. NaN becomes 0, because it would spread through every filter. */
    public static short of(float value) {
        float size = Float.isNaN(value) ? 0 : Math.min(Math.abs(value), LARGEST);
        int bits = size < MIN_NORMAL
                ? Math.round(size * 0x1p24f)
                : (Float.floatToRawIntBits(size) - REBIAS + 0x1000) >> 13;
        return (short) (value < 0 ? bits | 0x8000 : bits);
    }

    /** Converts a half float. Infinity and NaN become large finite values. */
    public static float toFloat(int half) {
        int bits = half & 0x7FFF;
        float size = bits < 0x400 ? bits * 0x1p-24f : Float.intBitsToFloat((bits << 13) + REBIAS);
        return (half & 0x8000) == 0 ? size : -size;
    }
}
