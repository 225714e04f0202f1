package dev.mipscope.app.demo.paint;

import dev.mipscope.base.Scalars;

/** Arithmetic on 0xAARRGGBB texels. In a texture that is opaque, alpha holds the height of the surface. */
public final class Colors {
    public static final int OPAQUE = 0xFF000000;

    private Colors() {}

    /** Interpolates between two texels. {@code t} is clamped to 0..1. */
    public static int mix(int from, int to, double t) {
        int weight = Scalars.clamp((int) (t * 256), 0, 256);
        int redBlue = ((from & 0xFF00FF) * (256 - weight) + (to & 0xFF00FF) * weight) >>> 8;
        int alphaGreen = (from >>> 8 & 0xFF00FF) * (256 - weight) + (to >>> 8 & 0xFF00FF) * weight;
        return (redBlue & 0xFF00FF) | (alphaGreen & 0xFF00FF00);
    }

    public static int shade(int color, double factor) {
        return tint(color, (float) factor, (float) factor, (float) factor);
    }

    public static int tint(int color, float red, float green, float blue) {
        return (color & OPAQUE)
                | clamp((color >> 16 & 0xFF) * red) << 16
                | clamp((color >> 8 & 0xFF) * green) << 8
                | clamp((color & 0xFF) * blue);
    }

    public static int withAlpha(int color, double alpha) {
        return clamp((float) alpha * 255) << 24 | (color & ~OPAQUE);
    }

    /** Returns alpha from 0 to 1. */
    public static float alpha(int color) {
        return (color >>> 24) * (1f / 255);
    }

    /** Returns an opaque texel, given channels from 0 to 1. */
    public static int of(double red, double green, double blue) {
        return OPAQUE
                | clamp((float) red * 255 + 0.5f) << 16
                | clamp((float) green * 255 + 0.5f) << 8
                | clamp((float) blue * 255 + 0.5f);
    }

    private static int clamp(float channel) {
        return Scalars.clamp((int) channel, 0, 255);
    }
}
