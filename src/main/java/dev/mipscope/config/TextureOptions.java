package dev.mipscope.config;

import java.util.Optional;
import java.util.OptionalInt;

/**
 * What the {@code [Texture]} sections and {@code SetTexture} say about one texture.
 *
 * @param group a group's name without its prefix; empty leaves the choice to the texture's use
 * @param lodBias how many of its largest mips the texture gives up, on top of its group's bias
 * @param maxLodSize the longest side, in texels, of a mip that may be loaded
 * @param neverStream whether all allowed mips stay loaded, and the texture counts as non-streaming
 * @param forceResident whether it wants all allowed mips, ahead of textures that are not forced
 * @param cinematicMips how many of the largest mips load only while the texture is forced for a cinematic; empty leaves
 *     the choice to the model or program that loads the texture
 */
public record TextureOptions(
        Optional<String> group,
        int lodBias,
        int maxLodSize,
        boolean neverStream,
        boolean forceResident,
        OptionalInt cinematicMips) {}
