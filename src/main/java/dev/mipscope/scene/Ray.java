package dev.mipscope.scene;

import dev.mipscope.api.Bounds;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.mesh.Vertices;
import dev.mipscope.scene.model.SceneObject;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A half-line in world space with a direction of unit length, tested against geometry in system memory. */
record Ray(Vector3dc origin, Vector3dc direction) {
    /** Lets a ray along a shared edge hit at least one of its triangles. */
    private static final double EDGE_TOLERANCE = 1e-9;

    /** Boxes are rounded to floats. Without this slack, a ray could miss the box of a triangle that it hits. */
    private static final double BOX_TOLERANCE = 1e-6;

    /**
     * A ray's hit on a triangle, or a miss.
     *
     * @param object the triangle's object, or null for a miss
     * @param firstIndex where the triangle starts in the mesh's index array
     */
    record Intersection(
            double distance, boolean isFront, @Nullable SceneObject object, int firstIndex) {
        static final Intersection NONE = noneWithin(Double.POSITIVE_INFINITY);

        /** Returns a miss that only a hit within a distance can replace. */
        static Intersection noneWithin(double distance) {
            return new Intersection(distance, /* isFront= */ false, null, 0);
        }

        boolean isHit() {
            return object != null;
        }
    }

    /** Returns the nearest hit on any object, on either side of a triangle. */
    Intersection nearest(List<SceneObject> objects) {
        Intersection nearest = Intersection.NONE;
        for (SceneObject object : objects) {
            nearest = nearer(object, intersection -> true, nearest);
        }
        return nearest;
    }

    /** Returns the object's nearest accepted hit if that is nearer than {@code best}, and otherwise {@code best}. */
    Intersection nearer(SceneObject object, Predicate<Intersection> accepts, Intersection best) {
        Mesh mesh = object.mesh();
        if (mesh.topology() != Mesh.Topology.TRIANGLES || !hitsBox(object.bounds(), best.distance())) {
            return best;
        }
        // Test in the mesh's space, where the ray's parameter is unchanged and mirroring does not matter.
        Matrix4d toMesh = new Matrix4d(object.world()).invertAffine();
        Vector3d start = toMesh.transformPosition(new Vector3d(origin));
        Vector3d step = toMesh.transformDirection(new Vector3d(direction));
        Intersection nearest = best;
        for (int i = 0; i < mesh.clusters().size(); i++) {
            if (hitsBox(object.clusterBounds().get(i), nearest.distance())) {
                nearest = nearer(object, mesh.clusters().get(i), start, step, accepts, nearest);
            }
        }
        return nearest;
    }

    /** Returns the barycentric coordinates of the point where the ray meets a triangle's plane, even outside it. */
    Vector3d barycentrics(SceneObject object, int firstIndex) {
        SceneObject.Triangle triangle = object.triangle(firstIndex);
        Vector3d a = new Vector3d(triangle.a()).sub(origin);
        Vector3d b = new Vector3d(triangle.b()).sub(origin);
        Vector3d c = new Vector3d(triangle.c()).sub(origin);
        Vector3d cross = new Vector3d();
        Vector3d volumes = new Vector3d(
                direction.dot(b.cross(c, cross)), direction.dot(c.cross(a, cross)), direction.dot(a.cross(b, cross)));
        return volumes.div(volumes.x + volumes.y + volumes.z);
    }

    /** Whether the ray meets a box within a distance. */
    boolean hitsBox(Bounds box, double limit) {
        double enter = 0;
        double leave = limit;
        for (int axis = 0; axis < 3 && enter <= leave; axis++) {
            double min = axis == 0 ? box.minX() : axis == 1 ? box.minY() : box.minZ();
            double max = axis == 0 ? box.maxX() : axis == 1 ? box.maxY() : box.maxZ();
            double slack = (Math.abs(min) + Math.abs(max)) * BOX_TOLERANCE;
            double toMin = min - slack - origin.get(axis);
            double toMax = max + slack - origin.get(axis);
            double rate = direction.get(axis);
            if (rate != 0) {
                enter = Math.max(enter, (rate > 0 ? toMin : toMax) / rate);
                leave = Math.min(leave, (rate > 0 ? toMax : toMin) / rate);
            } else if (toMin > 0 || toMax < 0) {
                return false;
            }
        }
        return enter <= leave;
    }

    /** Solves start + t * step = a + u * ab + v * ac for each triangle, by Cramer's rule. */
    private static Intersection nearer(
            SceneObject object,
            Mesh.Cluster cluster,
            Vector3d start,
            Vector3d step,
            Predicate<Intersection> accepts,
            Intersection best) {
        float[] vertices = object.vertices();
        int[] indices = object.mesh().indices();
        Vector3d a = new Vector3d();
        Vector3d ab = new Vector3d();
        Vector3d ac = new Vector3d();
        Vector3d cross = new Vector3d();
        Intersection nearest = best;
        for (int i = cluster.firstIndex(); i < cluster.firstIndex() + cluster.indexCount(); i += 3) {
            Vertices.get(vertices, indices[i], Mesh.POSITION, a);
            Vertices.get(vertices, indices[i + 1], Mesh.POSITION, ab).sub(a);
            Vertices.get(vertices, indices[i + 2], Mesh.POSITION, ac).sub(a);
            double determinant = ab.dot(step.cross(ac, cross));
            Vector3d fromA = start.sub(a, a);
            double u = fromA.dot(cross) / determinant;
            if (u >= -EDGE_TOLERANCE && u <= 1 + EDGE_TOLERANCE) {
                double v = step.dot(fromA.cross(ab, cross)) / determinant;
                double t = ac.dot(cross) / determinant;
                if (v >= -EDGE_TOLERANCE && u + v <= 1 + EDGE_TOLERANCE && t > 0 && t < nearest.distance()) {
                    Intersection intersection = new Intersection(t, determinant > 0, object, i);
                    nearest = accepts.test(intersection) ? intersection : nearest;
                }
            }
        }
        return nearest;
    }
}
