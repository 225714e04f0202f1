package dev.mipscope.scene;

import dev.mipscope.api.Bounds;
import dev.mipscope.api.View;
import dev.mipscope.base.Scalars;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.model.CameraPose;
import org.joml.Matrix3f;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A fly camera, owned by the frame thread. The view follows from {@link #pose} alone, so the pose's numbers, printed
 * in full and typed back, give the same picture. Speed and clip planes follow the scene's size, whatever its unit.
 */
public final class Camera {
    /** Turning stops short of the vertical, where a pose has no yaw and the view would snap. */
    private static final double MAX_TURN_PITCH_RADIANS = Math.toRadians(89);

    private static final float SECONDS_TO_CROSS_SCENE = 10;
    private static final float NEAR_PLANE_SHARE_OF_SCENE = 1f / 2000;

    /** Keeps depth precision usable however far the scene grows past its first size. */
    private static final float MIN_NEAR_PLANE_SHARE_OF_SCENE = 1e-5f;

    /** The scene's size when it was opened, before levels, spawns or animation changed its bounds. */
    private float firstSceneSize;

    private Bounds sceneBounds;

    /** The length of the diagonal of the scene's bounds, or 1 if they are a single point. */
    private float sceneSize;

    private CameraPose pose;

    // These are stored apart from the pose, whose rounding would make the heading drift during a long flight.
    private double yawRadians;
    private double pitchRadians;
    private double targetDistance;

    public Camera(CameraPose start, Bounds sceneBounds) {
        this.sceneBounds = sceneBounds;
        pose = start;
        restart(start, sceneBounds);
    }

    /** Resets the camera for a new scene, forgetting the size of the last one. */
    public void restart(CameraPose start, Bounds sceneBounds) {
        this.sceneBounds = sceneBounds;
        sceneSize = sizeOf(sceneBounds);
        firstSceneSize = sceneSize;
        setPose(start);
    }

    void setSceneBounds(Bounds next) {
        if (!next.equals(sceneBounds)) {
            sceneBounds = next;
            sceneSize = sizeOf(next);
        }
    }

    /** Returns a new camera at another pose in the same scene. This camera does not move. */
    public Camera movedTo(CameraPose other) {
        Camera moved = new Camera(other, sceneBounds);
        moved.firstSceneSize = firstSceneSize;
        return moved;
    }

    /** Describes this camera to the streamer, for a viewport of the given height. */
    public View view(int heightPixels) {
        Vector3d forward = CameraPose.direction(pose.yawRadians(), pose.pitchRadians());
        return new View(eye().x(), eye().y(), eye().z(), heightPixels, fovYRadians())
                .lookingAlong((float) forward.x, (float) forward.y, (float) forward.z);
    }

    public CameraPose pose() {
        return pose;
    }

    /** Jumps to a pose at once, as in a camera cut. */
    public void setPose(CameraPose next) {
        pose = next;
        yawRadians = next.yawRadians();
        pitchRadians = next.pitchRadians();
        targetDistance = next.distance();
    }

    public Vector3fc eye() {
        return pose.eye();
    }

    public float fovYRadians() {
        return (float) Math.toRadians(pose.fovYDegrees());
    }

    /** Turns the camera without moving it. */
    public void turn(double rightRadians, double upRadians) {
        if (rightRadians != 0 || upRadians != 0) {
            yawRadians += rightRadians;
            pitchRadians = Scalars.clamp(pitchRadians + upRadians, -MAX_TURN_PITCH_RADIANS, MAX_TURN_PITCH_RADIANS);
            placeEye(pose.eye());
        }
    }

    /** Flies by distances in the scene's units: along the line of sight, to the right of it, and along world Y. */
    public void move(double forward, double right, double up) {
        if (forward != 0 || right != 0 || up != 0) {
            Vector3d eye = CameraPose.direction(yawRadians, pitchRadians)
                    .mul(forward)
                    .add(right * Math.cos(yawRadians), up, right * Math.sin(yawRadians))
                    .add(pose.eye());
            placeEye(new Vector3f(eye));
        }
    }

    /** Returns a comfortable flying speed, in the scene's units per second. */
    public float moveSpeed() {
        return Math.max(sceneSize, distanceToScene()) / SECONDS_TO_CROSS_SCENE;
    }

    /** Returns the matrix from the world to view space, in which the eye looks along -Z. */
    public Matrix4f viewMatrix() {
        return new Matrix4f()
                .rotateX((float) -pose.pitchRadians())
                .rotateY((float) pose.yawRadians())
                .translate(-eye().x(), -eye().y(), -eye().z());
    }

    /** Writes the rotation from view space to the world. */
    void rotation(Matrix3f out) {
        out.rotationY((float) -pose.yawRadians()).rotateX((float) pose.pitchRadians());
    }

    /** Returns the near plane's distance. It grows as the eye leaves the scene, which keeps depth precise from afar. */
    public float nearPlane() {
        // Something spawned far away must not push the near plane out through what is close by.
        float inside = Math.max(
                Math.min(sceneSize, firstSceneSize) * NEAR_PLANE_SHARE_OF_SCENE,
                sceneSize * MIN_NEAR_PLANE_SHARE_OF_SCENE);
        return Math.max(inside, distanceToScene() / 20);
    }

    private float distanceToScene() {
        return Boxes.distance(sceneBounds, eye());
    }

    private static float sizeOf(Bounds bounds) {
        float diagonal = Boxes.size(bounds).length();
        return diagonal > 0 ? diagonal : 1;
    }

    /** Moves the camera without turning it. */
    public void placeEye(Vector3fc eye) {
        pose = CameraPose.heading(eye, yawRadians, pitchRadians, targetDistance, pose.fovYDegrees());
    }
}
