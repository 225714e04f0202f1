package dev.mipscope.base;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Makes names unique with _2, _3 and so on. Each name has an owner, which says where the named thing came from, and an
 * owner that is loaded again gets the suffixes that it had. Settings find textures and objects by name, so a name must
 * not depend on how often or in which order things were loaded again.
 */
final class NameSuffixes {
    /**
     * The most suffixes that are remembered. A host with an endless world never reuses its owners, so there must be a
     * limit.
     */
    private static final int MOST_VACATED = 1 << 20;

    /** A name that was given out, with the name that was asked for. The suffix 1 stands for none. */
    record Grant(String requested, Object owner, int suffix) {
        String name() {
            return suffix == 1 ? requested : requested + "_" + suffix;
        }
    }

    private record Claimant(String requested, Object owner) {}

    private final Predicate<String> isTaken;

    /** The highest suffix given so far to each requested name that has clashed. */
    private final Map<String, Integer> lastSuffixes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** The suffixes that each owner has given back, by requested name. */
    private final Map<Claimant, NavigableSet<Integer>> vacated = new HashMap<>();

    private int vacatedCount;

    NameSuffixes(Predicate<String> isTaken) {
        this.isTaken = isTaken;
    }

    /**
     * Grants the lowest free suffix that the owner has had before, or else the requested name, or else a new suffix.
     */
    Grant grant(String requested, Object owner) {
        NavigableSet<Integer> former =
                vacated.getOrDefault(new Claimant(requested, owner), Collections.emptyNavigableSet());
        for (int suffix : former) {
            Grant again = new Grant(requested, owner, suffix);
            if (!isTaken.test(again.name())) {
                former.remove(suffix);
                vacatedCount--;
                return again;
            }
        }
        Grant grant = new Grant(requested, owner, 1);
        while (isTaken.test(grant.name())) {
            grant = new Grant(requested, owner, lastSuffixes.merge(requested, 1, Integer::sum) + 1);
        }
        return grant;
    }

    /** Takes a name back, and remembers its suffix for the same owner. */
    void vacate(Grant grant) {
        if (vacatedCount >= MOST_VACATED) {
            forget();
        }
        // A name that has never clashed needs no record, because its owner simply gets it again.
        if (lastSuffixes.containsKey(grant.requested())) {
            vacated.computeIfAbsent(new Claimant(grant.requested(), grant.owner()), claimant -> new TreeSet<>())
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
