package dev.mipscope.scene.mesh;

/** A 2 x 3 matrix, by rows: u' = uu * u + uv * v + uOffset, and v' = vu * u + vv * v + vOffset. */
public record UvTransform(float uu, float uv, float uOffset, float vu, float vv, float vOffset) {
    public static final UvTransform IDENTITY = new UvTransform(1, 0, 0, 0, 1, 0);

    /** Returns the factor by which the transform scales areas. */
    public double areaScale() {
        return Math.abs((double) uu * vv - (double) uv * vu);
    }
}
