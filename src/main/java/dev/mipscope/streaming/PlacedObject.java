package dev.mipscope.streaming;

import dev.mipscope.base.Affine;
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
     * @param surface the index in {@link Covering#surfaces} of the patches that the texture lies on
     */
    public record Use(ManagedTexture texture, String material, String slot, int surface) {}

    /**
     * An object's textures and the surfaces that they lie on. A surface is a list of <em>patches</em>, each a box with
     * a texel factor, which is its world units for each unit of UV.
     *
     * @param surfaces the patches of each surface, laid out as {@link ObjectPatches} says. The arrays must not be
     *     changed afterwards
     */
    public record Covering(List<Use> uses, List<float[]> surfaces) {
        private ObjectPatches placement() {
            int[] textures = new int[uses.size()];
            int[] useSurfaces = new int[uses.size()];
            Arrays.setAll(textures, use -> uses.get(use).texture().id);
            Arrays.setAll(useSurfaces, use -> uses.get(use).surface());
            return new ObjectPatches(surfaces, textures, useSurfaces);
        }

        /** Returns the patches of each surface after a 4 x 4 transform. */
        private float[][] transformed(float[] matrix) {
            double scale = Affine.surfaceScale(matrix, 0);
            float[][] moved = new float[surfaces.size()][];
            for (int surface = 0; surface < moved.length; surface++) {
                float[] patches = surfaces.get(surface);
                moved[surface] = new float[patches.length];
                for (int i = 0; i < patches.length; i += ObjectPatches.PATCH_FLOATS) {
                    Affine.transformBox(matrix, 0, patches, i, moved[surface], i);
                    moved[surface][i + TEXEL_FACTOR] = Affine.finite(patches[i + TEXEL_FACTOR] * scale);
                }
            }
            return moved;
        }

        /** Returns the greatest texel factor among the patches of each surface. */
        private float[] largestTexelFactors() {
            float[] largest = new float[surfaces.size()];
            for (int surface = 0; surface < largest.length; surface++) {
                float[] patches = surfaces.get(surface);
                for (int i = TEXEL_FACTOR; i < patches.length; i += ObjectPatches.PATCH_FLOATS) {
                    largest[surface] = Math.max(largest[surface], patches[i]);
                }
            }
            return largest;
        }
    }

    /** How an object takes part in streaming. */
    enum Role {
        /** The object is detached, or its level is hidden. */
        ABSENT,
        /** The object is dynamic and UseDynamicStreaming is off, so its textures want mips only when drawn. */
        UNTRACKED,
        /** The object is shown, and the distance estimate follows it. */
        TRACKED
    }

    private static final float[] NO_FACTORS = {};
    /** The index of the texel factor among a patch's floats. The patch's box comes before it. */
    private static final int TEXEL_FACTOR = ObjectPatches.PATCH_FLOATS - 1;

    final int id;
    final Boost boost = new Boost();

    ObjectOptions options;

    /** Whether the object is attached and its level is visible. */
    boolean shown;

    Role role = Role.ABSENT;
    /** Whether this object is counted in its textures' {@code forcingObjects}. */
    boolean forces;
    /** The serial number of the first plan that knows the object's present uses. */
    long firstPlan;
    /** Whether the object is waiting for {@link PlacedObjects#flush}. */
    boolean changed;

    /** The entry that the planner last got for this object, or null while the object is not tracked. */
    JournalEntry.@Nullable ObjectSet journalled;

    private final String name;
    private final String level;
    private boolean dynamic;

    /**
     * The object's textures and surfaces. The field is volatile because the terminal's thread reads it too, to complete
     * the names of materials.
     */
    private volatile Covering covering;

    /** The world-space patches as {@link #placement()} last worked them out. */
    private ObjectPatches placement;

    /** A dynamic object's bounding box and then its scale, or null until the object is moved. */
    private float @Nullable [] box;

    /** The texel factor of each surface before the scale. It is used while {@link #box} is set. */
    private float[] texelFactors = NO_FACTORS;

    /**
     * The matrix that takes the covering's patches into the world, or null if they are there already. It is ignored
     * while {@link #box} is set.
     */
    private float @Nullable [] transform;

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

    /** Returns the id of the object's level, which is empty if it belongs to none. */
    public String level() {
        return level;
    }

    public boolean isDynamic() {
        return dynamic;
    }

    /** Returns whether the distance estimate follows this object. */
    public boolean isTracked() {
        return role == Role.TRACKED;
    }

    public List<Use> uses() {
        return covering.uses();
    }

    public ObjectOptions options() {
        return options;
    }

    /** Returns the product of the object's own multiplier, its boost and the player's boost, as last journalled. */
    @Override
    public float multiplier() {
        return journalled == null ? (float) options.streamingDistanceMultiplier() : journalled.multiplier();
    }

    void cover(Covering newCovering) {
        covering = newCovering;
        placement = covering.placement();
        box = null;
        movedSincePlacement = true;
    }

    /** Sets the transform of the patches, and returns false if that changes nothing. */
    boolean transformBy(float[] matrix) {
        if (transform == null) {
            transform = matrix.clone();
        } else if (box == null && Arrays.equals(transform, matrix)) {
            return false;
        } else {
            System.arraycopy(matrix, 0, transform, 0, Affine.FLOATS);
        }
        box = null;
        movedSincePlacement = true;
        return true;
    }

    void makeDynamic() {
        dynamic = true;
    }

    /**
     * Moves the object, and returns false if it is there already. Only the first move allocates, as most moves are
     * never journalled.
     */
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

    /** Returns the object's patches, as the same instance until the object is moved or given other textures. */
    ObjectPatches placement() {
        if (box != null && movedSincePlacement) {
            float[][] surfaces = new float[texelFactors.length][];
            for (int surface = 0; surface < surfaces.length; surface++) {
                float[] patch = box.clone();
                patch[TEXEL_FACTOR] = Math.min(Float.MAX_VALUE, patch[TEXEL_FACTOR] * texelFactors[surface]);
                surfaces[surface] = patch;
            }
            placement = placement.movedTo(surfaces);
        } else if (transform != null && movedSincePlacement) {
            placement = placement.movedTo(covering.transformed(transform));
        }
        movedSincePlacement = false;
        return placement;
    }
}
