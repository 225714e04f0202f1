package dev.mipscope.config.layers;

/**
 * What {@code Get} says about a key.
 *
 * @param value a Long, Double, Boolean or String
 * @param source "default", "FILE:LINE", "--set", "MipscopeBuilder.set" or "Set"
 * @param unit empty for a plain number or a word
 */
public record KeyInfo(String key, Object value, String source, String unit, String description) {}
