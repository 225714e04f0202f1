package dev.mipscope.config;

/**
 * What the {@code [Object]} sections and {@code SetObject} say about one object.
 *
 * @param streamingDistanceMultiplier multiplies the estimate for the object's textures; 2 keeps a mip loaded twice as
 *     far away
 * @param forceMipStreaming whether its textures want all allowed mips, ahead of those that are not forced
 * @param isPlayer whether its estimate is multiplied by {@code BoostPlayerTextures}
 */
public record ObjectOptions(double streamingDistanceMultiplier, boolean forceMipStreaming, boolean isPlayer) {}
