package dev.mipscope.scene.spawn;

/** What a spawned file becomes. */
public enum SpawnKind {
    /** Objects that the streamer tracks as they move. An image faces +Z. */
    DYNAMIC,
    /** Objects that the streamer learns of only when they are drawn. An image faces the camera. */
    EFFECT,
    /**
     * Objects that are drawn over a surface, and that the streamer learns of only when they are drawn. An image is laid
     * on the nearest surface.
     */
    DECAL
}
