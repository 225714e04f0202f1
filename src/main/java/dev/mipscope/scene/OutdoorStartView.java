package dev.mipscope.scene;

import dev.mipscope.api.Bounds;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.model.CameraPose;
import org.joml.Vector3d;
import org.joml.Vector3f;

/**
 * Finds the start view of a scene that is seen from outside. It frames the whole scene from the front (+Z) and a little
 * above.
 */
final class OutdoorStartView {
    private static final double ELEVATION_RADIANS = Math.toRadians(18);
    private static final double NARROWEST_ASPECT = 4.0 / 3;

    /** The most of the viewport's width or height that the scene fills, which leaves a margin. */
    private static final double SHARE_OF_PICTURE = 0.9;

    private OutdoorStartView() {}

    static CameraPose framing(Bounds bounds) {
        Vector3d half = new Vector3d(Boxes.size(bounds)).mul(0.5);
        // A flat, upright scene, such as a picture, is seen head-on.
        double elevation = half.z <= half.y / 100 ? 0 : ELEVATION_RADIANS;
        double slope = Math.tan(Math.toRadians(CameraPose.DEFAULT_FOV_Y_DEGREES / 2)) * SHARE_OF_PICTURE;
        double distance = 0;
        for (int corner = 0; corner < 4; corner++) {
            Vector3d seen = new Vector3d(half)
                    .mul(1, corner % 2 == 0 ? 1 : -1, corner < 2 ? 1 : -1)
                    .rotateX(elevation);
            distance = Math.max(distance, seen.z + Math.max(seen.x / NARROWEST_ASPECT, Math.abs(seen.y)) / slope);
        }
        Vector3f center = Boxes.center(bounds);
        // The eye must differ from the target even for a single point, or a speck far from the origin.
        distance = distance == 0 ? 1 : distance;
        distance = Math.max(distance, 16.0 * Math.ulp(center.z));
        Vector3d eye = CameraPose.direction(0, -elevation).mul(-distance).add(center);
        return new CameraPose(new Vector3f(eye), center, CameraPose.DEFAULT_FOV_Y_DEGREES);
    }
}
