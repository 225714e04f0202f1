package dev.mipscope.scene;

import java.util.Optional;
import org.joml.Matrix4d;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Converts between points in the world and positions in a camera's picture, in pixels from its top left corner. */
public final class Projection {
    private final Matrix4d view;
    private final int width;
    private final int height;

    /** The pixels that one unit of length covers at a depth of 1, which is the focal length in pixels. */
    private final double pixelsPerUnit;

    public Projection(Camera camera, int widthPixels, int heightPixels) {
        view = new Matrix4d(camera.viewMatrix());
        width = widthPixels;
        height = heightPixels;
        pixelsPerUnit = heightPixels / (2 * Math.tan(camera.fovYRadians() / 2.0));
    }

    /** Returns a world point's position in pixels, which may be off screen, or empty if it is behind the eye. */
    public Optional<Vector2dc> placeOf(Vector3dc point) {
        Vector3d seen = view.transformPosition(point, new Vector3d());
        double scale = pixelsPerUnit / -seen.z;
        return seen.z < 0
                ? Optional.of(new Vector2d(width / 2.0 + seen.x * scale, height / 2.0 - seen.y * scale))
                : Optional.empty();
    }

    /** Returns the world point that is seen at a position in pixels, and lies at a distance from the eye. */
    public Vector3dc pointAt(double x, double y, double distance) {
        Vector3d seen = new Vector3d(x - width / 2.0, height / 2.0 - y, -pixelsPerUnit).normalize(distance);
        return view.invertAffine(new Matrix4d()).transformPosition(seen);
    }
}
