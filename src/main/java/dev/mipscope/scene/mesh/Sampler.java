package dev.mipscope.scene.mesh;

/**
 * The wrapping and filtering that a model asks for.
 *
 * @param mipFilter {@code NEAREST} for a model that asks for no mips, since mip 0 may not be resident
 */
public record Sampler(Wrap wrapU, Wrap wrapV, Filter magFilter, Filter minFilter, Filter mipFilter) {
    /** The sampler of a texture that names none. */
    public static final Sampler DEFAULT =
            new Sampler(Wrap.REPEAT, Wrap.REPEAT, Filter.LINEAR, Filter.LINEAR, Filter.LINEAR);

    /** How UVs outside 0 to 1 are mapped. */
    public enum Wrap {
        REPEAT,
        MIRRORED_REPEAT,
        CLAMP_TO_EDGE
    }

    /** How neighbouring texels, or neighbouring mips, are combined. */
    public enum Filter {
        NEAREST,
        LINEAR
    }
}
