package dev.mipscope.api;

import java.time.Duration;

/**
 * An object whose textures want mips by its distance from the views. Get one from {@link Mipscope#addObject}. Only
 * Mipscope implements this.
 */
public interface StreamedObject extends AutoCloseable {
    /** Returns the name that commands and ini sections know it by, which is unique, ignoring case. */
    String name();

    /** Attaches or detaches the object, which starts attached. A detached object makes no demand. */
    void setAttached(boolean attached);

    /**
     * Multiplies the size that the object's textures are estimated to need; 2 asks for one more mip. It lasts for the next
     * update only, so call it in every frame to keep the boost.
     */
    void boost(float factor);

    /** Calls {@link StreamedTexture#prestream} on each of its textures, also while it is detached or hidden. */
    void prestream(Duration time);

    /**
     * Sets one of the keys of an {@code [Object]} ini section, such as {@code StreamingDistanceMultiplier}, for this
     * object.
     *
     * @throws IllegalArgumentException if the key or the value is not valid. The message says what is
     */
    void set(String key, String value);

    /** Removes the object and its demand. Its textures keep their mips until something else needs the room. */
    @Override
    void close();
}
