package dev.mipscope.streaming.measure;

import dev.mipscope.streaming.clock.ScriptedClock;
import dev.mipscope.streaming.journal.JournalEntry;
import java.util.ArrayList;
import java.util.List;

/**
 * Predicts a camera whose path is known, with no streamer and no frames. It gives the journal entries that a recording
 * of that flight would hold. Owned by the sampler's thread.
 */
public final class ScriptedLookAhead {
    private final ScriptedClock clock = new ScriptedClock();
    private final List<JournalEntry> entries = new ArrayList<>();
    private final LookAhead lookAhead = new LookAhead(clock, entries::add);

    public ScriptedLookAhead(CameraSampler sampler) {
        lookAhead.samples.setSampler(sampler);
        lookAhead.setEnabled(true);
    }

    /** Takes the camera at a later time, and returns the predictions and the predicted counts that follow from it. */
    public List<JournalEntry> follow(CameraState camera, double seconds) {
        entries.clear();
        clock.sleepUntil(seconds);
        lookAhead.setCamera(camera);
        // With no plan, the world's scale is unknown, so any straight motion counts as travelling.
        lookAhead.update(/* detailDistance= */ 0, /* followsFrameRate= */ false);
        lookAhead.catchUp();
        return List.copyOf(entries);
    }
}
