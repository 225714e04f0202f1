package dev.mipscope.feedback.mesh;

import dev.mipscope.api.TriangleMesh;
import dev.mipscope.api.View;
import dev.mipscope.streaming.PlacedObject;
import dev.mipscope.streaming.TextureInventory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The meshes that a host has handed over, and which of them its camera sees. It needs no GPU. */
public final class HostScene {
    /** This is called for each shape whose last object has been removed. */
    Consumer<MeshShape> onUnused = shape -> {};

    private final Map<TriangleMesh, MeshShape> shapes = new HashMap<>();
    private final List<MeshInstance> instances = new ArrayList<>();
    private final List<MeshInstance> inView = new ArrayList<>();
    private @Nullable View view;
    private @Nullable ClipSpace clipSpace;
    private long revision;
    private long culledRevision = -1;

    public void setView(View newView) {
        if (!newView.equals(view)) {
            view = newView;
            clipSpace = newView.camera()
                    .map(camera -> ClipSpace.of(camera, newView.heightPixels()))
                    .orElse(null);
            revise();
        }
    }

    /** Returns the shape that objects of a mesh share. A new one is kept only once an object is added with it. */
    public MeshShape shapeOf(TriangleMesh mesh) {
        MeshShape shape = shapes.get(mesh);
        return shape == null ? new MeshShape(mesh) : shape;
    }

    /** Adds an object, which starts hidden. */
    public MeshInstance add(MeshShape shape, BoundSlots slots, PlacedObject object) {
        shapes.put(shape.mesh, shape);
        shape.users++;
        MeshInstance instance = new MeshInstance(this, shape, slots, object);
        instance.index = instances.size();
        instances.add(instance);
        return instance;
    }

    public void remove(MeshInstance instance) {
        MeshInstance last = instances.remove(instances.size() - 1);
        if (instance.index < instances.size()) {
            last.index = instance.index;
            instances.set(last.index, last);
        }
        inView.clear();
        revise();
        if (--instance.shape.users == 0) {
            shapes.remove(instance.shape.mesh);
            onUnused.accept(instance.shape);
        }
    }

    public boolean isEmpty() {
        return instances.isEmpty();
    }

    /** Marks the textures of the objects in view as drawn in this frame. */
    public void markDrawn(TextureInventory inventory) {
        List<MeshInstance> seen = inView();
        for (int i = 0; i < seen.size(); i++) {
            List<BoundSlots.Bound> slots = seen.get(i).slots.slots;
            for (int slot = 0; slot < slots.size(); slot++) {
                inventory.markDrawn(slots.get(slot).texture());
            }
        }
    }

    /** Returns the main view, if one has been set. */
    public @Nullable View view() {
        return view;
    }

    /** Returns the main view's clip space, or null if the main view has no matrices. */
    @Nullable
    ClipSpace clipSpace() {
        return clipSpace;
    }

    /** Returns the objects in the main view, in a list that the next change empties. */
    List<MeshInstance> inView() {
        if (culledRevision != revision) {
            culledRevision = revision;
            inView.clear();
            if (clipSpace != null) {
                cull(clipSpace, inView);
            }
        }
        return inView;
    }

    void cull(ClipSpace picture, List<MeshInstance> seen) {
        for (int i = 0; i < instances.size(); i++) {
            MeshInstance instance = instances.get(i);
            if (instance.shown && picture.touches(instance.worldBox)) {
                seen.add(instance);
            }
        }
    }

    /** Notes a change, and returns a number that no other change has. */
    long revise() {
        return ++revision;
    }
}
