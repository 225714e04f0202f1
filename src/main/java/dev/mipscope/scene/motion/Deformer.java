package dev.mipscope.scene.motion;

import dev.mipscope.scene.mesh.Mesh;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** Morphs and skins one instance of a mesh on the CPU, because its bounds and picking need the result too. */
final class Deformer extends Animator {
    private final DeformableMesh shape;
    private final int node;
    private final float[] vertices;
    private final Matrix4f blend = new Matrix4f();
    private final Vector3f corner = new Vector3f();
    private final Vector3f edge = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    /** The skinning matrix of each joint. */
    private Matrix4f[] palette = {};

    /** The largest scale of any joint, relative to the rest pose. */
    private float skinScale = 1;

    Deformer(Mesh mesh, DeformableMesh shape, int node) {
        super(mesh);
        this.shape = shape;
        this.node = node;
        vertices = mesh.vertices().clone();
    }

    @Override
    public float[] vertices() {
        return vertices;
    }

    @Override
    public float scale() {
        return super.scale() * skinScale;
    }

    @Override
    void move(AnimationContext context) {
        System.arraycopy(shape.base, 0, vertices, 0, vertices.length);
        for (int i = 0; i < shape.targets.size(); i++) {
            shape.targets.get(i).addTo(vertices, context.pose.weights(node));
        }
        SkinWeights influences = shape.influences;
        if (influences != null) {
            if (palette.length == 0) {
                palette = influences.skin.palette(context.pose);
            }
            influences.skin.fill(palette, context.pose);
            influences.apply(palette, vertices, blend);
            skinScale = influences.skin.largestScale(context.pose);
        }
        context.root.mul(context.pose.world(influences == null ? node : Rig.NO_NODE), world);
        if (shape.faceted) {
            findFaceNormals();
        }
        meshMin.set(Float.POSITIVE_INFINITY);
        meshMax.set(Float.NEGATIVE_INFINITY);
        for (int at = 0; at < vertices.length; at += Mesh.FLOATS_PER_VERTEX) {
            meshMin.min(read(at + Mesh.POSITION, scratch));
            meshMax.max(scratch);
            normalize(at + Mesh.NORMAL);
            normalize(at + Mesh.TANGENT);
        }
    }

    private void findFaceNormals() {
        int stride = Mesh.FLOATS_PER_VERTEX;
        for (int at = 0; at < vertices.length; at += 3 * stride) {
            read(at + Mesh.POSITION, corner);
            read(at + stride + Mesh.POSITION, edge).sub(corner);
            edge.cross(read(at + 2 * stride + Mesh.POSITION, scratch).sub(corner));
            for (int i = 0; i < 3; i++) {
                write(at + i * stride + Mesh.NORMAL, edge);
            }
        }
    }

    private void normalize(int at) {
        float length = read(at, scratch).length();
        if (length > 0) {
            write(at, scratch.div(length));
        }
    }

    private Vector3f read(int at, Vector3f value) {
        return value.set(vertices[at], vertices[at + 1], vertices[at + 2]);
    }

    private void write(int at, Vector3f value) {
        vertices[at] = value.x;
        vertices[at + 1] = value.y;
        vertices[at + 2] = value.z;
    }
}
