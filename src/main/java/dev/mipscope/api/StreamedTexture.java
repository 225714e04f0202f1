package dev.mipscope.api;

import java.time.Duration;
import java.util.function.IntConsumer;

/**
 * A texture whose mips Mipscope streams. Get one from {@link Mipscope#loadTextures}, and use it on the thread that opened
 * Mipscope. Only Mipscope implements this.
 */
public interface StreamedTexture extends AutoCloseable {
    /** Returns the name that commands and ini sections know it by, which is unique, ignoring case. Any thread may ask. */
    String name();

    /**
     * Returns the width of mip 0 in texels, whether or not that is resident, or 0 if the image could not be read. Any
     * thread may ask.
     */
    int width();

    /** Returns the height of mip 0 in texels, or 0 if the image could not be read. Any thread may ask. */
    int height();

    /**
     * Returns the shape, which says what target to bind {@link #glName} to. It is FLAT if the image could not be read. Any
     * thread may ask.
     */
    TextureShape shape();

    /** Returns the number of layers of an array, 6 for a cube map, and otherwise 1. Any thread may ask. */
    int layers();

    /** Returns how many mips the GPU holds, counted from the smallest, or 0 while a placeholder is drawn. */
    int residentMips();

    /**
     * Returns how many mips the texture wanted at the latest plan, counted from the smallest. It gets fewer if the pool is
     * short.
     */
    int wantedMips();

    /**
     * Returns the OpenGL texture to bind, which holds the resident mips or a placeholder. It changes as mips come and go,
     * and is valid until the next {@link Mipscope#update}, {@link Mipscope#streamAll} or {@link Mipscope#streamTails}. Its
     * first row is the image's top, unless it was {@linkplain TextureRequest#flipped flipped}. It carries its {@link
     * TextureSampler} and fades new mips in, unless a sampler object overrides that.
     */
    int glName();

    /**
     * Tells a listener the {@link #glName} now, and again at the end of each {@link Mipscope#update} or {@link
     * Mipscope#streamAll} that gives the texture new storage, even under a name that the driver has used before. The texture's
     * filter and fade then stay up to date with no call of {@code glName}. A handle has one listener, the last one given.
     */
    void onNewStorage(IntConsumer listener);

    /**
     * Returns the lowest level of detail to read from {@link #glName}, so that new mips fade in, or 0 when no fade runs.
     * Only a host that binds sampler objects needs it, and passes it to {@code mipscopeFaded} in {@link
     * Mipscope#glslInclude}.
     */
    float minLod();

    /** Returns the id to pass to {@code mipscopeRead} in {@link Mipscope#glslInclude}. It stays the same, and is never 0. */
    int measureId();

    /**
     * Says that a {@link StreamedObject} draws the texture in this frame. When the pool is short, what is drawn comes
     * first. If no object uses the texture, this acts as {@link #markDrawnUntracked}.
     */
    void markDrawn();

    /**
     * Says that something whose place Mipscope does not know, such as a particle, draws it in this frame. It then wants
     * every allowed mip until 90 seconds after the last such frame.
     */
    void markDrawnUntracked();

    /**
     * Makes the texture want every mip that its settings allow, ahead of other textures.
     *
     * @param time how long that lasts from now. Zero ends it
     * @param cinematic whether that includes its {@linkplain TextureRequest#withCinematicMips cinematic mips}
     */
    void force(Duration time, boolean cinematic);

    /**
     * Loads the texture ahead of its use. It wants every allowed mip, as with {@link #force}, but ranks below forced
     * textures until it is drawn.
     *
     * @param time the least time that this lasts. Zero ends it
     */
    void prestream(Duration time);

    /**
     * Sets one of the keys of a {@code [Texture]} ini section, such as {@code LODBias}, for this texture.
     *
     * @throws IllegalArgumentException if the key or the value is not valid. The message says what is
     */
    void set(String key, String value);

    /**
     * Gives up this handle. Closing the last handle frees the texture, so close the objects that use it before that. A
     * second call does nothing.
     */
    @Override
    void close();
}
