package dev.mipscope.render.draw;

import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.scene.model.Fog;
import java.util.Arrays;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Lays out the Frame uniform block of {@code frame.glsl}. Setting the camera or the sun clears all other values. */
public final class FrameConstants {
    // These are the offsets of the block's fields, in floats. "Relative" positions are relative to the eye.
    private static final int SHADOW_FROM_RELATIVE = 16;
    private static final int RAY_FROM_CLIP = 64;
    private static final int EYE = 76;
    private static final int TO_SUN = 80;
    private static final int SHADOW_TEXEL_SIZES = 84;
    private static final int NEAR_SHADOW_REACH = 87;
    private static final int FOG_COLOR = 88;
    private static final int FOG_DENSITY = 91;
    private static final int FLOATS = 92;

    private final float[] values = new float[FLOATS];
    private final Vector3f eye = new Vector3f();
    private final Matrix4d exact = new Matrix4d();
    private final Matrix4f rounded = new Matrix4f();

    public void setCamera(Frustum frustum, @Nullable Fog fog) {
        eye.set(frustum.eye);
        setView(frustum.clipFromRelative);
        for (int column = 0; column < 3; column++) {
            for (int row = 0; row < 3; row++) {
                values[RAY_FROM_CLIP + 4 * column + row] = frustum.rayFromClip.get(column, row);
            }
            values[TO_SUN + column] = (float) Sun.DIRECTION.get(column);
        }
        if (fog != null) {
            put(FOG_COLOR, fog.color());
            values[FOG_DENSITY] = 1 / fog.distance();
        }
    }

    public void setSun(ShadowWindow window) {
        window.origin(eye);
        setView(rounded.set(window.clipFromRelative(eye, exact)));
    }

    /** Sets a shadow map's matrix. With no window, every point maps to the depth nearest the sun, and so is lit. */
    public void setShadowMap(int number, @Nullable ShadowWindow window, int side) {
        Matrix4f matrix = window == null ? rounded.zero().m32(1) : rounded.set(window.mapFromRelative(eye, exact));
        matrix.get(values, SHADOW_FROM_RELATIVE + 16 * number);
        values[SHADOW_TEXEL_SIZES + number] = window == null ? 0 : (float) (window.width() / side);
    }

    /** Sets how far from the eye, in light space, the near map is used. Pass 0 if it covers the whole scene. */
    public void setNearShadowReach(double reach) {
        values[NEAR_SHADOW_REACH] = reach > 0 ? (float) (1 / reach) : 0;
    }

    public void bind(CommandList commands) {
        UniformBlock.FRAME.bind(values, commands);
    }

    private void setView(Matrix4f clipFromRelative) {
        Arrays.fill(values, 0);
        clipFromRelative.get(values);
        put(EYE, eye);
    }

    private void put(int at, Vector3fc vector) {
        for (int axis = 0; axis < 3; axis++) {
            values[at + axis] = vector.get(axis);
        }
    }
}
