package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.journal.JournalEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tracked objects, kept in {@link InstancePage}s so that a plan reads them sequentially. A move is written into its
 * page. Any other change rebuilds that one page before the next plan.
 */
final class InstanceTable {
    private static final class PageSource {
        final JournalEntry.@Nullable ObjectSet[] objects = new JournalEntry.ObjectSet[InstancePage.OBJECTS];

        /** The packed form of the objects, or null if it must be rebuilt. */
        @Nullable
        InstancePage page;
    }

    private final List<PageSource> sources = new ArrayList<>();
    private long changeCount;

    void set(JournalEntry.ObjectSet object) {
        changeCount++;
        while (sources.size() <= object.object() / InstancePage.OBJECTS) {
            sources.add(new PageSource());
        }
        PageSource source = sources.get(object.object() / InstancePage.OBJECTS);
        int slot = InstancePage.slotOf(object.object());
        JournalEntry.ObjectSet old = source.objects[slot];
        source.objects[slot] = object;
        if (source.page != null && old != null && isMove(old, object)) {
            source.page.move(object);
        } else {
            source.page = null;
        }
    }

    void remove(int object) {
        changeCount++;
        PageSource source = sources.get(object / InstancePage.OBJECTS);
        source.objects[InstancePage.slotOf(object)] = null;
        source.page = null;
    }

    /** Returns how many times an object has been set or removed. */
    long changeCount() {
        return changeCount;
    }

    /** Returns the objects in order of id. */
    Stream<JournalEntry.ObjectSet> objects() {
        return sources.stream().flatMap(source -> Arrays.stream(source.objects)).filter(Objects::nonNull);
    }

    /** Returns every page in order of id, rebuilding those that are out of date. */
    InstancePage[] pages() {
        InstancePage[] pages = new InstancePage[sources.size()];
        for (int i = 0; i < pages.length; i++) {
            PageSource source = sources.get(i);
            if (source.page == null) {
                source.page = new InstancePage(source.objects);
            }
            pages[i] = source.page;
        }
        return pages;
    }

    private static boolean isMove(JournalEntry.ObjectSet from, JournalEntry.ObjectSet to) {
        return from.multiplier() == to.multiplier()
                && from.forced() == to.forced()
                && from.dynamic() == to.dynamic()
                && from.placement().hasSameShape(to.placement());
    }
}
