package dev.mipscope.streaming.policy;

/** What keeps a texture's next larger mip out. */
public enum Limit {
    /** Every mip is resident. */
    NONE("None"),
    /** Every mip is resident, and the view wants more. */
    SOURCE_RESOLUTION("SourceResolution"),
    /** The mip is not wanted. */
    DISTANCE("Distance"),
    BUDGET("Budget"),
    LOADING("Loading"),
    LOD_BIAS("LODBias"),
    MAX_LOD_SIZE("MaxLODSize"),
    MAX_TEXTURE_MIP_COUNT("MaxTextureMipCount"),
    /** The mip loads only while the texture is forced for a cinematic. */
    CINEMATIC("Cinematic"),
    PAUSED("Paused"),
    READ_ERROR("ReadError"),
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
