package dev.mipscope.streaming.policy;

import dev.mipscope.texture.MipChainSource;

/**
 * A texture to stream.
 *
 * @param name the name to give it, which gets a suffix if it is taken
 * @param defaultGroup its group unless the settings name another
 * @param defaultCinematicMips how many of its largest mips load only for cinematics, unless the settings give another
 */
public record TextureSpec(
        String name, MipChainSource source, String defaultGroup, int defaultCinematicMips, Look look) {
    /** The kind of map that a texture is, which decides its placeholder. */
    public enum Look {
        COLOR,
        NORMAL,
        /** Any map that holds neither colours nor normals, such as roughness or opacity. */
        DATA
    }
}
