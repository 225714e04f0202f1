package dev.mipscope.render.cull;

import dev.mipscope.render.draw.DrawList;
import dev.mipscope.render.draw.Drawable;
import dev.mipscope.render.draw.RenderLayer;
import java.util.Arrays;

/**
 * The visible draws of all sections, in the order of drawing. A slot is the number that a {@link Culler} gives a
 * cluster. Here the slots of all sections are numbered one after another.
 */
final class SortedDraws {
    private static final int LAYERS = RenderLayer.values().length;

    /** The draws of some consecutive layers. */
    private final class Layers implements DrawList {
        private final int first;
        private final int afterLast;

        Layers(int first, int afterLast) {
            this.first = first;
            this.afterLast = afterLast;
        }

        @Override
        public int size() {
            return starts[afterLast] - starts[first];
        }

        @Override
        public Drawable drawable(int position) {
            int slot = slot(position);
            int section = sectionOf(slot);
            return cullers[section].drawable(slot - firstSlots[section]);
        }

        @Override
        public int firstIndex(int position) {
            int slot = slot(position);
            int section = sectionOf(slot);
            return cullers[section].firstIndex(slot - firstSlots[section]);
        }

        @Override
        public int indexCount(int position) {
            int slot = slot(position);
            int section = sectionOf(slot);
            return cullers[section].indexCount(slot - firstSlots[section]);
        }

        private int slot(int position) {
            return (int) sorted[starts[first] + position] & ((1 << Culler.SLOT_BITS) - 1);
        }
    }

    private final RadixSort sort = new RadixSort();
    /** Where each layer's draws start in {@link #sorted}, and then the number of draws. */
    private final int[] starts = new int[LAYERS + 1];

    private final DrawList all = new Layers(0, LAYERS);
    private final DrawList[] layers = new DrawList[LAYERS];
    private Culler[] cullers = {};

    /** Each section's first slot, and then the number of slots. */
    private int[] firstSlots = {0};

    private long[] unsorted = {};
    private long[] sorted = {};

    SortedDraws() {
        Arrays.setAll(layers, layer -> new Layers(layer, layer + 1));
    }

    void setCullers(Culler[] next) {
        cullers = next;
        firstSlots = new int[next.length + 1];
        for (int i = 0; i < next.length; i++) {
            firstSlots[i + 1] = Math.addExact(firstSlots[i], next[i].slotCount());
        }
        int slots = firstSlots[next.length];
        if (slots > sorted.length || slots < sorted.length / 4) {
            // The spare room lets objects be spawned without new arrays each time.
            unsorted = new long[slots + slots / 8];
            sorted = new long[unsorted.length];
        }
    }

    /** Sorts what the cullers found last. */
    void sort() {
        int size = 0;
        for (int i = 0; i < cullers.length; i++) {
            size = cullers[i].copyDraws(unsorted, size, firstSlots[i]);
        }
        sort.sort(unsorted, size, sorted);
        for (int layer = 0; layer <= LAYERS; layer++) {
            starts[layer] = start(layer, size);
        }
    }

    DrawList all() {
        return all;
    }

    @SuppressWarnings("EnumOrdinal") // Layers are declared in the order that they are drawn.
    DrawList of(RenderLayer layer) {
        return layers[layer.ordinal()];
    }

    private int start(int layerOrdinal, int size) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] >>> Culler.LAYER_SHIFT < layerOrdinal) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /**
     * Finds the last section that starts at or before a slot. Most draws are in the first section, which holds the
     * levels.
     */
    private int sectionOf(int slot) {
        int low = 0;
        int high = slot < firstSlots[1] ? 0 : cullers.length - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (firstSlots[middle] <= slot) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
