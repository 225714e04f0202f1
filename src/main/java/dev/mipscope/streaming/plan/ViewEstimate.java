package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.journal.Viewpoint;

/** What one view asked of one texture; {@code wantedMips} is within the allowed range. */
public record ViewEstimate(Viewpoint view, float neededTexels, int wantedMips) {}
