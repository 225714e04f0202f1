package dev.mipscope.render.draw;

import dev.mipscope.api.Bounds;
import dev.mipscope.scene.model.SceneObject;
import org.joml.Matrix3d;
import org.joml.Matrix4f;

/** An object's transform, as an element of the Objects block of {@code mesh.vert}, and its light-space bounds. */
public final class ObjectTransform {
    // These are the offsets of the element's fields, in floats.
    private static final int NORMALS = 12;
    private static final int ORIGIN = 24;
    private static final int HANDEDNESS = 27;
    private static final int DRAW_NUMBER = 28;
    private static final int FLOATS = 32;

    /** The object's bounds in the sun's light space. */
    public final LightSpaceBox sunBox = new LightSpaceBox();

    private final SceneObject object;
    private final Matrix4f world = new Matrix4f();
    private final Matrix3d normals = new Matrix3d();
    private final float[] constants = new float[FLOATS];
    private Bounds bounds;
    private boolean mirrored;
    private long version;

    ObjectTransform(SceneObject object) {
        this.object = object;
        read();
    }

    /** Updates from the object and returns whether it may look different, which a deforming object always may. */
    boolean follow() {
        if (object.deformedVertices() == null && world.equals(object.world(), 0) && bounds.equals(object.bounds())) {
            return false;
        }
        read();
        return true;
    }

    public long version() {
        return version;
    }

    public boolean isMirrored() {
        return mirrored;
    }

    /** Returns the constants, which the caller must not modify. */
    float[] constants() {
        return constants;
    }

    /** Sets the ID that the object's next draws write to the feedback target. */
    public void setDrawNumber(int number) {
        constants[DRAW_NUMBER] = number;
    }

    private void read() {
        version++;
        world.set(object.world());
        bounds = object.bounds();
        sunBox.set(bounds);
        mirrored = object.mirrored();
        int handedness = mirrored ? -1 : 1;
        // The cofactor matrix transforms normals as the inverse transpose does, and exists even when a scale is 0.
        normals.set(world).cofactor();
        double largest = Double.MIN_NORMAL;
        for (int i = 0; i < 9; i++) {
            largest = Math.max(largest, Math.abs(normals.get(i / 3, i % 3)));
        }
        for (int column = 0; column < 3; column++) {
            for (int row = 0; row < 3; row++) {
                constants[4 * column + row] = world.get(column, row);
                constants[NORMALS + 4 * column + row] = (float) (handedness * normals.get(column, row) / largest);
            }
            constants[ORIGIN + column] = world.get(3, column);
        }
        constants[HANDEDNESS] = handedness;
    }
}
