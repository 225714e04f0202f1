package dev.mipscope.streaming;

import dev.mipscope.config.ObjectOptions;
import dev.mipscope.streaming.clock.Boost;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.ObjectPatches;
import dev.mipscope.streaming.measure.DemandScale;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object as the streamer knows it: a name and the textures that it uses. Only {@link PlacedObjects} changes it. */
public final class PlacedObject implements DemandScale {
    /**
     * One texture on an object.
     *
     * @param surface the index of the patches that it lies on
     */
    public record Use(ManagedTexture texture, String material, String slot, int surface) {}

    /**
     * What an object is covered with.
     *
     * @param surfaces runs of patches, laid out as {@link ObjectPatches} says, which nobody changes afterwards
     */
    public record Covering(List<Use> uses, List<float[]> surfaces) {
        private ObjectPatches placement() {
            int[] textures = new int[uses.size()];
            int[] useSurfaces = new int[uses.size()];
            Arrays.setAll(textures, use -> uses.get(use).texture().id);
            Arrays.setAll(useSurfaces, use -> uses.get(use).surface());
            return new ObjectPatches(surfaces, textures, useSurfaces);
        }

        /** For each surface, the greatest texel factor of its patches. */
        private float[] largestTexelFactors() {
            float[] largest = new float[surfaces.size()];
            for (int surface = 0; surface < largest.length; surface++) {
                float[] patches = surfaces.get(surface);
                for (int i = FACTOR; i < patches.length; i += ObjectPatches.PATCH_FLOATS) {
                    largest[surface] = Math.max(largest[surface], patches[i]);
                }
            }
            return largest;
        }
    }

    /** How an object takes part in streaming. */
    enum Role {
        /** It is detached, or its level is hidden. */
        ABSENT,
        /** It is dynamic and UseDynamicStreaming is off, so it counts only when it is drawn. */
        UNTRACKED,
        TRACKED
    }

    private static final float[] NO_FACTORS = {};
    private static final int FACTOR = ObjectPatches.PATCH_FLOATS - 1;

    final int id;
    final Boost boost = new Boost();

    ObjectOptions options;
    boolean shown;
    Role role = Role.ABSENT;
    /** Whether its textures have been told that it forces them. */
    boolean forces;
    /** The serial of the first plan that knows its present uses. */
    long firstPlan;
    /** Whether it is on the list of those that {@link PlacedObjects#flush} will look at. */
    boolean changed;

    JournalEntry.@Nullable ObjectSet journalled;

    private final String name;
    private final String level;
    private final boolean dynamic;
    private Covering covering;
    private ObjectPatches placement;

    /** Where a dynamic object has been put: a box, then a scale. Null while its own patches hold. */
    private float @Nullable [] box;

    /** While it has a box: what each surface's one patch is given, before the scale. */
    private float[] texelFactors = NO_FACTORS;

    private boolean movedSincePlacement;

    PlacedObject(int id, String name, String level, boolean dynamic, Covering covering, ObjectOptions options) {
        this.id = id;
        this.name = name;
        this.level = level;
        this.dynamic = dynamic;
        this.covering = covering;
        this.placement = covering.placement();
        this.options = options;
    }

    public String name() {
        return name;
    }

    /** Empty for an object that belongs to no level. */
    public String level() {
        return level;
    }

    public boolean isDynamic() {
        return dynamic;
    }

    /** Whether the estimate follows it. */
    public boolean isTracked() {
        return role == Role.TRACKED;
    }

    public List<Use> uses() {
        return covering.uses();
    }

    public ObjectOptions options() {
        return options;
    }

    /** All that its estimate was last multiplied by: its multiplier, its boost and the player's. */
    @Override
    public float multiplier() {
        return journalled == null ? (float) options.streamingDistanceMultiplier() : journalled.multiplier();
    }

    void cover(Covering newCovering) {
        covering = newCovering;
        placement = covering.placement();
        box = null;
    }

    /** Returns false if it is there already. It keeps no new object, as most moves are never journalled. */
    boolean moveTo(float[] boxAndScale) {
        if (box == null) {
            box = boxAndScale.clone();
            texelFactors = covering.largestTexelFactors();
        } else if (Arrays.equals(box, boxAndScale)) {
            return false;
        } else {
            System.arraycopy(boxAndScale, 0, box, 0, ObjectPatches.PATCH_FLOATS);
        }
        movedSincePlacement = true;
        return true;
    }

    /** The same instance until it is moved or covered anew. */
    ObjectPatches placement() {
        if (box != null && movedSincePlacement) {
            float[][] surfaces = new float[texelFactors.length][];
            for (int surface = 0; surface < surfaces.length; surface++) {
                float[] patch = box.clone();
                patch[FACTOR] = Math.min(Float.MAX_VALUE, patch[FACTOR] * texelFactors[surface]);
                surfaces[surface] = patch;
            }
            placement = placement.movedTo(surfaces);
            movedSincePlacement = false;
        }
        return placement;
    }
}
