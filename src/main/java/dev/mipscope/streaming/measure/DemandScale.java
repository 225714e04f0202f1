package dev.mipscope.streaming.measure;

/** The demand multiplier of a draw's object. It may change after the draw's pixels have been counted. */
public interface DemandScale {
    DemandScale NONE = () -> 1;

    float multiplier();
}
