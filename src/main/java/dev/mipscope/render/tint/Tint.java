package dev.mipscope.render.tint;

import dev.mipscope.api.StreamedTexture;
import java.util.List;

/** How a view mode colours one object. A scale has seven colours, lowest value first. */
public sealed interface Tint {
    /** A texture of an object's material. */
    record Sampled(String slot, StreamedTexture texture) {}

    /** A colour with vertical stripes, both as sRGB 0xRRGGBB. They are equal for a plain colour. */
    record Ink(int rgb, int stripeRgb) {}

    /**
     * The finest shown mip, the finest allowed mip and the smallest mip of a slot's texture, counted from the source's
     * mip 0.
     */
    record Levels(String slot, int shown, int allowed, int last) {}

    /** Colours the whole object alike. */
    record Flat(Ink ink) implements Tint {}

    /**
     * Colours each pixel by how the shown mips compare with those that it needs, in the slot that does worst. The scale
     * runs from three mips more than needed to three fewer. {@code capped} is used where only a setting limits detail.
     */
    record MipBalance(List<Levels> slots, List<Ink> scale, Ink capped) implements Tint {}

    /** Shows how densely one slot's texels lie. */
    sealed interface Density extends Tint {
        String slot();
    }

    /** Shows mip 0's texels per scene unit. Each step doubles the density, and the middle one is {@code middle}. */
    record TexelsPerUnit(String slot, double middle, List<Ink> scale) implements Density {}

    /** Shows mip 0's texels per pixel, as texture filtering sees it, from an eighth to eight. */
    record TexelsPerPixel(String slot, List<Ink> scale) implements Density {}
}
