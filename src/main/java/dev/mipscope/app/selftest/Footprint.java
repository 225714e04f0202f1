package dev.mipscope.app.selftest;

import java.util.Random;

/**
 * The ellipse of texels that a pixel covers.
 *
 * @param screenRadians the angle from the screen's x to the direction in which UVs change fastest
 * @param textureRadians the angle from the texture's u to the major axis
 */
record Footprint(double majorTexels, double minorTexels, double screenRadians, double textureRadians) {
    /**
     * Returns a footprint whose minor axis alone would select a level of detail from 1.5 to 3. Its major axis is up to
     * 16 times as long, so that no read goes beyond either end of the mip chain.
     */
    static Footprint random(Random random) {
        double minor = Math.pow(2, random.nextDouble(1.5, 3));
        return new Footprint(
                minor * Math.pow(2, random.nextDouble(4)),
                minor,
                random.nextDouble(Math.PI),
                random.nextDouble(Math.PI));
    }

    /** Returns the derivatives du/dx, dv/dx, du/dy and dv/dy, in texels. */
    double[] steps() {
        double cos = Math.cos(textureRadians);
        double sin = Math.sin(textureRadians);
        double majorX = majorTexels * Math.cos(screenRadians);
        double majorY = majorTexels * Math.sin(screenRadians);
        double minorX = -minorTexels * Math.sin(screenRadians);
        double minorY = minorTexels * Math.cos(screenRadians);
        return new double[] {
            majorX * cos - minorX * sin,
            majorX * sin + minorX * cos,
            majorY * cos - minorY * sin,
            majorY * sin + minorY * cos
        };
    }

    /** Returns the length, in texels, of the longer of the UV derivatives along the screen's x and y. */
    double longerStep() {
        double[] steps = steps();
        return Math.max(Math.hypot(steps[0], steps[1]), Math.hypot(steps[2], steps[3]));
    }

    double shorterStep() {
        double[] steps = steps();
        return Math.min(Math.hypot(steps[0], steps[1]), Math.hypot(steps[2], steps[3]));
    }
}
