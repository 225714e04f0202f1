package dev.mipscope.app.demo.paint;

import static dev.mipscope.app.demo.paint.Colors.mix;
import static dev.mipscope.app.demo.paint.Noise.smoothstep;

/** Paints the sky panorama's snowy range as pyramids roughened by noise, each lit on one side of its ridge. */
final class Mountains {
    static final double HIGHEST_DEGREES = 24;

    private static final int PEAKS = 30;
    private static final double SPACING_DEGREES = 360.0 / PEAKS;
    private static final double STEEPNESS = 0.72;

    private Mountains() {}

    /** Returns the mountains' colour blended over {@code behind}. {@code x} runs from 0 to 1 round the horizon. */
    static int over(int behind, Noise noise, double x, double degrees) {
        double y = degrees / 360;
        double rough = noise.cloud(8 * x, 8 * y) - 0.5;
        double crest = 0;
        double pastSpur = 0;
        int nearest = (int) Math.round(x * PEAKS);
        for (int peak = nearest - 2; peak <= nearest + 2; peak++) {
            double place = (double) peak / PEAKS;
            double top = 9 + 10 * noise.facet(7 * place, 3 * place);
            double aside = 360 * (x - place) + SPACING_DEGREES * 0.6 * (noise.facet(5 * place, 0.4) - 0.5);
            double flank = top - STEEPNESS * Math.abs(aside + 5 * rough);
            if (flank > crest) {
                crest = flank;
                pastSpur = aside + 9 * rough + 0.25 * (top - degrees);
            }
        }
        crest += 2 * (noise.cloud(7 * x, 0.7) - 0.5);
        double gullies = noise.cloud(16 * x + 0.004, 9 * y) - noise.cloud(16 * x, 9 * y);
        double sun = smoothstep(-0.6, 0.6, pastSpur / (1 + Math.abs(pastSpur)) + 16 * gullies);
        double snow = smoothstep(10.6, 11.2, degrees + 12 * (noise.cloud(14 * x, 8 * y) - 0.5));
        int face = mix(mix(0x6482AC, 0x8C9CB8, sun), mix(0xA8BEE2, 0xFAF6F0, sun), snow);
        return mix(behind, mix(face, 0xA6C0D8, smoothstep(12, 2, degrees)), (crest - degrees) * 10);
    }
}
