package dev.mipscope.streaming.journal;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Where one object uses which textures, in flat arrays. Immutable, so the frame and planner threads share it.
 *
 * <p>A <em>patch</em> is a box round a part of the object, with a <em>texel factor</em>: its world units for each unit
 * of UV. A <em>surface</em> is a list of patches, and a <em>use</em> is one texture on one surface.
 */
public final class ObjectPatches {
    /** The floats of one patch: its box's minimum x, y and z, then the maximum, then the texel factor. */
    public static final int PATCH_FLOATS = 7;

    /** The patches of each surface. Callers must not change them. */
    public final float[][] surfaces;

    private final int[] useTextures;
    private final int[] useSurfaces;

    /**
     * Takes ownership of the arrays.
     *
     * @param surfaces arrays of patches; the textures of one material usually share one
     * @param useTextures for each use, the texture's id
     * @param useSurfaces for each use, the index of its surface
     */
    public ObjectPatches(List<float[]> surfaces, int[] useTextures, int[] useSurfaces) {
        this(surfaces.toArray(float[][]::new), useTextures, useSurfaces);
    }

    private ObjectPatches(float[][] surfaces, int[] useTextures, int[] useSurfaces) {
        this.surfaces = surfaces;
        this.useTextures = useTextures;
        this.useSurfaces = useSurfaces;
    }

    public int uses() {
        return useTextures.length;
    }

    public int texture(int use) {
        return useTextures[use];
    }

    public int surface(int use) {
        return useSurfaces[use];
    }

    /** Returns the total length of the surfaces' arrays. */
    public int floats() {
        int floats = 0;
        for (float[] surface : surfaces) {
            floats += surface.length;
        }
        return floats;
    }

    /** Returns whether the two placements differ at most in their patches' bounds and texel factors. */
    public boolean hasSameShape(ObjectPatches other) {
        return Arrays.equals(useTextures, other.useTextures)
                && Arrays.equals(useSurfaces, other.useSurfaces)
                && Arrays.equals(surfaces, other.surfaces, (a, b) -> a.length - b.length);
    }

    /** Returns the same uses on an equal number of new surfaces, whose arrays it takes ownership of. */
    public ObjectPatches movedTo(float[][] newSurfaces) {
        return new ObjectPatches(newSurfaces, useTextures, useSurfaces);
    }

    /** Returns a copy with its texture ids mapped. */
    public ObjectPatches renumbered(IntUnaryOperator ids) {
        int[] textures = new int[useTextures.length];
        Arrays.setAll(textures, use -> ids.applyAsInt(useTextures[use]));
        return new ObjectPatches(surfaces, textures, useSurfaces);
    }
}
