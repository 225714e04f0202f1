package dev.mipscope.render.cull;

import dev.mipscope.render.draw.Drawable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The distinct resources of one kind, such as meshes, that the visible drawables use, so that a frame handles each only
 * once. They are in the world's order, whichever threads culled them.
 */
final class VisibleResources {
    /** For each drawable, the number of its resource. */
    private final int[] numberOfDrawable;

    private final List<Drawable> firstUsers = new ArrayList<>();
    private final boolean[] seen;
    private final int[] inView;
    private int count;

    /** Drawables share a resource when {@code key} gives equal values. */
    VisibleResources(List<Drawable> drawables, Function<Drawable, Object> key) {
        Map<Object, Integer> numbers = new HashMap<>();
        numberOfDrawable = new int[drawables.size()];
        for (int i = 0; i < numberOfDrawable.length; i++) {
            Drawable drawable = drawables.get(i);
            numberOfDrawable[i] = numbers.computeIfAbsent(key.apply(drawable), unused -> {
                firstUsers.add(drawable);
                return firstUsers.size() - 1;
            });
        }
        seen = new boolean[firstUsers.size()];
        inView = new int[firstUsers.size()];
    }

    /**
     * Marks a drawable's resource as visible. Threads may race, as they all write true. Reading first avoids cache
     * contention.
     */
    void markVisible(int drawable) {
        int number = numberOfDrawable[drawable];
        if (!seen[number]) {
            seen[number] = true;
        }
    }

    /** Replaces the visible set with the resources marked since the last call. */
    void collect() {
        count = 0;
        for (int number = 0; number < seen.length; number++) {
            if (seen[number]) {
                seen[number] = false;
                inView[count++] = number;
            }
        }
    }

    void addUsersTo(List<Drawable> users) {
        for (int i = 0; i < count; i++) {
            users.add(user(i));
        }
    }

    int size() {
        return count;
    }

    /** Returns a drawable that uses the resource. That drawable need not be visible itself. */
    Drawable user(int position) {
        return firstUsers.get(inView[position]);
    }
}
