package dev.mipscope.scene.model;

import org.joml.Vector3fc;

/**
 * Exponential fog: a surface at distance d keeps exp(-d / distance) of its own colour.
 *
 * @param color the fog's linear colour
 * @param distance a length above 0, in the scene's units
 */
public record Fog(Vector3fc color, float distance) {}
