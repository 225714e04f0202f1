package dev.mipscope.gpu.resource;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stores values by handle, and detects a handle that is used after its value was removed. Not thread-safe. */
public final class HandleTable<H extends Handle, T> {
    public interface HandleFactory<H> {
        H make(int slot, int generation);
    }

    private final HandleFactory<H> factory;
    private final List<@Nullable T> values = new ArrayList<>();
    private final ArrayDeque<Integer> freeSlots = new ArrayDeque<>();
    private int[] generations = new int[16];

    public HandleTable(HandleFactory<H> factory) {
        this.factory = factory;
    }

    public H add(T value) {
        if (freeSlots.isEmpty()) {
            freeSlots.push(values.size());
            values.add(null);
            if (values.size() > generations.length) {
                generations = Arrays.copyOf(generations, generations.length * 2);
            }
        }
        int slot = freeSlots.pop();
        values.set(slot, value);
        return factory.make(slot, generations[slot]);
    }

    public T get(H handle) {
        T value = handle.slot() < values.size() ? values.get(handle.slot()) : null;
        if (value == null || generations[handle.slot()] != handle.generation()) {
            throw ValidationRule.STALE_HANDLE.broken(handle.toString(), "freed, or never made");
        }
        return value;
    }

    public T replace(H handle, T value) {
        T old = get(handle);
        values.set(handle.slot(), value);
        return old;
    }

    public T remove(H handle) {
        T old = get(handle);
        values.set(handle.slot(), null);
        generations[handle.slot()]++;
        freeSlots.push(handle.slot());
        return old;
    }

    public int size() {
        return values.size() - freeSlots.size();
    }

    public List<H> handles() {
        return IntStream.range(0, values.size())
                .filter(slot -> values.get(slot) != null)
                .mapToObj(slot -> factory.make(slot, generations[slot]))
                .toList();
    }

    public List<T> values() {
        return values.stream().filter(Objects::nonNull).toList();
    }
}
