package dev.mipscope.app.demo.paint;

import static dev.mipscope.app.demo.paint.Colors.mix;
import static dev.mipscope.app.demo.paint.Noise.smoothstep;

import dev.mipscope.app.demo.paint.PaintedImage.Size;

/** A panorama four times as wide as tall: clouds, a snowy range, and wooded hills that hide the edge of the world. */
public final class Sky {
    /** The elevations of the picture's top and bottom edges. */
    public static final double TOP_DEGREES = 82;

    public static final double BOTTOM_DEGREES = -8;

    private static final int HAZE = 0xC4D8E6;

    private Sky() {}

    public static PaintedImage paint(Noise noise, Size size) {
        return new PaintedImage(size, (x, y) -> {
            double degrees = Noise.lerp(TOP_DEGREES, BOTTOM_DEGREES, 4 * y);
            int color = air(noise, x, degrees);
            return degrees > Mountains.HIGHEST_DEGREES
                    ? color
                    : hills(noise, x, degrees, Mountains.over(color, noise, x, degrees));
        });
    }

    private static int air(Noise noise, double x, double degrees) {
        int blue = mix(mix(HAZE, 0x7CB0E6, smoothstep(2, 26, degrees)), 0x3F7CD0, smoothstep(12, 65, degrees));
        // Clouds lie on a slightly domed ceiling, so that they crowd together towards the horizon.
        double elevation = Math.toRadians(Math.max(0, degrees));
        double reach = 0.2 * Math.cos(elevation) / (Math.sin(elevation) + 0.22);
        double u = reach * Math.cos(2 * Math.PI * x);
        double v = reach * Math.sin(2 * Math.PI * x);
        double density = noise.cloud(u, v) + 0.2 * (noise.cloud(5 * u, 5 * v) - 0.5);
        // The top edge is stretched over the zenith, so it is kept clear.
        double cover = smoothstep(0.55, 0.64, density - 0.2 * smoothstep(24, 10, degrees))
                * smoothstep(TOP_DEGREES - 2, 62, degrees);
        int cloud = mix(
                0xFFFCF6,
                0xC4D0E4,
                smoothstep(0.54, 0.86, noise.cloud(0.965 * u, 0.965 * v) + 0.3 * (noise.cloud(3 * u, 3 * v) - 0.5)));
        return mix(blue, cloud, cover);
    }

    private static int hills(Noise noise, double x, double degrees, int behind) {
        int color = behind;
        for (int row = 0; row < 3; row++) {
            double crest = 4.5
                    - 3 * row
                    + 6 * noise.swell(2 * x, 0.17 * row)
                    + (0.5 + 0.3 * row) * noise.cloud(60 * x, 0.3 * row);
            int wood = mix(0x84A4B4, 0x557C68, row / 2.0);
            color = mix(color, mix(wood, 0xA0BCC4, 0.07 * Math.min(7, crest - degrees)), (crest - degrees) * 10);
        }
        return color;
    }
}
