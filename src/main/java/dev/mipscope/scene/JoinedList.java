package dev.mipscope.scene;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;

/** A view of several unchanging lists as one, which copies nothing. */
final class JoinedList<T> extends AbstractList<T> {
    private final List<List<T>> parts;
    private final int size;

    JoinedList(List<List<T>> parts) {
        this.parts = parts;
        size = parts.stream().mapToInt(List::size).sum();
    }

    @Override
    public T get(int index) {
        int within = Objects.checkIndex(index, size);
        int part = 0;
        while (within >= parts.get(part).size()) {
            within -= parts.get(part++).size();
        }
        return parts.get(part).get(within);
    }

    @Override
    public int size() {
        return size;
    }
}
