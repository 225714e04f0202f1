package dev.mipscope.base;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Makes names unique with _2, _3 and so on, and gives an owner that comes back the suffixes that it had. Settings find
 * textures and objects by name, so a name must not depend on how often or in which order things were loaded again.
 */
final class NameSuffixes {
    /** A host with an endless world never reuses its owners, so their suffixes cannot be kept for ever. */
    private static final int MOST_VACATED = 1 << 20;

    /** A name that was given out. The suffix 1 stands for none. */
    record Grant(String wish, Object owner, int suffix) {
        String name() {
            return suffix == 1 ? wish : wish + "_" + suffix;
        }
    }

    private record Claimant(String wish, Object owner) {}

    private final Predicate<String> isTaken;
    private final Map<String, Integer> lastSuffixes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<Claimant, NavigableSet<Integer>> vacated = new HashMap<>();
    private int vacatedCount;

    NameSuffixes(Predicate<String> isTaken) {
        this.isTaken = isTaken;
    }

    /** Grants the lowest free suffix that the owner has had before; or else the wished name; or else a new suffix. */
    Grant grant(String wish, Object owner) {
        NavigableSet<Integer> former = vacated.getOrDefault(new Claimant(wish, owner), Collections.emptyNavigableSet());
        for (int suffix : former) {
            Grant again = new Grant(wish, owner, suffix);
            if (!isTaken.test(again.name())) {
                former.remove(suffix);
                vacatedCount--;
                return again;
            }
        }
        Grant grant = new Grant(wish, owner, 1);
        while (isTaken.test(grant.name())) {
            grant = new Grant(wish, owner, lastSuffixes.merge(wish, 1, Integer::sum) + 1);
        }
        return grant;
    }

    void vacate(Grant grant) {
        if (vacatedCount >= MOST_VACATED) {
            forget();
        }
        // A wish that never met its like needs no record: its owner simply gets it again.
        if (lastSuffixes.containsKey(grant.wish())) {
            vacated.computeIfAbsent(new Claimant(grant.wish(), grant.owner()), claimant -> new TreeSet<>())
                    .add(grant.suffix());
            vacatedCount++;
        }
    }

    void forget() {
        lastSuffixes.clear();
        vacated.clear();
        vacatedCount = 0;
    }
}
