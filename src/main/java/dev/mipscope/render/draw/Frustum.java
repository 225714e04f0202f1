package dev.mipscope.render.draw;

import dev.mipscope.api.Bounds;
import dev.mipscope.scene.Camera;
import dev.mipscope.scene.model.CameraPose;
import org.joml.FrustumIntersection;
import org.joml.Matrix3f;
import org.joml.Matrix4f;
import org.joml.Vector3fc;
import org.joml.Vector4f;

/**
 * A camera's view frustum, with no far plane. Like the shaders, it works relative to the eye. Any thread may query it.
 */
public final class Frustum {
    /** The number of side planes. JOML numbers the left, right, bottom and top planes first. */
    private static final int SIDES = 4;

    public final Vector3fc eye;

    /** The matrix from eye-relative positions to clip space. */
    final Matrix4f clipFromRelative;

    /** The matrix from a point (x, y, 1) in clip space to the world-space direction of its view ray. */
    final Matrix3f rayFromClip;

    private final FrustumIntersection planes;

    /** The side planes, which face inwards and pass through the eye. */
    private final Vector4f[] sides = new Vector4f[SIDES];

    private final CameraPose pose;
    private final float aspect;
    private final float nearPlane;

    public Frustum(Camera camera, float aspect) {
        this.aspect = aspect;
        pose = camera.pose();
        nearPlane = camera.nearPlane();
        eye = camera.eye();
        float halfHeight = (float) Math.tan(camera.fovYRadians() / 2.0);
        float halfWidth = halfHeight * aspect;
        Matrix4f rotation = camera.viewMatrix().setTranslation(0, 0, 0);
        // Reversed depth is the near distance over the view depth: 1 at the near plane and 0 at infinity.
        clipFromRelative = new Matrix4f()
                .zero()
                .m00(1 / halfWidth)
                .m11(1 / halfHeight)
                .m23(-1)
                .m32(nearPlane)
                .mul(rotation);
        rayFromClip = new Matrix3f(rotation).transpose().scale(halfWidth, halfHeight, -1);
        planes = new FrustumIntersection(clipFromRelative, false);
        for (int side = 0; side < SIDES; side++) {
            sides[side] = clipFromRelative.frustumPlane(side, new Vector4f());
        }
    }

    public boolean isViewOf(Camera camera, float otherAspect) {
        return aspect == otherAspect && pose.equals(camera.pose()) && nearPlane == camera.nearPlane();
    }

    /** Tests a box conservatively. It may return true for a box that lies just outside a corner. */
    public boolean touches(Bounds box) {
        return planes.testAab(
                box.minX() - eye.x(),
                box.minY() - eye.y(),
                box.minZ() - eye.z(),
                box.maxX() - eye.x(),
                box.maxY() - eye.y(),
                box.maxZ() - eye.z());
    }

    /** Tests a box in eye-relative coordinates, such as a sky's. It ignores the near plane, so the box may be tiny. */
    public boolean touchesEyeRelative(Bounds box) {
        for (Vector4f side : sides) {
            if (!reachesInside(side, box, 0, 0, 0)) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether a box's shadow, extended to infinity, may be visible. */
    public boolean touchesShadowOf(Bounds box) {
        for (Vector4f side : sides) {
            if (!reachesInside(side, box, eye.x(), eye.y(), eye.z())
                    && Sun.DIRECTION.dot(side.x, side.y, side.z) >= 0) {
                return false;
            }
        }
        return true;
    }

    public float distanceToCenter(Bounds box) {
        double x = ((double) box.minX() + box.maxX()) / 2 - eye.x();
        double y = ((double) box.minY() + box.maxY()) / 2 - eye.y();
        double z = ((double) box.minZ() + box.maxZ()) / 2 - eye.z();
        return (float) Math.sqrt(x * x + y * y + z * z);
    }

    private static boolean reachesInside(Vector4f plane, Bounds box, float eyeX, float eyeY, float eyeZ) {
        return plane.x * ((plane.x < 0 ? box.minX() : box.maxX()) - eyeX)
                        + plane.y * ((plane.y < 0 ? box.minY() : box.maxY()) - eyeY)
                        + plane.z * ((plane.z < 0 ? box.minZ() : box.maxZ()) - eyeZ)
                >= 0;
    }
}
