package dev.mipscope.app.demo.paint;

import static dev.mipscope.app.demo.paint.Colors.mix;
import static dev.mipscope.app.demo.paint.Colors.withAlpha;
import static dev.mipscope.app.demo.paint.Noise.smoothstep;

import dev.mipscope.app.demo.paint.PaintedImage.Size;

/** Paints square decal and particle textures that fade out towards their edges. */
public final class EffectTextures {
    private EffectTextures() {}

    public static PaintedImage scorch(Noise noise, Size size) {
        return new PaintedImage(
                size,
                (x, y) -> withAlpha(
                        mix(0x141210, 0x4A4640, smoothstep(0.5, 0.8, noise.cloud(3 * x, 3 * y))),
                        0.92 * blot(noise, x, y, 0.25)));
    }

    public static PaintedImage moss(Noise noise, Size size) {
        return new PaintedImage(size, (x, y) -> {
            double tufts = noise.cloud(6 * x, 6 * y);
            return withAlpha(mix(0x24401A, 0x5E7E26, tufts), smoothstep(0.3, 0.6, blot(noise, x, y, 0.3) * 2 * tufts));
        });
    }

    public static PaintedImage trailMark(Noise noise, Size size) {
        int paint = 0xFFD8CCA8;
        PaintedImage mark = new PaintedImage(size, (x, y) -> withAlpha(paint, 0));
        mark.ring(0.5, 0.5, 0.42, 0.028, paint);
        mark.polyline(0.5, 0.5, 0.26, 0.04, 0xFFB8401C, 0, 1, 0, -1, -0.7, -0.2, 0, -1, 0.7, -0.2);
        return new PaintedImage(size, (x, y) -> {
            int texel = mark.texel((int) (x * size.width()), (int) (y * size.width()));
            return withAlpha(texel, Colors.alpha(texel) * smoothstep(0.25, 0.45, noise.cloud(4 * x, 4 * y)));
        });
    }

    public static PaintedImage flame(Noise noise, Size size) {
        return new PaintedImage(size, (x, y) -> {
            double heat = blot(noise, 0.5 + (x - 0.5) * (2.1 - 1.1 * y), y, 0.4);
            return withAlpha(mix(0xE03808, 0xFFA838, heat), 0.8 * heat);
        });
    }

    public static PaintedImage smoke(Noise noise, Size size) {
        return new PaintedImage(
                size, (x, y) -> withAlpha(mix(0x8C9096, 0xC8CACC, noise.cloud(y, x)), 0.26 * blot(noise, x, y, 0.4)));
    }

    /** Returns a mask that is 1 in the middle and falls to 0 before the edges, over a ragged {@code border}. */
    private static double blot(Noise noise, double x, double y, double border) {
        double radius = Math.sqrt((x - 0.5) * (x - 0.5) + (y - 0.5) * (y - 0.5));
        return smoothstep(0.48, 0.48 - border, radius * (1 + 0.5 * noise.cloud(x, y)));
    }
}
