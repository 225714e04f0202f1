package dev.mipscope.api;

import java.time.Duration;

/** An object whose textures are wanted by its distance from the views. Only Mipscope implements this. */
public interface StreamedObject extends AutoCloseable {
    /** The name that commands and ini sections know it by; unique, ignoring case. */
    String name();

    /** Attaches or detaches the object, which starts attached. A detached object makes no demand. */
    void setAttached(boolean attached);

    /** Multiplies the object's estimated demand in the next update only. Call it every frame to keep the boost. */
    void boost(float factor);

    /** Calls {@link StreamedTexture#prestream} on each of its textures, also while it is detached or hidden. */
    void prestream(Duration time);

    /**
     * Sets one of the keys of an {@code [Object]} ini section, such as {@code StreamingDistanceMultiplier}.
     *
     * @throws IllegalArgumentException saying what is valid, if the key or the value is not
     */
    void set(String key, String value);

    /** Withdraws the object's demand. Its mips stay until something else needs the room. */
    @Override
    void close();
}
