package dev.mipscope.api;

import java.util.List;

/**
 * Objects that are shown, hidden and unloaded together. Get one from {@link Mipscope#addLevel}. Only Mipscope implements
 * this.
 */
public interface StreamedLevel extends AutoCloseable {
    /** Returns the name that commands know the level by. */
    String name();

    /** Adds an object that does not move to this level; see {@link Mipscope#addObject}. */
    StreamedObject addObject(String name, List<TextureUse> uses);

    /** Adds an object that can move to this level; see {@link Mipscope#addDynamicObject}. */
    DynamicObject addDynamicObject(String name, List<TextureUse> uses);

    /** Adds an object by its triangles to this level; see {@link Mipscope#addMesh}. */
    MeshObject addMesh(String name, TriangleMesh mesh, MeshMaterial material);

    /** Shows or hides the level, which starts visible. A hidden level's objects make no demand. */
    void setVisible(boolean visible);

    /** Closes the level's objects, but not their textures. */
    @Override
    void close();
}
