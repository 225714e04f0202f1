package dev.mipscope.scene.motion;

import org.joml.Matrix3f;
import org.joml.Matrix3fc;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;

/** The time, pose, root transform and camera rotation that animate one model instance. Reused every frame. */
public final class AnimationContext {
    final Pose pose;
    final Matrix4f root = new Matrix4f();
    final Matrix3f facing = new Matrix3f();
    double seconds;

    public AnimationContext(Rig rig) {
        pose = new Pose(rig);
    }

    public double seconds() {
        return seconds;
    }

    /** Sets the time since the model was shown. */
    public void setSeconds(double sinceShown) {
        seconds = sinceShown;
        pose.set(sinceShown);
    }

    /** Sets the matrix from the model's space to the world. */
    public void setRoot(Matrix4fc modelToWorld) {
        root.set(modelToWorld);
    }

    /** Sets the camera's rotation, which turns a quad's +Z towards the viewer and its +Y up the screen. */
    public void setFacing(Matrix3fc cameraRotation) {
        facing.set(cameraRotation);
    }
}
