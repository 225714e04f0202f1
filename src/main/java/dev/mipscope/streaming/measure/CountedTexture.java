package dev.mipscope.streaming.measure;

/** A texture that pixels read. A count arrives some frames after its picture, and so may outlive the texture. */
public interface CountedTexture {
    int REMOVED = -1;

    /** The id that the planner knows the texture by, or {@link #REMOVED}. */
    int plannerId();
}
