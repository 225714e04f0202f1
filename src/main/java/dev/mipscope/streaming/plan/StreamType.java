package dev.mipscope.streaming.plan;

/** The rule whose demand for a texture is the largest. */
public enum StreamType {
    /** The texture follows the estimate for placed objects and placed decals. */
    STATIC("Static"),
    /** The texture follows the estimate for spawned or animated objects. */
    DYNAMIC("Dynamic"),
    /** The texture wants every allowed mip, ahead of other textures. */
    FORCED("Forced"),
    /** The texture wants every allowed mip for a while after something untracked drew it, and otherwise its tail. */
    LAST_RENDER_TIME("LastRenderTime"),
    /** The texture keeps its mips, except the largest allowed, for a while after its last object was removed. */
    ORPHANED("Orphaned"),
    /** The texture does not stream. */
    NONE("None");

    private final String label;

    StreamType(String label) {
        this.label = label;
    }

    /** Returns the name that users see. */
    @Override
    public String toString() {
        return label;
    }
}
