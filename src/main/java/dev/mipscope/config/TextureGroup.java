package dev.mipscope.config;

import dev.mipscope.api.TextureSampler.Filter;

/**
 * The limits and filters that a group of textures shares.
 *
 * @param name such as "World", without the {@code TEXTUREGROUP_} prefix
 * @param minLodSize the longer side, in texels, below which no LOD bias takes a texture; never more than
 *     {@code maxLodSize}
 * @param maxLodSize the longest side, in texels, of a mip that may be loaded
 * @param lodBias how many of the largest mips the group's textures give up
 * @param numStreamedMips how many of the largest mips stream; -1 for all
 */
public record TextureGroup(
        String name,
        int minLodSize,
        int maxLodSize,
        int lodBias,
        int numStreamedMips,
        MinMagFilter minMagFilter,
        Filter mipFilter) {
    /** What comes before a group's name in a key. */
    public static final String PREFIX = "TEXTUREGROUP_";

    public static final String WORLD = "World";

    static boolean hasPrefix(String key) {
        return key.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
    }

    public static String withoutPrefix(String key) {
        return hasPrefix(key) ? key.substring(PREFIX.length()) : key;
    }
}
