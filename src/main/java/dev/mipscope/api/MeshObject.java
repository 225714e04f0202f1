package dev.mipscope.api;

/**
 * An object whose triangles Mipscope knows; see {@link Mipscope#addMesh}. It counts as static until it moves after an
 * update. Matrices are affine, 4 x 4, in OpenGL's order, column by column, and are copied. Only Mipscope implements this.
 */
public interface MeshObject extends StreamedObject {
    /**
     * Sets the matrix that takes the mesh into the world, which is the identity at first. It is cheap enough for every
     * frame.
     */
    void setTransform(float[] matrix);

    /**
     * Poses the skin. It is cheap enough for every frame.
     *
     * @param matrices one matrix for each joint, which takes the mesh's vertices to their posed place before {@link
     *     #setTransform} applies. There may be more matrices than the mesh has joints
     * @throws IllegalStateException if the mesh has no skin
     */
    void setJoints(float[] matrices);

    /** Replaces the material. */
    void setMaterial(MeshMaterial material);
}
