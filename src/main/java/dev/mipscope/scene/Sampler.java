package dev.mipscope.scene;

/** The wrapping and filtering that a model asks for. */
public record Sampler(Wrap wrapU, Wrap wrapV, Filter magFilter, Filter minFilter, MipFilter mipFilter) {
    /** The sampler of a texture that names none. */
    public static final Sampler DEFAULT =
            new Sampler(Wrap.REPEAT, Wrap.REPEAT, Filter.LINEAR, Filter.LINEAR, MipFilter.LINEAR);

    /** How UVs outside 0 to 1 are mapped. */
    public enum Wrap {
        REPEAT,
        MIRRORED_REPEAT,
        CLAMP_TO_EDGE
    }

    /** How texels within a level are combined. */
    public enum Filter {
        NEAREST,
        LINEAR
    }

    /** How levels are combined. A model that asks for no mips gets {@link #NEAREST}, since mip 0 may be absent. */
    public enum MipFilter {
        NEAREST,
        LINEAR
    }
}
