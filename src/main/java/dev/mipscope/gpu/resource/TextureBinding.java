package dev.mipscope.gpu.resource;

/** What a draw needs to bind a streamed texture. Everything but {@link #view} can change between frames. */
public interface TextureBinding {
    /** Returns a shader-resource slot that always points at something to sample: the resident mips or a placeholder. */
    Descriptor view();

    /** Returns the minimum LOD, relative to the resident storage, to which the shader clamps so that new mips fade in. */
    float minLod();

    /** Returns whether samples run from -1 to 1. */
    boolean isSigned();

    /** Returns whether samples are still sRGB, because their format has no form that the GPU decodes. */
    boolean isSrgbEncoded();

    /** Returns the sampler that a material requests, adjusted by the texture's group and the anisotropy setting. */
    Descriptor sampler(SamplerDesc requested);
}
