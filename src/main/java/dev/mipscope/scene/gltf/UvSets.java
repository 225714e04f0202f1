package dev.mipscope.scene.gltf;

import dev.mipscope.scene.mesh.Mesh;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** Maps the UV sets that a mesh keeps, numbered from 0, to the file's TEXCOORD numbers. */
record UvSets(List<Integer> fileSets) {
    /**
     * Returns the mapping for the file's sets that are used, of which there are at most {@link Mesh#MAX_UV_SETS}. Sets
     * 0 and 1 keep their numbers if they are used; otherwise a higher set may take their place.
     */
    static UvSets keeping(Set<Integer> used) {
        Iterator<Integer> others =
                used.stream().filter(set -> set >= Mesh.USUAL_UV_SETS).sorted().iterator();
        List<Integer> kept = new ArrayList<>();
        for (int meshSet = 0; meshSet < Mesh.USUAL_UV_SETS; meshSet++) {
            kept.add(used.contains(meshSet) || !others.hasNext() ? meshSet : others.next());
        }
        others.forEachRemaining(kept::add);
        return new UvSets(List.copyOf(kept));
    }

    /** Returns the mesh's number for one of the file's sets. */
    int meshSetOf(int fileSet) {
        return fileSets.indexOf(fileSet);
    }

    /** Returns the name of the file's attribute for one of the mesh's sets. */
    String attribute(int meshSet) {
        return "TEXCOORD_" + fileSets.get(meshSet);
    }
}
