package dev.mipscope.render.cull;

import dev.mipscope.api.Bounds;
import dev.mipscope.gpu.FrameWorkers;
import dev.mipscope.render.draw.BoundMaterial;
import dev.mipscope.render.draw.Drawable;
import dev.mipscope.render.draw.Frustum;
import dev.mipscope.render.draw.RenderLayer;
import dev.mipscope.scene.mesh.Mesh;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Frustum-culls the drawables of one section on several threads.
 *
 * <p>A cluster is a run of a mesh's indices with its own bounds. Every cluster has a <em>slot</em>, which is its number
 * in the world's order, and a draw uses the slot of its first cluster. A draw is packed into one long: its layer, its
 * sort key within the layer, and its slot. Threads therefore write to separate ranges, and the sorted result does not
 * depend on which thread culled what.
 */
final class Culler {
    /** A chunk of this many drawables is enough work to be worth waking a thread for. */
    private static final int DRAWABLES_PER_CHUNK = 1024;

    static final int SLOT_BITS = Long.SIZE - RadixSort.KEY_BITS;
    static final int LAYER_SHIFT = SLOT_BITS + Integer.SIZE - 1;

    /**
     * A material, and whether the streamer knows where the object that uses it is. Tracked and untracked objects mark
     * their textures as drawn in different ways, so they count as separate uses.
     */
    private record MaterialUse(BoundMaterial material, boolean tracked) {}

    final List<Drawable> candidates;
    final VisibleResources materials;
    final VisibleResources meshes;

    private final List<Drawable> dynamicInView = new ArrayList<>();

    private final Drawable[] drawables;
    private final int[] dynamic;
    private final boolean[] visible;
    private final int[] firstSlots;
    private final Drawable[] slotDrawables;
    private final int[] slotFirstIndices;
    private final int[] slotIndexCounts;

    /** The unsorted draws. Each chunk of drawables writes its draws from the index of its first slot on. */
    private final long[] found;

    private final int[] chunkEnds;
    private final IntConsumer cullChunk = this::cull;
    private @Nullable Frustum frustum;
    private long motionVersion;

    Culler(List<Drawable> all) {
        candidates = all;
        drawables = all.toArray(Drawable[]::new);
        dynamic = IntStream.range(0, drawables.length)
                .filter(i -> drawables[i].object.isDynamic())
                .toArray();
        visible = new boolean[drawables.length];
        materials =
                new VisibleResources(all, drawable -> new MaterialUse(drawable.material, drawable.object.isTracked()));
        meshes = new VisibleResources(all, drawable -> drawable.object.mesh());
        firstSlots = new int[drawables.length + 1];
        for (int i = 0; i < drawables.length; i++) {
            firstSlots[i + 1] = Math.addExact(
                    firstSlots[i], drawables[i].object.mesh().clusters().size());
        }
        int slots = firstSlots[drawables.length];
        slotDrawables = new Drawable[slots];
        slotFirstIndices = new int[slots];
        slotIndexCounts = new int[slots];
        for (int i = 0; i < drawables.length; i++) {
            int slot = firstSlots[i];
            for (Mesh.Cluster cluster : drawables[i].object.mesh().clusters()) {
                slotDrawables[slot] = drawables[i];
                slotFirstIndices[slot] = cluster.firstIndex();
                slotIndexCounts[slot++] = cluster.indexCount();
            }
        }
        found = new long[slots];
        chunkEnds = new int[(drawables.length + DRAWABLES_PER_CHUNK - 1) / DRAWABLES_PER_CHUNK];
    }

    /** Culls, unless the view is the last one and nothing has moved since. */
    @SuppressWarnings("ReferenceEquality") // The renderer keeps its frustum for as long as the view stays.
    void cull(Frustum view, long newMotionVersion, FrameWorkers workers) {
        if (view == frustum && newMotionVersion == motionVersion) {
            return;
        }
        frustum = view;
        motionVersion = newMotionVersion;
        workers.run(chunkEnds.length, cullChunk);
        materials.collect();
        meshes.collect();
        dynamicInView.clear();
        for (int i : dynamic) {
            if (visible[i]) {
                dynamicInView.add(drawables[i]);
            }
        }
    }

    List<Drawable> dynamicInView() {
        return dynamicInView;
    }

