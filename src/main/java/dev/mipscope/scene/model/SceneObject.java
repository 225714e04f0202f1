package dev.mipscope.scene.model;

import dev.mipscope.api.Bounds;
import dev.mipscope.api.StreamedObject;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.mesh.Vertices;
import java.util.AbstractList;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** One mesh, placed in the world with one material. Owned by the frame thread, and compared by identity. */
public final class SceneObject {
    /** One of an object's triangles, in world space. Its front {@code isClockwise} if the object is mirrored. */
    public record Triangle(Vector3dc a, Vector3dc b, Vector3dc c, boolean isClockwise) {
        public Vector3d center() {
            return new Vector3d(a).add(b).add(c).div(3);
        }

        /** Returns a normal of the front face, whose length is twice the triangle's area. */
        public Vector3d areaNormal() {
            Vector3d normal = new Vector3d(b).sub(a).cross(new Vector3d(c).sub(a));
            return isClockwise ? normal.negate() : normal;
        }
    }

    private final String name;
    private final Mesh mesh;
    private final Material material;
    private final boolean dynamic;
    private final boolean tracked;
    private final float @Nullable [] deformedVertices;
    private final Matrix4f world = new Matrix4f();
    private List<Bounds> clusterBounds;
    private Bounds bounds;
    private @Nullable StreamedObject handle;

    /** Gives the whole object's bounds for every cluster, so that an animated object need not update each one. */
    private final List<Bounds> sharedClusterBounds = new AbstractList<>() {
        @Override
        public Bounds get(int cluster) {
            return bounds;
        }

        @Override
        public int size() {
            return mesh.clusters().size();
        }
    };

    /** Places a mesh. A tracked object's name is the one that the streamer knows it by. */
    public SceneObject(
            String name,
            Mesh mesh,
            Material material,
            Matrix4fc world,
            boolean dynamic,
            boolean tracked,
            float @Nullable [] deformedVertices) {
        this.name = name;
        this.mesh = mesh;
        this.material = material;
        this.dynamic = dynamic;
        this.tracked = tracked;
        this.deformedVertices = deformedVertices;
        place(world);
    }

    public String name() {
        return name;
    }

    public Mesh mesh() {
        return mesh;
    }

    public Material material() {
        return material;
    }

    /** Returns the names of its material's textures, each once. */
    public List<String> textureNames() {
        return material.slots().stream()
                .map(slot -> slot.texture().name())
                .distinct()
                .toList();
    }

    /** Returns whether the world matrix, the bounds and the deformed vertices may change in any frame. */
    public boolean isDynamic() {
        return dynamic;
    }

    /**
     * Returns whether the object is registered with the streamer. Particles, spawned effects and spawned decals are
     * not, so the streamer learns of their textures' use only when they are drawn.
     */
    public boolean isTracked() {
        return tracked;
    }

    /**
     * Returns the vertices to draw instead of the mesh's for skinned, morphed and particle geometry, or null for a
     * rigid object. They have the mesh's layout, space and indices. Each update rewrites the same array.
     */
    public float @Nullable [] deformedVertices() {
        return deformedVertices;
    }

    /** Returns the vertices as they are drawn: the deformed ones, or else the mesh's. */
    public float[] vertices() {
        return deformedVertices == null ? mesh.vertices() : deformedVertices;
    }

    /** Writes the world positions of the triangle that starts at an index into three vectors. */
    public void corners(int firstIndex, Vector3d[] corners) {
        for (int i = 0; i < 3; i++) {
            Vertices.get(vertices(), mesh.indices()[firstIndex + i], Mesh.POSITION, corners[i])
                    .mulPosition(world);
        }
    }

    /** Returns the world positions of the triangle that starts at an index. */
    public Triangle triangle(int firstIndex) {
        Vector3d[] corners = {new Vector3d(), new Vector3d(), new Vector3d()};
        corners(firstIndex, corners);

        return new Triangle(corners[0], corners[1], corners[2], mirrored());
    }

    /** Returns the matrix from the mesh's space to the world. */
    public Matrix4fc world() {
        return world;
    }

    /** Returns the whole object's bounds, in world space. */
    public Bounds bounds() {
        return bounds;
    }

    /** Returns the world-space bounds of each of the mesh's clusters, in their order. */
    public List<Bounds> clusterBounds() {
        return clusterBounds;
    }

    /** Returns whether the world matrix is a reflection, which makes front faces clockwise. */
    public boolean mirrored() {
        return world.determinant3x3() < 0;
    }

    /** Returns the streamer's handle of the object, or null if it is not tracked. */
    public @Nullable StreamedObject handle() {
        return handle;
    }

    void setHandle(StreamedObject newHandle) {
        handle = newHandle;
    }

    public boolean isSky() {
        return material.kind() == Material.Kind.SKY;
    }

    /** Places the undeformed mesh, and computes the bounds of each cluster. */
    public void place(Matrix4fc next) {
        world.set(next);
        clusterBounds = mesh.clusterBounds(next);
        bounds = Boxes.union(clusterBounds);
    }

    /** Applies one step of an animation, with one box for the whole object. */
    void animate(Matrix4fc next, Bounds worldBounds) {
        world.set(next);
        clusterBounds = sharedClusterBounds;
        bounds = worldBounds;
    }
}
