package dev.mipscope.streaming.measure;

/** What the measured demand of a draw is multiplied by, for the sake of its object. It may change after a count. */
public interface DemandScale {
    DemandScale NONE = () -> 1;

    float multiplier();
}