    int slotCount() {
        return found.length;
    }

    /**
     * Copies the visible draws to {@code destination} from {@code position} on, adding {@code firstSlot} to their
     * slots. Returns the next free position.
     */
    int copyDraws(long[] destination, int position, int firstSlot) {
        int end = position;
        for (int chunk = 0; chunk < chunkEnds.length; chunk++) {
            for (int i = firstSlots[chunk * DRAWABLES_PER_CHUNK]; i < chunkEnds[chunk]; i++) {
                destination[end++] = found[i] + firstSlot;
            }
        }
        return end;
    }

    Drawable drawable(int slot) {
        return slotDrawables[slot];
    }

    int firstIndex(int slot) {
        return slotFirstIndices[slot];
    }

    int indexCount(int slot) {
        return slotIndexCounts[slot];
    }

    private void cull(int chunk) {
        Frustum view = Objects.requireNonNull(frustum);
        int first = chunk * DRAWABLES_PER_CHUNK;
        int end = firstSlots[first];
        for (int i = first; i < Math.min(first + DRAWABLES_PER_CHUNK, drawables.length); i++) {
            int before = end;
            end = drawables[i].layer == RenderLayer.SKY ? addSky(i, view, end) : addClusters(i, view, end);
            visible[i] = end > before;
            if (visible[i]) {
                materials.markVisible(i);
                meshes.markVisible(i);
            }
        }
        chunkEnds[chunk] = end;
    }

    /** Writes the draw of a sky if it is in view, and returns the next free position. */
    private int addSky(int number, Frustum view, int at) {
        Bounds box = drawables[number].object.bounds();
        if (!view.touchesEyeRelative(box)) {
            return at;
        }
        float reach = Math.max(
                Math.max(Math.max(-box.minX(), box.maxX()), Math.max(-box.minY(), box.maxY())),
                Math.max(-box.minZ(), box.maxZ()));
        slotIndexCounts[firstSlots[number]] = drawables[number].indexCount;
        found[at] = packDraw(RenderLayer.SKY, Math.abs(reach), firstSlots[number]);
        return at + 1;
    }

    /**
     * Writes the draws of an object's visible clusters, and returns the next free position. Adjacent clusters merge
     * into one draw unless their order matters, as it does for blending and for the cost of alpha testing.
     */
    private int addClusters(int number, Frustum view, int at) {
        Drawable drawable = drawables[number];
        Bounds whole = drawable.object.bounds();
        if (!view.touches(whole)) {
            return at;
        }
        int firstSlot = firstSlots[number];
        if (firstSlots[number + 1] == firstSlot + 1) {
            found[at] = packDraw(drawable.layer, view.distanceToCenter(whole), firstSlot);
            return at + 1;
        }
        List<Mesh.Cluster> clusters = drawable.object.mesh().clusters();
        List<Bounds> boxes = drawable.object.clusterBounds();
        boolean merges = drawable.layer == RenderLayer.OPAQUE || drawable.layer == RenderLayer.DECAL;
        int end = at;
        int next = 0;
        while (next < clusters.size()) {
            int first = next++;
            if (!view.touches(boxes.get(first))) {
                continue;
            }
            float distance = view.distanceToCenter(boxes.get(first));
            int indexCount = clusters.get(first).indexCount();
            while (merges && next < clusters.size() && view.touches(boxes.get(next))) {
                distance = Math.min(distance, view.distanceToCenter(boxes.get(next)));
                indexCount += clusters.get(next++).indexCount();
            }
            slotIndexCounts[firstSlot + first] = indexCount;
            found[end++] = packDraw(drawable.layer, distance, firstSlot + first);
        }
        return end;
    }

    /** Packs a draw. The bits of non-negative floats sort in the same order as the floats. */
    @SuppressWarnings("EnumOrdinal") // Layers are declared in the order that they are drawn.
    private static long packDraw(RenderLayer layer, float distance, int slot) {
        long key =
                switch (layer) {
                    case OPAQUE, MASKED -> Float.floatToIntBits(distance);
                    case DECAL -> 0;
                    case SKY, BLENDED -> Integer.MAX_VALUE - Float.floatToIntBits(distance);
                };
        return (long) layer.ordinal() << LAYER_SHIFT | key << SLOT_BITS | slot;
    }
}
