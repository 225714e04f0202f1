package dev.mipscope.scene.gltf;

import dev.mipscope.scene.gltf.data.AccessorData;
import dev.mipscope.scene.gltf.data.GltfDocument;
import dev.mipscope.scene.gltf.data.GltfException;
import dev.mipscope.scene.gltf.data.MemoryBudget;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a primitive's indices as a list of points, lines or triangles, and picks the vertices that they use. */
final class IndexReader {
    private final GltfDocument document;

    /** Scratch for {@link #compact}: each file vertex's new index plus one. It is all zero between primitives. */
    private int[] renumbered = new int[0];

    IndexReader(GltfDocument document) {
        this.document = document;
    }

    /** Returns checked indices, with any strip, fan or loop unrolled. A primitive with no accessor uses its vertices in order. */
    int[] unroll(PrimitiveMode mode, @Nullable Integer accessor, int fileVertices) {
        AccessorData source =
                accessor == null ? null : document.accessor(accessor).expect("indices", 1, 1, 0);
        int length = source == null ? fileVertices : source.count;
        int corners = mode.topology.corners();
        document.budget.spendOnIndices((long) mode.elementCount(length) * corners);
        int[] indices = new int[mode.elementCount(length) * corners];
        for (int i = 0; i < indices.length; i++) {
            int position = mode.position(i / corners, i % corners, length);
            double index = source == null ? position : source.get(position, 0);
            if (!(index >= 0 && index < fileVertices)) {
                throw new GltfException("index " + (long) index + " in accessor " + accessor
                        + " is out of range: the primitive has " + fileVertices + " vertices");
            }
            indices[i] = (int) index;
        }
        return indices;
    }

    /** Gives each corner a vertex of its own. Rewrites the indices, and returns each new vertex's index in the file. */
    static int[] unweld(int[] indices) {
        int[] sources = indices.clone();
        Arrays.setAll(indices, i -> i);
        return sources;
    }

    /** Drops unused vertices. Rewrites the indices, and returns each remaining vertex's index in the file. */
    int[] compact(int[] indices, int fileVertices) {
        if (renumbered.length < fileVertices) {
            renumbered = new int[Math.max(fileVertices, Math.min(2 * renumbered.length, MemoryBudget.MAX_VERTICES))];
        }
        int[] sources = new int[Math.min(indices.length, fileVertices)];
        int count = 0;
        for (int i = 0; i < indices.length; i++) {
            if (renumbered[indices[i]] == 0) {
                sources[count++] = indices[i];
                renumbered[indices[i]] = count;
            }
            indices[i] = renumbered[indices[i]] - 1;
        }
        for (int i = 0; i < count; i++) {
            renumbered[sources[i]] = 0;
        }
        return Arrays.copyOf(sources, count);
    }
}
