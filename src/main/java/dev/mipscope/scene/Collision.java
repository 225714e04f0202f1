package dev.mipscope.scene;

import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.model.SceneObject;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Keeps the eye out of solid surfaces, using the geometry in system memory and never the GPU's. */
public final class Collision {
    private Collision() {}

    /**
     * Returns where the eye ends up when it moves between two points. It moves along each axis in turn, stopping a
     * clearance short of the first solid face ahead, and so slides along a wall that it meets at an angle. It passes
     * through culled back faces, so that it cannot be trapped.
     */
    public static Vector3f slide(List<SceneObject> objects, Vector3fc from, Vector3fc to, double clearance) {
        Vector3d eye = new Vector3d(from);
        for (int axis = 0; axis < 3; axis++) {
            double wanted = (double) to.get(axis) - from.get(axis);
            if (wanted != 0) {
                Ray ray = new Ray(new Vector3d(eye), new Vector3d().setComponent(axis, Math.signum(wanted)));
                double free = firstSolid(objects, ray, Math.abs(wanted) + clearance) - clearance;
                eye.fma(Math.max(0, free), ray.direction());
            }
        }
        return new Vector3f(eye);
    }

    /** Returns the distance along the ray to the first solid face, or {@code reach} if none is nearer. */
    private static double firstSolid(List<SceneObject> objects, Ray ray, double reach) {
        Ray.Intersection nearest = Ray.Intersection.noneWithin(reach);
        for (SceneObject object : objects) {
            Material material = object.material();
            if (material.kind() == Material.Kind.SURFACE && material.alphaMode() == Material.AlphaMode.OPAQUE) {
                nearest = ray.nearer(object, intersection -> intersection.isFront() || material.doubleSided(), nearest);
            }
        }
        return nearest.distance();
    }
}
