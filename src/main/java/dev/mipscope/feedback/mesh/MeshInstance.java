package dev.mipscope.feedback.mesh;

import dev.mipscope.base.Affine;
import dev.mipscope.streaming.PlacedObject;
import java.util.Arrays;

/** One object of a {@link HostScene}: a shape with its material, its place and its pose. */
public final class MeshInstance {
    public final MeshShape shape;

    final PlacedObject object;
    final float[] transform = Affine.identity();

    /** The matrix of each joint of a skin. */
    final float[] joints;

    /** The box round the posed mesh, in the world. */
    final float[] worldBox;

    BoundSlots slots;
    boolean shown;

    /** The scene's revision at which the material last changed. */
    long materialRevision;

    /** The scene's revision at which the transform or the pose last changed. */
    long motionRevision;

    /** This object's index in the scene's list. */
    int index;

    private final HostScene scene;
    private final float[] posedBox;
    private double poseScale = 1;

    MeshInstance(HostScene scene, MeshShape shape, BoundSlots slots, PlacedObject object) {
        this.scene = scene;
        this.shape = shape;
        this.slots = slots;
        this.object = object;
        posedBox = shape.box.clone();
        worldBox = shape.box.clone();
        joints = new float[shape.jointCount() * Affine.FLOATS];
        for (int at = 0; at < joints.length; at += Affine.FLOATS) {
            System.arraycopy(transform, 0, joints, at, Affine.FLOATS);
        }
        materialRevision = scene.revise();
    }

    public void setShown(boolean isShown) {
        if (shown != isShown) {
            shown = isShown;
            scene.revise();
        }
    }

    public void setSlots(BoundSlots newSlots) {
        slots = newSlots;
        materialRevision = scene.revise();
    }

    /** Sets the matrix from the mesh's space to the world, and returns false if that changes nothing. */
    public boolean setTransform(float[] matrix) {
        if (Arrays.equals(matrix, transform)) {
            return false;
        }
        System.arraycopy(matrix, 0, transform, 0, Affine.FLOATS);
        moved();
        return true;
    }

    /** Takes as many matrices as the shape has joints, and returns false if that changes nothing. */
    public boolean setJoints(float[] matrices) {
        if (Arrays.equals(matrices, 0, joints.length, joints, 0, joints.length)) {
            return false;
        }
        System.arraycopy(matrices, 0, joints, 0, joints.length);
        poseScale = shape.pose(joints, posedBox);
        moved();
        return true;
    }

    /**
     * Writes seven floats: the world-space box of the posed mesh, and then the factor by which the pose and the
     * transform scale lengths on its surface.
     */
    public void writeBoxAndScale(float[] boxAndScale) {
        System.arraycopy(worldBox, 0, boxAndScale, 0, MeshShape.BOX_FLOATS);
        boxAndScale[MeshShape.BOX_FLOATS] = Affine.finite(poseScale * Affine.surfaceScale(transform, 0));
    }

    private void moved() {
        Affine.transformBox(transform, 0, posedBox, 0, worldBox, 0);
        motionRevision = scene.revise();
    }
}
