package dev.mipscope.streaming.policy;

/** Why a texture's next larger mip is not resident. */
public enum Limit {
    /** Every mip is resident. */
    NONE("None"),
    /** Every mip is resident, and the view wants more. */
    SOURCE_RESOLUTION("SourceResolution"),
    /** The mip is not wanted. */
    DISTANCE("Distance"),
    /** The mip is wanted, but the pool has no room for it at its rank. */
    BUDGET("Budget"),
    /** The plan has granted the mip, and it has yet to arrive. */
    LOADING("Loading"),
    LOD_BIAS("LODBias"),
    MAX_LOD_SIZE("MaxLODSize"),
    MAX_TEXTURE_MIP_COUNT("MaxTextureMipCount"),
    /** The mip loads only while the texture is forced for a cinematic. */
    CINEMATIC("Cinematic"),
    /** The plan has granted the mip, but streaming is paused. */
    PAUSED("Paused"),
    READ_ERROR("ReadError"),
    /** The GPU refused the storage, or the pool has no room even for the mips that must stay resident. */
    OUT_OF_MEMORY("OutOfMemory"),
    /** Compression keeps no mip out, so it is never a texture's limit, but InvestigateTexture can name it. */
    COMPRESSION("Compression");

    private final String label;

    Limit(String label) {
        this.label = label;
    }

    /** The name that users see. */
    @Override
    public String toString() {
        return label;
    }
}
