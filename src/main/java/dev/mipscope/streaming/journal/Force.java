package dev.mipscope.streaming.journal;

/** Whether a texture wants every allowed mip ahead of the estimate. */
public enum Force {
    NONE,
    /** Ranks below {@link #FORCED} until the texture is drawn. */
    PRESTREAMED,
    FORCED
}
