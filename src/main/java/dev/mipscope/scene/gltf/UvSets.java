package dev.mipscope.scene.gltf;

import java.util.Iterator;
import java.util.Set;

/** The numbers in the file of the two UV sets that a mesh keeps. */
record UvSets(int first, int second) {
    static final int MOST = 2;

    /** Keeps the used sets, of which there are at most {@link #MOST}. Sets 0 and 1 stay in their own places. */
    static UvSets keeping(Set<Integer> used) {
        Iterator<Integer> others =
                used.stream().filter(set -> set >= MOST).sorted().iterator();
        int first = used.contains(0) || !others.hasNext() ? 0 : others.next();
        int second = used.contains(1) || !others.hasNext() ? 1 : others.next();
        return new UvSets(first, second);
    }

    /** Returns the mesh's attribute, 0 or 1, that holds one of the file's sets. */
    int placeOf(int fileSet) {
        return fileSet == first ? 0 : 1;
    }
}
