package dev.mipscope.api;

/**
 * Vertices in the buffer arena. Get them from {@link Mipscope#addVertices}. Compaction moves them, so ask where they are
 * in every frame. Only Mipscope implements this.
 */
public interface ArenaVertices extends AutoCloseable {
    /**
     * Returns the OpenGL buffer that holds the vertices, which is valid as long as a {@link StreamedTexture#glName}. Only
     * draw from it.
     */
    int glBuffer();

    /** Returns the offset of the vertices in {@link #glBuffer}, which is a multiple of 4. */
    int offsetBytes();

    /** Frees the room, once the GPU has finished the draws made so far. */
    @Override
    void close();
}
