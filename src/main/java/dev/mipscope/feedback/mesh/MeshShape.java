package dev.mipscope.feedback.mesh;

import dev.mipscope.api.Patch;
import dev.mipscope.api.TriangleMesh;
import dev.mipscope.base.Affine;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The data derived from a host's mesh, which all its objects share: its boxes, its patches and its vertex layout. */
public final class MeshShape {
    static final int BOX_FLOATS = 6;

    /** A mesh gets about one patch for this many triangles, in a grid of at most {@link #MOST_CELLS} along a side. */
    private static final int TRIANGLES_PER_PATCH = 64;

    private static final int MOST_CELLS = 8;

    /**
     * The attributes of a vertex: its position and first UV, and then a second UV, joints and weights if the mesh has
     * them. Offsets and sizes are in floats.
     */
    record Layout(boolean hasSecondUvs, boolean isSkinned) {
        static final int FIRST_UV = 3;

        /** Returns the offset of the second UV, or that of the first if the mesh has no second. */
        int secondUv() {
            return hasSecondUvs ? FIRST_UV + 2 : FIRST_UV;
        }

        int joints() {
            return secondUv() + 2;
        }

        int weights() {
            return joints() + 4;
        }

        int floats() {
            return isSkinned ? weights() + 4 : joints();
        }
    }

    final TriangleMesh mesh;
    final Layout layout;

    /** The box round the vertices that triangles use, before any skinning. */
    final float[] box = emptyBoxes(1);

    /** How many objects use the mesh. */
    int users;

    /** For each joint, the box round the vertices that it moves. */
    private final float[] jointBoxes;

    /** The box round the vertices of a skin that follow no joint. */
    private final float[] unmovedBox = emptyBoxes(1);

    private final Map<Integer, List<Patch>> patchesBySet = new HashMap<>();

    MeshShape(TriangleMesh mesh) {
        this.mesh = mesh;
        layout = new Layout(mesh.secondUvs().isPresent(), mesh.joints().isPresent());
        for (int vertex : mesh.indices()) {
            Affine.growBox(box, 0, mesh.positions(), 3 * vertex);
        }
        jointBoxes = layout.isSkinned() ? boxJoints() : emptyBoxes(0);
    }

    /** Returns one more than the highest joint that moves a vertex. */
    public int jointCount() {
        return jointBoxes.length / BOX_FLOATS;
    }

    public boolean isSkinned() {
        return layout.isSkinned();
    }

    /** Returns the patches of a UV set, in the mesh's own space. */
    public List<Patch> patches(int uvSet) {
        return patchesBySet.computeIfAbsent(layout.hasSecondUvs() ? uvSet : 0, set -> {
            double cells = Math.min(MOST_CELLS, Math.sqrt(mesh.indices().length / 3.0 / TRIANGLES_PER_PATCH));
            double side =
                    Math.max((double) box[3] - box[0], Math.max((double) box[4] - box[1], (double) box[5] - box[2]));
            float size = (float) (side / cells);
            boolean isWhole = cells <= 1 || size == 0 || layout.isSkinned();
            float[] uvs = set == 0 ? mesh.uvs() : mesh.secondUvs().orElseThrow();
            return Patch.ofTriangles(mesh.positions(), uvs, mesh.indices(), isWhole ? Float.POSITIVE_INFINITY : size);
        });
    }

    /**
     * Writes a box that holds the posed mesh, and returns the most that a joint scales its surface. A skinned vertex is
     * a mean of where its joints would each put it, and so lies in the box round all of those places.
     */
    double pose(float[] joints, float[] result) {
        System.arraycopy(unmovedBox, 0, result, 0, BOX_FLOATS);
        double scale = isEmpty(unmovedBox, 0) ? 0 : 1;
        float[] moved = new float[BOX_FLOATS];
        for (int joint = 0; joint < jointCount(); joint++) {
            if (!isEmpty(jointBoxes, joint * BOX_FLOATS)) {
                Affine.transformBox(joints, joint * Affine.FLOATS, jointBoxes, joint * BOX_FLOATS, moved, 0);
                for (int axis = 0; axis < 3; axis++) {
                    result[axis] = Math.min(result[axis], moved[axis]);
                    result[axis + 3] = Math.max(result[axis + 3], moved[axis + 3]);
                }
                scale = Math.max(scale, Affine.surfaceScale(joints, joint * Affine.FLOATS));
            }
        }
        return scale;
    }

    /** Returns the vertices as {@link #layout} lays them out. The weights of each add up to 1, or to 0. */
    float[] interleave() {
        int count = mesh.positions().length / 3;
        int stride = layout.floats();
        float[] vertices = new float[count * stride];
        float[] secondUvs = mesh.secondUvs().orElse(mesh.uvs());
        for (int vertex = 0; vertex < count; vertex++) {
            int at = vertex * stride;
            System.arraycopy(mesh.positions(), 3 * vertex, vertices, at, 3);
            System.arraycopy(mesh.uvs(), 2 * vertex, vertices, at + Layout.FIRST_UV, 2);
            System.arraycopy(secondUvs, 2 * vertex, vertices, at + layout.secondUv(), 2);
            if (layout.isSkinned()) {
                writeSkin(vertex, vertices, at);
            }
        }
        return vertices;
    }

    private void writeSkin(int vertex, float[] vertices, int at) {
        int[] joints = mesh.joints().orElseThrow();
        float[] weights = mesh.weights().orElseThrow();
        float sum = 0;
        for (int i = 0; i < 4; i++) {
            sum += Math.max(0, weights[4 * vertex + i]);
        }
        for (int i = 0; i < 4; i++) {
            if (weights[4 * vertex + i] > 0) {
                vertices[at + layout.joints() + i] = joints[4 * vertex + i];
                vertices[at + layout.weights() + i] = weights[4 * vertex + i] / sum;
            }
        }
    }

    private float[] boxJoints() {
        int[] joints = mesh.joints().orElseThrow();
        float[] weights = mesh.weights().orElseThrow();
        float[] boxes = emptyBoxes(TriangleMesh.MOST_JOINTS);
        int count = 0;
        for (int vertex : mesh.indices()) {
            boolean isMoved = false;
            for (int i = 4 * vertex; i < 4 * vertex + 4; i++) {
                if (weights[i] > 0) {
                    Affine.growBox(boxes, joints[i] * BOX_FLOATS, mesh.positions(), 3 * vertex);
                    count = Math.max(count, joints[i] + 1);
                    isMoved = true;
                }
            }
            if (!isMoved) {
                Affine.growBox(unmovedBox, 0, mesh.positions(), 3 * vertex);
            }
        }
        return Arrays.copyOf(boxes, count * BOX_FLOATS);
    }

    private static boolean isEmpty(float[] boxes, int at) {
        return boxes[at] > boxes[at + 3];
    }

    private static float[] emptyBoxes(int count) {
        float[] boxes = new float[count * BOX_FLOATS];
        for (int at = 0; at < boxes.length; at++) {
            boxes[at] = at % BOX_FLOATS < 3 ? Float.POSITIVE_INFINITY : Float.NEGATIVE_INFINITY;
        }
        return boxes;
    }
}
