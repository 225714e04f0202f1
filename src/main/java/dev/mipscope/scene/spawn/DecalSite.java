package dev.mipscope.scene.spawn;

import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.model.SceneObject;
import java.util.List;
import org.joml.Intersectiond;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Finds where to lay a decal: the point on a solid surface that is nearest to a wanted position, and the surface's
 * normal there.
 */
final class DecalSite {
    /** Surfaces are searched for within the decal's size of the wanted position, but at least this far. */
    private static final float MIN_REACH = 1;

    /** A decal is offset from its surface by this share of its size, because a surface is rarely quite flat. */
    private static final float OFFSET_SHARE = 0.005f;

    /** A surface whose normal has more Y than this is a floor or a ceiling, on which "up" means nothing. */
    private static final float HORIZONTAL_NORMAL_Y = 0.9f;

    private final Vector3fc wanted;
    private final Vector3d point;
    private final Vector3d normal = new Vector3d(0, 0, 1);
    private double distance;
    private boolean found;

    private DecalSite(Vector3fc wanted, float reach) {
        this.wanted = wanted;
        point = new Vector3d(wanted);
        distance = reach;
    }

    /**
     * Returns the matrix that lays a quad facing +Z on the nearest surface, or leaves it at the point if none is near.
     */
    static Matrix4f find(Vector3fc wanted, float size, List<SceneObject> objects) {
        DecalSite site = new DecalSite(wanted, Math.max(size, MIN_REACH));
        objects.stream().filter(DecalSite::isSolid).forEach(site::search);
        Vector3f out = new Vector3f(site.normal);
        Vector3f up =
                Math.abs(out.y) > HORIZONTAL_NORMAL_Y ? new Vector3f(0, 0, -Math.signum(out.y)) : new Vector3f(0, 1, 0);
        return new Matrix4f()
                .translation(new Vector3f(site.point).fma(site.found ? size * OFFSET_SHARE : 0, out))
                .rotateTowards(out, up);
    }

    private static boolean isSolid(SceneObject object) {
        return object.isTracked()
                && object.deformedVertices() == null
                && object.material().kind() == Material.Kind.SURFACE
                && object.mesh().topology() == Mesh.Topology.TRIANGLES;
    }

    private void search(SceneObject object) {
        for (int i = 0; i < object.mesh().clusters().size(); i++) {
            if (Boxes.distance(object.clusterBounds().get(i), wanted) <= distance) {
                Mesh.Cluster cluster = object.mesh().clusters().get(i);
                for (int at = cluster.firstIndex(); at < cluster.firstIndex() + cluster.indexCount(); at += 3) {
                    consider(object, object.triangle(at));
                }
            }
        }
    }

    private void consider(SceneObject object, SceneObject.Triangle triangle) {
        Vector3dc a = triangle.a();
        Vector3dc b = triangle.b();
        Vector3dc c = triangle.c();
        Vector3d from = new Vector3d(wanted);
        Vector3d nearest = new Vector3d();
        Intersectiond.findClosestPointOnTriangle(
                a.x(), a.y(), a.z(), b.x(), b.y(), b.z(), c.x(), c.y(), c.z(), from.x, from.y, from.z, nearest);
        Vector3d front = triangle.areaNormal();
        if (from.distance(nearest) <= distance && front.lengthSquared() > 0) {
            found = true;
            distance = from.distance(nearest);
            point.set(nearest);
            boolean onBack =
                    object.material().doubleSided() && from.sub(nearest).dot(front) < 0;
            normal.set(front).normalize(onBack ? -1 : 1);
        }
    }
}
