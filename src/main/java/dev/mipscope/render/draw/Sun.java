package dev.mipscope.render.draw;

import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The sun's direction and light space. */
public final class Sun {
    /** The direction to the sun, which is high enough to light yards and streets, and in front of a model facing +Z. */
    public static final Vector3dc DIRECTION = new Vector3d(0.4, 1, 0.16).normalize();

    /** Rotates world space to light space, in which +Z points towards the sun. */
    public static final Matrix4dc VIEW =
            new Matrix4d().lookAlong(new Vector3d(DIRECTION).negate(), new Vector3d(0, 0, -1));

    static final Matrix4dc WORLD_FROM_VIEW = VIEW.invertAffine(new Matrix4d());

    private Sun() {}
}
