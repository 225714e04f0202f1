package dev.mipscope.texture.texel;

import dev.mipscope.base.Scalars;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;

/**
 * The colour encodings of GIMP's DDS writer, which it names in the header's reserved words. Each stores part of the
 * colour in alpha.
 */
public enum GimpEncoding {
    /** Colour divided by its largest channel, which alpha holds. */
    AEXP,
    /** Orange and green chroma in red and green, opacity in blue, and luma in alpha. */
    YCG1,
    /** Chroma and luma as in {@link #YCG1}, with blue saying by how much the block's chroma was scaled up. */
    YCG2;

    /** The size of the tag in the header, which holds the writer's name, its version and the encoding's name. */
    public static final int TAG_BYTES = 16;

    public static Optional<GimpEncoding> of(ByteBuffer tag) {
        String text = StandardCharsets.ISO_8859_1.decode(tag).toString();
        return Arrays.stream(values())
                .filter(encoding -> text.startsWith("GIMP-DDS") && text.endsWith(encoding.name()))
                .findFirst();
    }

    /** Turns an RGBA8 level into plain colour. */
    public void decode(MipLevelData level) {
        for (int texel = 0; texel < level.texelCount(); texel++) {
            int stored = level.data().getInt(4 * texel);
            int red = stored & 0xFF;
            int green = stored >> 8 & 0xFF;
            int blue = stored >> 16 & 0xFF;
            int alpha = stored >>> 24;
            float scale = this == YCG2 ? 1f / ((blue >> 3) + 1) : 1;
            float orange = (red - 128) * scale;
            float greenness = (green - 128) * scale;
            int rgba = this == AEXP
                    ? rgba(red * alpha / 255f, green * alpha / 255f, blue * alpha / 255f, 0xFF)
                    : rgba(
                            alpha + orange - greenness,
                            alpha + greenness,
                            alpha - orange - greenness,
                            this == YCG1 ? blue : 0xFF);
            level.data().putInt(4 * texel, rgba);
        }
    }

    private static int rgba(float red, float green, float blue, int alpha) {
        return Scalars.roundToByte(red)
                | Scalars.roundToByte(green) << 8
                | Scalars.roundToByte(blue) << 16
                | alpha << 24;
    }
}
