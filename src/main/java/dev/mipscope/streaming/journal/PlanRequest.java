package dev.mipscope.streaming.journal;

import java.util.List;

/**
 * Everything that goes into one plan.
 *
 * @param serial counts up from 1
 * @param changes the journal since the previous request
 */
public record PlanRequest(
        long serial, double seconds, List<JournalEntry> changes, List<Viewpoint> views, PlanSettings settings) {}
