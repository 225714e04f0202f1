package dev.mipscope.gdx;

import com.badlogic.gdx.graphics.g3d.Renderable;
import com.badlogic.gdx.math.Matrix4;
import dev.mipscope.api.MeshObject;
import dev.mipscope.api.Mipscope;
import dev.mipscope.api.TriangleMesh;
import java.util.Arrays;
import java.util.List;

/** One renderable, as an object of Mipscope's that is told of each change. */
final class FollowedPart {
    private static final int MATRIX_FLOATS = 16;

    final MeshCopies.Range range;

    private final MeshCopies copies;
    private final MeshObject object;
    private final boolean isSkinned;
    private final float[] transform = new Matrix4().val;
    private float[] joints = new float[0];
    private List<StreamingTexture> textures = List.of();
    private long materialFingerprint;
    private boolean isAttached = true;

    FollowedPart(Mipscope mipscope, MeshCopies copies, Renderable renderable) {
        this.copies = copies;
        range = new MeshCopies.Range(renderable.meshPart);
        TriangleMesh mesh = copies.acquire(range);
        isSkinned = mesh.joints().isPresent();
        takeMaterial(renderable);
        String name =
                renderable.meshPart.id == null || renderable.meshPart.id.isBlank() ? "part" : renderable.meshPart.id;
        object = mipscope.addMesh(name, mesh, StockMaterials.describe(renderable.material));
    }

    void follow(Renderable renderable) {
        if (StockMaterials.fingerprint(renderable.material) != materialFingerprint) {
            takeMaterial(renderable);
            object.setMaterial(StockMaterials.describe(renderable.material));
        }
        float[] placed = renderable.worldTransform.val;
        if (!Arrays.equals(placed, transform)) {
            System.arraycopy(placed, 0, transform, 0, MATRIX_FLOATS);
            // libGDX draws nothing for a transform that a game's physics has spoilt, and goes on.
            boolean isFinite = isFinite(placed);
            if (isFinite) {
                object.setTransform(placed);
            }
            if (isFinite != isAttached) {
                isAttached = isFinite;
                object.setAttached(isFinite);
            }
        }
        if (isSkinned && renderable.bones != null) {
            pose(renderable.bones);
        }
    }

    private void takeMaterial(Renderable renderable) {
        textures.forEach(texture -> texture.users--);
        textures = StockMaterials.requestTextures(renderable.material);
        textures.forEach(texture -> texture.users++);
        materialFingerprint = StockMaterials.fingerprint(renderable.material);
    }

    private void pose(Matrix4[] bones) {
        boolean hasChanged = joints.length != MATRIX_FLOATS * bones.length;
        if (hasChanged) {
            joints = new float[MATRIX_FLOATS * bones.length];
        }
        for (int bone = 0; bone < bones.length; bone++) {
            float[] matrix = (bones[bone] == null ? new Matrix4() : bones[bone]).val;
            int at = MATRIX_FLOATS * bone;
            hasChanged |= !Arrays.equals(matrix, 0, MATRIX_FLOATS, joints, at, at + MATRIX_FLOATS);
            System.arraycopy(matrix, 0, joints, at, MATRIX_FLOATS);
        }
        if (hasChanged && isFinite(joints)) {
            object.setJoints(joints);
        }
    }

    private static boolean isFinite(float[] values) {
        float sum = 0;
        for (float value : values) {
            sum += value;
        }
        return Float.isFinite(sum);
    }

    boolean uses(StreamingTexture texture) {
        return textures.contains(texture);
    }

    void close() {
        textures.forEach(texture -> texture.users--);
        object.close();
        copies.release(range);
    }
}
