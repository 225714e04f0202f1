package dev.mipscope.diagnostics.survey;

import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One view of a survey, and what its pixels read. {@link SurveyProfile#countOf} gives the count for a profile.
 *
 * @param place a number that the views from one eye share
 * @param camera the command that shows the view
 * @param drawn the textures of all that the view draws, whether or not something hides it
 * @param predictions on a walk, what a running streamer would foresee at this view; otherwise empty
 */
public record SurveyView(
        int place,
        String camera,
        Eye eye,
        LoadedWorld world,
        BitSet drawn,
        BitSet drawnUntracked,
        Map<SamplingSetup, Measurement> counts,
        Map<SamplingSetup, List<JournalEntry>> predictions) {
    /** Where a view is from, and its heading: 0 along -Z, and a quarter turn along +X. */
    public record Eye(float x, float y, float z, double yawRadians, double fovYRadians) {
        double distanceTo(Eye other) {
            return Math.hypot(Math.hypot((double) x - other.x, (double) y - other.y), (double) z - other.z);
        }
    }

    /** Returns the journal entries that tell a planner what the view draws. */
    List<JournalEntry.Drawn> sightings() {
        return Stream.concat(
                        drawn.stream().mapToObj(texture -> new JournalEntry.Drawn(texture, false, true, 0)),
                        drawnUntracked.stream().mapToObj(texture -> new JournalEntry.Drawn(texture, true, true, 0)))
                .toList();
    }
}
