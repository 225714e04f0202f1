package dev.mipscope.scene.motion;

import dev.mipscope.scene.mesh.Mesh;
import org.joml.Matrix4f;

/** The joint indices and skin weights of each vertex of a mesh. */
public final class SkinWeights {
    final Skin skin;
    private final int perVertex;
    private final int[] joints;
    private final float[] weights;

    /** Takes ownership of the arrays. A vertex's weights sum to 1, or are all 0 to leave it unskinned. */
    public SkinWeights(Skin skin, int perVertex, int[] joints, float[] weights) {
        this.skin = skin;
        this.perVertex = perVertex;
        this.joints = joints;
        this.weights = weights;
    }

    /** Skins vertices in place, using {@code blend} as scratch. Normals and tangents are not renormalised. */
    public void apply(Matrix4f[] palette, float[] vertices, Matrix4f blend) {
        for (int vertex = 0; vertex < vertices.length / Mesh.FLOATS_PER_VERTEX; vertex++) {
            blend.zero();
            boolean isSkinned = false;
            for (int i = vertex * perVertex; i < (vertex + 1) * perVertex; i++) {
                if (weights[i] > 0) {
                    blend.fma4x3(palette[joints[i]], weights[i]);
                    isSkinned = true;
                }
            }
            if (isSkinned) {
                int at = vertex * Mesh.FLOATS_PER_VERTEX;
                transform(blend, vertices, at + Mesh.POSITION, 1);
                transform(blend, vertices, at + Mesh.TANGENT, 0);
                transformNormal(blend, vertices, at + Mesh.NORMAL);
            }
        }
    }

    private static void transform(Matrix4f m, float[] vertices, int at, float w) {
        float x = vertices[at];
        float y = vertices[at + 1];
        float z = vertices[at + 2];
        vertices[at] = m.m00() * x + m.m10() * y + m.m20() * z + m.m30() * w;
        vertices[at + 1] = m.m01() * x + m.m11() * y + m.m21() * z + m.m31() * w;
        vertices[at + 2] = m.m02() * x + m.m12() * y + m.m22() * z + m.m32() * w;
    }

    /** Uses the cofactor matrix, which needs no division and matches the inverse transpose but for a mirror's sign. */
    private static void transformNormal(Matrix4f m, float[] vertices, int at) {
        float sign = m.determinant3x3() < 0 ? -1 : 1;
        m.cofactor3x3();
        transform(m, vertices, at, 0);
        for (int i = at; i < at + 3; i++) {
            vertices[i] *= sign;
        }
    }
}
