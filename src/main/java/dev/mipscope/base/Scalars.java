package dev.mipscope.base;

/**
 * Functions of one number. All but {@link #fastLog2} give the same bits on every machine, so that plans and cooked
 * bytes repeat.
 */
public final class Scalars {
    private static final double LOG_OF_2 = StrictMath.log(2);

    private Scalars() {}

    public static double log2(double value) {
        return StrictMath.log(value) / LOG_OF_2;
    }

    /** Returns {@link #log2} more quickly, for work on each pixel or draw. Its last bit may differ between machines. */
    public static double fastLog2(double value) {
        return Math.log(value) / LOG_OF_2;
    }

    /** Returns the value, or the bound that it passes. If the bounds cross, the result is {@code min}. */
    public static int clamp(int value, int min, int max) {
        return Math.max(min, Math.min(max, value));
    }

    public static long clamp(long value, long min, long max) {
        return Math.max(min, Math.min(max, value));
    }

    public static float clamp(float value, float min, float max) {
        return Math.max(min, Math.min(max, value));
    }

    public static double clamp(double value, double min, double max) {
        return Math.max(min, Math.min(max, value));
    }

    /** Clamps a value to the range from 0 to 1. */
    public static float saturate(float value) {
        return clamp(value, 0, 1);
    }

    public static double saturate(double value) {
        return clamp(value, 0, 1);
    }

    /** Rounds a value, and clamps it to the range from 0 to 255. */
    public static int roundToByte(float value) {
        return clamp(Math.round(value), 0, 255);
    }

    /** Converts an sRGB value from 0 to 1 into linear light. */
    public static double srgbToLinear(double srgb) {
        return srgb <= 0.04045 ? srgb / 12.92 : StrictMath.pow((srgb + 0.055) / 1.055, 2.4);
    }
}
