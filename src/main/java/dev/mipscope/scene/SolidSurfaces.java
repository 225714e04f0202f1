package dev.mipscope.scene;

import dev.mipscope.api.Bounds;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.model.SceneObject;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The surfaces that stop a camera, in a bounding volume hierarchy for casting many rays. They are the opaque ones, as
 * in {@link Collision}, and masked ones that are horizontal, such as gratings. The hierarchy is built once, so it still
 * holds the geometry of levels that are unloaded later.
 */
public final class SolidSurfaces {
    private static final int MAX_OBJECTS_IN_A_LEAF = 4;

    /** The least Y of a horizontal surface's normal, which allows a tilt of 5 degrees. */
    private static final double HORIZONTAL_NORMAL_Y = 0.996;

    /**
     * Where a ray hit a surface.
     *
     * @param facing whether the ray hit a front face or a double-sided one. A ray from inside a solid hits a back face
     * @param normal the surface's unit normal, on the side that the ray came from
     */
    public record Hit(double distance, boolean facing, Vector3dc normal) {}

    private record Node(Bounds box, List<Node> children, List<SceneObject> objects) {}

    private final Optional<Node> root;

    public SolidSurfaces(List<SceneObject> objects) {
        List<SceneObject> solid =
                objects.stream().filter(SolidSurfaces::mayBeSolid).toList();
        root = solid.isEmpty() ? Optional.empty() : Optional.of(build(solid));
    }

    /** Whether any part of an object can be solid. */
    public static boolean mayBeSolid(SceneObject object) {
        return object.material().kind() == Material.Kind.SURFACE
                && object.material().alphaMode() != Material.AlphaMode.BLEND
                && object.deformedVertices() == null;
    }

    /** Whether a triangle with this normal is solid, on an object that {@link #mayBeSolid}. */
    public static boolean isSolid(SceneObject object, Vector3dc normal) {
        return object.material().alphaMode() == Material.AlphaMode.OPAQUE
                || Math.abs(normal.y()) >= HORIZONTAL_NORMAL_Y;
    }

    /** Returns the nearest hit within a reach, on either side of a surface. The direction has unit length. */
    public Optional<Hit> cast(Vector3dc origin, Vector3dc direction, double reach) {
        Ray ray = new Ray(origin, direction);
        Ray.Intersection none = Ray.Intersection.noneWithin(reach);
        Ray.Intersection nearest = root.map(node -> nearer(node, ray, none)).orElse(none);
        SceneObject object = nearest.object();
        if (object == null) {
            return Optional.empty();
        }
        Vector3d normal = normal(object, nearest.firstIndex());
        return Optional.of(new Hit(
                nearest.distance(),
                nearest.isFront() || object.material().doubleSided(),
                normal.dot(direction) > 0 ? normal.negate() : normal));
    }

    private static Ray.Intersection nearer(Node node, Ray ray, Ray.Intersection best) {
        Ray.Intersection nearest = best;
        if (ray.hitsBox(node.box, best.distance())) {
            for (Node child : node.children) {
                nearest = nearer(child, ray, nearest);
            }
            for (SceneObject object : node.objects) {
                nearest = ray.nearer(object, each -> isSolid(object, normal(object, each.firstIndex())), nearest);
            }
        }
        return nearest;
    }

    private static Vector3d normal(SceneObject object, int firstIndex) {
        return object.triangle(firstIndex).areaNormal().normalize();
    }

    private static Node build(List<SceneObject> objects) {
        Bounds box = Boxes.union(objects.stream().map(SceneObject::bounds).toList());
        if (objects.size() <= MAX_OBJECTS_IN_A_LEAF) {
            return new Node(box, List.of(), List.copyOf(objects));
        }
        int axis = Boxes.size(box).maxComponent();
        List<SceneObject> sorted = objects.stream()
                .sorted(Comparator.comparingDouble(
                        object -> Boxes.center(object.bounds()).get(axis)))
                .toList();
        int half = sorted.size() / 2;
        return new Node(
                box, List.of(build(sorted.subList(0, half)), build(sorted.subList(half, sorted.size()))), List.of());
    }
}
