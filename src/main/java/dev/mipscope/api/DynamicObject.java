package dev.mipscope.api;

import java.util.List;

/** An object that is spawned, moves or changes shape. Only Mipscope implements this. */
public interface DynamicObject extends StreamedObject {
    /**
     * Moves the object, so that each of its textures lies on this one box. This is cheap enough for every frame.
     *
     * @param scale what the largest texel factor of each use, as it was given, is multiplied by
     */
    void place(Bounds worldBounds, float scale);

    /** Replaces the object's textures and their patches. */
    void setUses(List<TextureUse> uses);
}
