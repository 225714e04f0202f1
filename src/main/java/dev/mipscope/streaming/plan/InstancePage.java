package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.ObjectPatches;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The texture uses of a range of object ids, in flat arrays and in order of id. Only {@link #patches} ever changes, so
 * a plan may keep the page and read the rest on any thread.
 */
final class InstancePage {
    static final int OBJECTS = 1024;

    /** The patches of one object after another, laid out as in {@link ObjectPatches}. */
    final float[] patches;

    // For each use: where its surface lies in the patches, and its object's multiplier.
    final int[] patchStarts;
    final int[] patchEnds;
    final float[] multipliers;

    /** For each use, its texture's id shifted left by one, with the low bit set if its object is dynamic. */
    private final int[] textures;

    // These arrays are indexed by an object's slot in the page.
    private final int[] firstUses = new int[OBJECTS];
    private final int[] firstFloats = new int[OBJECTS];
    private final boolean[] forced = new boolean[OBJECTS];

    /** {@code objects} is indexed by slot, and has null for an id that is not in use. */
    InstancePage(JournalEntry.@Nullable ObjectSet[] objects) {
        int uses = 0;
        int floats = 0;
        for (int slot = 0; slot < OBJECTS; slot++) {
            firstUses[slot] = uses;
            firstFloats[slot] = floats;
            JournalEntry.ObjectSet object = objects[slot];
            if (object != null) {
                uses += object.placement().uses();
                floats += object.placement().floats();
            }
        }
        patches = new float[floats];
        patchStarts = new int[uses];
        patchEnds = new int[uses];
        multipliers = new float[uses];
        textures = new int[uses];
        Arrays.stream(objects).filter(Objects::nonNull).forEach(this::add);
    }

    static int slotOf(int object) {
        return object % OBJECTS;
    }

    int useCount() {
        return textures.length;
    }

    int firstUse(int object) {
        return firstUses[slotOf(object)];
    }

    boolean isForced(int object) {
        return forced[slotOf(object)];
    }

    int texture(int use) {
        return textures[use] >>> 1;
    }

    /** Returns whether a use has the patches of the one before it, as the textures of one material usually do. */
    boolean sharesPreviousSurface(int use) {
        return use > 0 && patchStarts[use] == patchStarts[use - 1] && patchEnds[use] == patchEnds[use - 1];
    }

    /** Returns 1 if the use is on a dynamic object, else 0. */
    int dynamicBit(int use) {
        return textures[use] & 1;
    }

    /** Overwrites an object's patches. Nothing else about the object may have changed. */
    void move(JournalEntry.ObjectSet object) {
        int at = firstFloats[slotOf(object.object())];
        for (float[] surface : object.placement().surfaces) {
            System.arraycopy(surface, 0, patches, at, surface.length);
            at += surface.length;
        }
    }

    private void add(JournalEntry.ObjectSet object) {
        move(object);
        int slot = slotOf(object.object());
        forced[slot] = object.forced();
        ObjectPatches placement = object.placement();
        int[] starts = new int[placement.surfaces.length + 1];
        starts[0] = firstFloats[slot];
        for (int surface = 0; surface < placement.surfaces.length; surface++) {
            starts[surface + 1] = starts[surface] + placement.surfaces[surface].length;
        }
        for (int own = 0, use = firstUses[slot]; own < placement.uses(); own++, use++) {
            patchStarts[use] = starts[placement.surface(own)];
            patchEnds[use] = starts[placement.surface(own) + 1];
            multipliers[use] = object.multiplier();
            textures[use] = placement.texture(own) << 1 | (object.dynamic() ? 1 : 0);
        }
    }
}
