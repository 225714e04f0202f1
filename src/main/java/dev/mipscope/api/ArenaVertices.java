package dev.mipscope.api;

/**
 * Vertices in the buffer arena. Compaction moves them, so ask where they are in every frame. Only Mipscope implements
 * this.
 */
public interface ArenaVertices extends AutoCloseable {
    /**
     * The OpenGL buffer that holds the vertices, valid as long as {@link StreamedTexture#glName}. Only draw from it.
     */
    int glBuffer();

    /** The offset of the vertices in {@link #glBuffer}, which is a multiple of 4. */
    int offsetBytes();

    /** Frees the room, once the GPU has finished the draws made so far. */
    @Override
    void close();
}
