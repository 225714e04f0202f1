package dev.mipscope.streaming.plan;

/**
 * What one use of a texture asked for, from the view that needs the most of it.
 *
 * @param view that view's name; empty when there is no view
 * @param distance the distance from the eye to the box of the most demanding patch
 * @param texelFactor that patch's texel factor, before any multiplier
 * @param neededTexels the texels across the texture that the use needs
 * @param wantedMips the mips that it needs, clamped to the texture's allowed range
 */
public record UseEstimate(String view, float distance, float texelFactor, float neededTexels, int wantedMips) {}
