package dev.mipscope.api;

/**
 * Room in the pool for textures that the host keeps itself. Get it from {@link Mipscope#reserve}. Only Mipscope implements
 * this.
 */
public interface Reservation extends AutoCloseable {
    /**
     * Returns whether the room is free for the host to use. Freeing it takes a few updates, or one {@link
     * Mipscope#streamAll}. It stays false, with a warning, while the pool cannot hold it beside the smallest mips of every
     * texture.
     */
    boolean isGranted();

    /** Gives the room back. */
    @Override
    void close();
}
