package dev.mipscope.streaming.policy;

import dev.mipscope.texture.MipChainSource;

/**
 * A texture to stream.
 *
 * @param name gets a suffix if it is taken
 * @param defaultGroup its group unless the settings name another
 * @param defaultCinematicMips likewise
 */
public record TextureSpec(
        String name, MipChainSource source, String defaultGroup, int defaultCinematicMips, Look look) {
    /** What a placeholder for it should pass for. */
    public enum Look {
        COLOR,
        NORMAL,
        DATA
    }
}
