package dev.mipscope.streaming.journal;

/**
 * An eye that demand is estimated for.
 *
 * @param pixelsPerUnit how many pixels one world unit covers at a distance of one unit
 * @param boost what the estimate is multiplied by
 * @param leastDistance the floor on distances from the eye: anything nearer counts as this far away. It is 0 in
 *     perspective. For an orthographic view it reaches the view's farthest corner, so that all in the view has one
 *     scale and what lies beyond needs ever less
 */
public record Viewpoint(
        String name, float x, float y, float z, double pixelsPerUnit, float boost, float leastDistance) {
    /** The name of the view that is drawn. Other views only add demand. */
    public static final String MAIN = "main";

    /** The name of the view that a {@link Prediction} adds to the estimate. */
    public static final String AHEAD = "ahead";

    /** Creates a perspective view. */
    public Viewpoint(String name, float x, float y, float z, double pixelsPerUnit, float boost) {
        this(name, x, y, z, pixelsPerUnit, boost, 0);
    }

    /** Creates the main view, in perspective and with no boost. */
    public Viewpoint(float x, float y, float z, double pixelsPerUnit) {
        this(MAIN, x, y, z, pixelsPerUnit, 1);
    }

    public static Viewpoint of(float x, float y, float z, int heightPixels, double fovYRadians) {
        return new Viewpoint(x, y, z, heightPixels / (2 * StrictMath.tan(fovYRadians / 2)));
    }

    public Viewpoint with(String newName, float newBoost) {
        return new Viewpoint(newName, x, y, z, pixelsPerUnit, newBoost, leastDistance);
    }

    public Viewpoint movedTo(float newX, float newY, float newZ) {
        return new Viewpoint(name, newX, newY, newZ, pixelsPerUnit, boost, leastDistance);
    }
}
