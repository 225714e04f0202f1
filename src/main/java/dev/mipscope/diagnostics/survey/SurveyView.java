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
 * @param place a number that all views from the same position share
 * @param camera the command that shows the view
 * @param world the textures and objects that are loaded at this position
 * @param drawn the ids of the textures of all that the view draws, whether or not something hides it
 * @param drawnUntracked the ids of the textures that it draws on objects which the streamer does not track
 * @param counts the view's pixel count under each setup
 * @param predictions on a walk, the camera predictions that a running streamer would journal here; otherwise empty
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
        // Each texture is reported as drawn at time 0, and again if an untracked object draws it.
        return Stream.concat(
                        drawn.stream().mapToObj(texture -> new JournalEntry.Drawn(texture, false, true, 0)),
                        drawnUntracked.stream().mapToObj(texture -> new JournalEntry.Drawn(texture, true, true, 0)))
                .toList();
    }
}
