package dev.mipscope.render.cull;

import dev.mipscope.gpu.FrameWorkers;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.render.draw.DrawList;
import dev.mipscope.render.draw.Drawable;
import dev.mipscope.render.draw.Frustum;
import dev.mipscope.render.draw.RenderLayer;
import java.util.Arrays;
import java.util.List;

/** The result of frustum culling: the sorted draws, and the materials, meshes and moving objects that they use. */
public final class CullResult {
    private static final int LAYERS = RenderLayer.values().length;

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
            return culler.drawable(starts[first] + position);
        }

        @Override
        public int firstIndex(int position) {
            return culler.firstIndex(starts[first] + position);
        }

        @Override
        public int indexCount(int position) {
            return culler.indexCount(starts[first] + position);
        }
    }

    private final FrameWorkers workers;
    private final RadixSort sort = new RadixSort();
    private final int[] starts = new int[LAYERS + 1];
    private final DrawList all = new Layers(0, LAYERS);
    private final DrawList[] layers = new DrawList[LAYERS];
    private List<Drawable> candidates = List.of();
    private Culler culler = new Culler(candidates);
    private long candidatesVersion;

    public CullResult(FrameWorkers workers) {
        this.workers = workers;
        Arrays.setAll(layers, layer -> new Layers(layer, layer + 1));
    }

    /**
     * Culls and sorts. {@code drawables} must never be modified, and should be the same list until its members change.
     */
    @SuppressWarnings("ReferenceEquality")
    public // Comparing members would cost as much as culling them.
    void update(List<Drawable> drawables, Frustum frustum) {
        if (drawables != candidates) {
            candidates = drawables;
            culler = new Culler(drawables);
            candidatesVersion++;
        }
        culler.cull(frustum, workers, sort);
        for (int layer = 0; layer <= LAYERS; layer++) {
            starts[layer] = culler.start(layer);
        }
    }

    @SuppressWarnings("EnumOrdinal")
    public // Layers are declared in the order that they are drawn.
    DrawList draws(RenderLayer layer) {
        return layers[layer.ordinal()];
    }

    public DrawList draws() {
        return all;
    }

    /** While this version and the frustum stay the same, so do the visible static objects. */
    public long candidatesVersion() {
        return candidatesVersion;
    }

    /** Returns the visible materials. One that both tracked and untracked objects use appears twice. */
    public VisibleResources materials() {
        return culler.materials;
    }

    VisibleResources meshes() {
        return culler.meshes;
    }

    public List<Drawable> dynamic() {
        return culler.dynamicInView();
    }

    public void markTexturesDrawn() {
        for (int i = 0; i < materials().size(); i++) {
            Drawable user = materials().user(i);
            user.material.markDrawn(user.object.isTracked());
        }
    }

    /** Loads the visible meshes and marks them as used, trying all before it throws. The drawables must be prepared. */
    public void useMeshes() throws OutOfDeviceMemoryException {
        OutOfDeviceMemoryException refusal = null;
        for (int i = 0; i < meshes().size(); i++) {
            try {
                meshes().user(i).mesh().use();
            } catch (OutOfDeviceMemoryException e) {
                refusal = e;
            }
        }
        if (refusal != null) {
            throw refusal;
        }
    }

    /** Returns whether anything in view uses sunlight. The drawables must be prepared. */
    public boolean showsAnythingLit() {
        for (int i = 0; i < all.size(); i++) {
            if (all.drawable(i).pipelines().lit()) {
                return true;
            }
        }
        return false;
    }
}
