package dev.mipscope.api;

import java.util.List;
import java.util.Objects;

/**
 * A part of a surface that is small enough for one distance to describe it. Mipscope estimates the mip that a texture
 * needs from the distance to each patch and its texel factor. {@link #ofTriangles} works both out from a mesh.
 *
 * @param bounds where the part is: in world space, or in the object's own space if it has a {@linkplain
 *     DynamicObject#setTransform transform}
 * @param texelFactor world units for each unit of UV, with the object's scale applied. A texture that covers a square 4
 *     units wide once has the factor 4. 0 asks for no mips
 */
public record Patch(Bounds bounds, float texelFactor) {
    /** Checks that the texel factor is finite and not negative. */
    public Patch {
        Objects.requireNonNull(bounds, "bounds");
        if (!(texelFactor >= 0) || Float.isInfinite(texelFactor)) {
            throw new IllegalArgumentException("texelFactor=" + texelFactor + " must be finite and not negative");
        }
    }

    /**
     * Works out the bounds and texel factors of a triangle mesh. A factor is the 90th percentile, by area, of the square
     * root of a triangle's area over its UV area. Any thread may call this.
     *
     * @param positions x, y and z of each vertex, in world space
     * @param uvs u and v of each vertex, with any tiling applied
     * @param indices three for each triangle
     * @param patchSize triangles share a patch if their centres lie in one cell of a grid with this spacing. Choose about
     *     the least distance that the mesh is seen from; infinity gives one patch
     */
    public static List<Patch> ofTriangles(float[] positions, float[] uvs, int[] indices, float patchSize) {
        return TrianglePatches.of(positions, uvs, indices, patchSize);
    }
}
