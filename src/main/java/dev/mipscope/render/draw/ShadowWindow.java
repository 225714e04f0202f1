package dev.mipscope.render.draw;

import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A shadow map's square orthographic volume, in light space ({@link Sun#VIEW}).
 *
 * @param z the middle of the depth range
 * @param depth the length of the depth range
 */
public record ShadowWindow(double x, double y, double z, double width, double depth) {
    /**
     * A window is this much wider than the casters that it covers, which leaves room for filtering and for the normal
     * offset.
     */
    public static final double MARGIN = 1.02;

    /**
     * Returns a window deep enough for the casters and snapped to whole texels, so that shadows do not crawl as it
     * moves. It is {@code last} itself if nothing has changed, so that a still view makes no garbage.
     */
    public static ShadowWindow at(
            double x, double y, double width, int texels, LightSpaceBox casters, @Nullable ShadowWindow last) {
        double texel = width / texels;
        double wholeX = Math.rint(x / texel) * texel;
        double wholeY = Math.rint(y / texel) * texel;
        double z = (casters.min.z + casters.max.z) / 2;
        double depth = Math.max((casters.max.z - casters.min.z) * MARGIN, width);
        if (last != null
                && last.x == wholeX
                && last.y == wholeY
                && last.z == z
                && last.width == width
                && last.depth == depth) {
            return last;
        }
        return new ShadowWindow(wholeX, wholeY, z, width, depth);
    }

    public boolean shows(LightSpaceBox box) {
        return box.overlaps(x, y, width / 2);
    }

    /** Writes the window's centre in world space, which serves as the eye when the map is drawn. */
    void origin(Vector3f out) {
        Matrix4dc back = Sun.WORLD_FROM_VIEW;
        out.set(
                back.m00() * x + (back.m10() * y + (back.m20() * z + back.m30())),
                back.m01() * x + (back.m11() * y + (back.m21() * z + back.m31())),
                back.m02() * x + (back.m12() * y + (back.m22() * z + back.m32())));
    }

    /** Returns the matrix from eye-relative positions to clip space. Depth is reversed, so 1 is nearest the sun. */
    Matrix4d clipFromRelative(Vector3fc eye, Matrix4d out) {
        return project(out.identity(), eye);
    }

    /** Returns the matrix from eye-relative positions to the map's texture coordinates and depth. */
    Matrix4d mapFromRelative(Vector3fc eye, Matrix4d out) {
        return project(out.translation(0.5, 0.5, 0).scale(0.5, 0.5, 1), eye);
    }

    private Matrix4d project(Matrix4d fromClip, Vector3fc eye) {
        return fromClip.translate(0, 0, 0.5)
                .scale(2 / width, 2 / width, 1 / depth)
                .translate(-x, -y, -z)
                .mul(Sun.VIEW)
                .translate(eye.x(), eye.y(), eye.z());
    }
}
