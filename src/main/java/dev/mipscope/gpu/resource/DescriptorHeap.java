package dev.mipscope.gpu.resource;

/**
 * A fixed-size table of one kind of view, as in Direct3D 12. A view is a texture or a sampler state, which commands
 * name by its slot, a {@link Descriptor}. Owned by the device's thread.
 */
public final class DescriptorHeap<T> {
    public enum Kind {
        SHADER_RESOURCE,
        SAMPLER,
        RENDER_TARGET,
        DEPTH_STENCIL
    }

    private final Kind kind;
    private final int capacity;
    private final HandleTable<Descriptor, T> table;

    DescriptorHeap(Kind kind, int capacity) {
        this.kind = kind;
        this.capacity = capacity;
        this.table = new HandleTable<>((slot, generation) -> new Descriptor(kind, slot, generation));
    }

    public Kind kind() {
        return kind;
    }

    public int size() {
        return table.size();
    }

    public int capacity() {
        return capacity;
    }

    public Descriptor allocate(T view) {
        if (table.size() == capacity) {
            throw ValidationRule.HEAP_FULL.broken("the " + kind + " heap", "capacity=" + capacity);
        }
        return table.add(view);
    }

    public T get(Descriptor descriptor) {
        return table.get(checked(descriptor));
    }

    /** Points a slot at another view. Lists submitted from now on see the new view. */
    public void point(Descriptor descriptor, T view) {
        table.replace(checked(descriptor), view);
    }

    public void free(Descriptor descriptor) {
        table.remove(checked(descriptor));
    }

    private Descriptor checked(Descriptor descriptor) {
        if (descriptor.kind() != kind) {
            throw ValidationRule.WRONG_HEAP.broken(descriptor.toString(), "heap=" + kind);
        }
        return descriptor;
    }
}
