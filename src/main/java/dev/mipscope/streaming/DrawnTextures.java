package dev.mipscope.streaming;

import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.plan.PlannerThread;
import java.util.Arrays;
import java.util.OptionalDouble;

/**
 * Tracks which textures are being drawn, and writes a journal entry only when one comes into sight or leaves it.
 *
 * <p>Each texture has two <em>sightings</em>. Sighting {@code 2 * id} is for being drawn at all, and {@code 2 * id + 1}
 * is for being drawn by something untracked, such as particles, whose place the streamer does not know. The host
 * <em>marks</em> a texture in each frame that draws it, and a <em>commit</em> journals how the marks differ from the
 * last frame's. A sighting's state is one byte of flags, so that a frame's marks stay in the processor's cache.
 */
final class DrawnTextures {
    /** The sighting was marked in this frame. */
    private static final int MARKED = 1;
    /** The sighting is in {@link #listed}. */
    private static final int LISTED = 2;
    /** The journal last said that the sighting is drawn. */
    private static final int DRAWN = 4;
    /** The sighting has been drawn at some time. */
    private static final int WAS_DRAWN = 8;

    private final PlannerThread planner;
    private byte[] states = new byte[0];

    /** When each sighting that has ended was last drawn. */
    private double[] lastDrawnSeconds = new double[0];

    /** The sightings that are drawn or marked. */
    private int[] listed = new int[0];

    private int listedCount;
    private double journalSeconds;
    private boolean hasUnjournalledMarks;

    DrawnTextures(PlannerThread planner) {
        this.planner = planner;
    }

    /** Starts a texture as never drawn. Its id may be that of a removed texture which is still listed. */
    void add(int texture) {
        if (2 * texture >= states.length) {
            int capacity = 4 * (texture + 1);
            states = Arrays.copyOf(states, capacity);
            lastDrawnSeconds = Arrays.copyOf(lastDrawnSeconds, capacity);
            listed = Arrays.copyOf(listed, capacity);
        }
        states[2 * texture] &= LISTED;
        states[2 * texture + 1] &= LISTED;
    }

    /**
     * Takes a texture out of sight without a journal entry. The next commit removes it from {@link #listed}, which
     * saves searching for it now.
     */
    void forget(int texture) {
        if (isDrawn(texture)) {
            lastDrawnSeconds[2 * texture] = journalSeconds;
        }
        states[2 * texture] &= LISTED | WAS_DRAWN;
        states[2 * texture + 1] &= LISTED | WAS_DRAWN;
    }

    void mark(int texture, boolean untracked) {
        hasUnjournalledMarks = true;
        mark(2 * texture);
        if (untracked) {
            mark(2 * texture + 1);
        }
    }

    boolean isDrawn(int texture) {
        return (states[2 * texture] & DRAWN) != 0;
    }

    /** Returns how long ago a texture was last drawn, or nothing if it never was. */
    OptionalDouble secondsSinceDrawn(int texture, double nowSeconds) {
        return (states[2 * texture] & WAS_DRAWN) == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of(isDrawn(texture) ? 0 : nowSeconds - lastDrawnSeconds[2 * texture]);
    }

    /** Discards the marks since the last commit, which a camera cut has made obsolete. */
    void restart() {
        unmarkAll();
        hasUnjournalledMarks = true;
    }

    /**
     * Journals the marks so far, if there are any. In mid-frame, having no marks means that nothing has been culled
     * yet, and not that nothing is seen.
     */
    void commitIfMarked(double seconds) {
        if (hasUnjournalledMarks) {
            journal(seconds);
        }
    }

    /** Commits a whole frame's marks, and starts the next. */
    void commit(double seconds) {
        journal(seconds);
        unmarkAll();
    }

    private void mark(int sighting) {
        if ((states[sighting] & LISTED) == 0) {
            listed[listedCount++] = sighting;
        }
        states[sighting] |= MARKED | LISTED;
    }

    private void unmarkAll() {
        for (int i = 0; i < listedCount; i++) {
            states[listed[i]] &= ~MARKED;
        }
    }

    private void journal(double seconds) {
        for (int i = listedCount - 1; i >= 0; i--) {
            int sighting = listed[i];
            boolean marked = (states[sighting] & MARKED) != 0;
            if (marked != ((states[sighting] & DRAWN) != 0)) {
                states[sighting] = (byte) ((states[sighting] ^ DRAWN) | WAS_DRAWN);
                lastDrawnSeconds[sighting] = journalSeconds;
                planner.record(new JournalEntry.Drawn(sighting / 2, sighting % 2 == 1, marked, seconds));
            }
            if (!marked) {
                states[sighting] &= ~LISTED;
                listed[i] = listed[--listedCount];
            }
        }
        journalSeconds = seconds;
        hasUnjournalledMarks = false;
    }
}
