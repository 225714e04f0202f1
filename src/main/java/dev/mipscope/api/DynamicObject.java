package dev.mipscope.api;

import java.util.List;

/**
 * An object that is spawned, moves or changes shape. Get one from {@link Mipscope#addDynamicObject}. Move it with either
 * {@link #place} or {@link #setTransform}; the later call wins. Only Mipscope implements this.
 */
public interface DynamicObject extends StreamedObject {
    /**
     * Moves the object by giving one box around it, which then stands for all of its patches. This is cheap enough for
     * every frame.
     *
     * @param scale the object's size relative to its patches as they were given. Each texture's largest texel factor is
     *     multiplied by it
     */
    void place(Bounds worldBounds, float scale);

    /**
     * Moves the object by a matrix, which takes its patches from its own space into the world. Unlike {@link #place},
     * whose box it replaces, this keeps the patches apart, so it suits a large object. It is cheap enough for every frame.
     *
     * @param matrix an affine 4 x 4 matrix in OpenGL's order, column by column. It is copied
     */
    void setTransform(float[] matrix);

    /**
     * Replaces the object's textures and their patches. A matrix from {@link #setTransform} still applies afterwards, but
     * a box from {@link #place} does not.
     */
    void setUses(List<TextureUse> uses);
}
