package dev.mipscope.streaming.journal;

/** Whether a texture is made to want every allowed mip, whatever its distance, and at a raised priority. */
public enum Force {
    NONE,
    /**
     * The texture is loaded before it is seen. It ranks below mips that visible pixels read until it is drawn, and then
     * as {@link #FORCED}.
     */
    PRESTREAMED,
    /** The texture's mips rank above all others except tails. */
    FORCED
}
