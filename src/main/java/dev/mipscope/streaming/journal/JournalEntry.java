package dev.mipscope.streaming.journal;

import dev.mipscope.base.Vec3;

/**
 * One entry of the journal, which is all that the planner learns of the scene. Textures and objects are named by id.
 */
public sealed interface JournalEntry {
    /** Adds a texture, or changes the rules of an existing one. */
    record TextureSet(int texture, TextureRules rules) implements JournalEntry {}

    record TextureRemoved(int texture) implements JournalEntry {}

    /**
     * Reports the mips of a texture that are on the GPU.
     *
     * @param frozen whether a fault keeps the texture from gaining mips, so that room given to it would be wasted
     */
    record Held(int texture, int tailMips, int residentMips, boolean frozen) implements JournalEntry {}

    /**
     * A texture started or stopped being drawn: by anything or, if {@code untracked}, by something whose place the
     * streamer does not know, such as particles.
     */
    record Drawn(int texture, boolean untracked, boolean drawn, double seconds) implements JournalEntry {}

    /** The last tracked object that used a texture was removed or hidden. */
    record Orphaned(int texture, double seconds) implements JournalEntry {}

    /**
     * Adds a tracked object, which is one that the distance estimate follows, or moves or changes an existing one.
     *
     * @param multiplier the factor on the demand of its textures, with all its boosts
     * @param forced whether it has {@code bForceMipStreaming}
     */
    record ObjectSet(int object, ObjectPatches placement, float multiplier, boolean forced, boolean dynamic)
            implements JournalEntry {}

    record ObjectRemoved(int object) implements JournalEntry {}

    /** Reports the mips that pixels read. It holds until the next measurement. */
    record Measured(Measurement measurement) implements JournalEntry {}

    /** The latest measurement is out of date, and nothing has replaced it. */
    record MeasurementExpired() implements JournalEntry {}

    /** Says where the camera is going. It holds until the next prediction, or until predictions end. */
    record Predicted(Prediction prediction) implements JournalEntry {}

    /**
     * Reports the mips that pixels would read from one of the {@link Prediction#CAMERAS}. It adds to demand, and never
     * to any figure of sharpness. {@code forward} is that camera's line of sight.
     */
    record PredictionCounted(int camera, Vec3 forward, Measurement measurement) implements JournalEntry {}

    /** The camera has come to rest or was cut, so its prediction and the counts from it no longer hold. */
    record PredictionEnded() implements JournalEntry {}

    /** Restores the previous plan's decision for a texture. Only a trace that starts in mid-run has these. */
    record Decided(int texture, int wantedMips, int targetMips) implements JournalEntry {}

    /**
     * Ends the prediction, and the grace periods that favour recently drawn or needed mips, so that the plan depends on
     * the present view and not on the route to it.
     */
    record PastForgotten() implements JournalEntry {}

    /** Makes the next plan give no bonus to the mips that were granted before, so that earlier views do not sway it. */
    record IncumbentsForgotten() implements JournalEntry {}
}
