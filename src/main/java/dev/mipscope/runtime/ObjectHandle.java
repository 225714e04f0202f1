package dev.mipscope.runtime;

import dev.mipscope.api.Bounds;
import dev.mipscope.api.DynamicObject;
import dev.mipscope.api.Patch;
import dev.mipscope.api.StreamedObject;
import dev.mipscope.api.TextureUse;
import dev.mipscope.streaming.PlacedObject;
import dev.mipscope.streaming.PlacedObjects;
import dev.mipscope.streaming.journal.ObjectPatches;
import dev.mipscope.streaming.measure.DemandScale;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A host's handle to an object in the scene, whose place and textures tell the streamer which mips are needed. */
sealed class ObjectHandle implements StreamedObject permits ObjectHandle.Dynamic, MeshHandle {
    /** A handle to an object that can move. */
    static final class Dynamic extends ObjectHandle implements DynamicObject {
        private final float[] boxAndScale = new float[ObjectPatches.PATCH_FLOATS];

        Dynamic(Engine engine, LevelHandle level, String name, List<TextureUse> uses) {
            super(engine, level, name, uses, true);
        }

        @Override
        public void place(Bounds worldBounds, float scale) {
            put(worldBounds, Arguments.factor("scale", scale), boxAndScale, 0);
            placedObjects().place(requireOpen(), boxAndScale);
        }

        @Override
        public void setTransform(float[] matrix) {
            placedObjects().transform(requireOpen(), Arguments.matrices("matrix", matrix, 1));
        }

        @Override
        public void setUses(List<TextureUse> uses) {
            placedObjects().cover(requireOpen(), covering(engine, uses));
        }
    }

    final Engine engine;

    private final LevelHandle level;
    private final PlacedObject object;
    private boolean attached = true;
    private boolean closed;

    ObjectHandle(Engine engine, LevelHandle level, String name, List<TextureUse> uses, boolean dynamic) {
        this.engine = engine;
        this.level = level;
        this.object = engine.streamer().inventory().objects().add(name, level.name(), dynamic, covering(engine, uses));
    }

    /** Returns the object behind a handle, which must be open and belong to {@code engine}. */
    static PlacedObject unwrap(Engine engine, StreamedObject handle) {
        if (handle instanceof ObjectHandle own && own.engine.equals(engine)) {
            return own.requireOpen();
        }
        throw new IllegalArgumentException("object=" + handle.name() + " belongs to another Mipscope");
    }

    static DemandScale demandScale(StreamedObject handle) {
        return handle instanceof ObjectHandle own && !own.closed ? own.object : DemandScale.NONE;
    }

    @Override
    public String name() {
        return object.name();
    }

    @Override
    public void setAttached(boolean isAttached) {
        requireOpen();
        attached = isAttached;
        updateShown();
    }

    @Override
    public void boost(float factor) {
        placedObjects().boost(requireOpen(), Arguments.factor("factor", factor));
    }

    @Override
    public void prestream(Duration time) {
        double seconds = Arguments.seconds(time);
        requireOpen()
                .uses()
                .forEach(use -> engine.streamer().inventory().forces().prestream(use.texture(), seconds));
    }

    @Override
    public void set(String key, String value) {
        List<String> names = List.of(requireOpen().name());
        engine.edit(settings -> settings.setObject(names, key, value));
    }

    @Override
    public void close() {
        if (!closed && !engine.guard.isClosed()) {
            remove();
        }
        closed = true;
    }

    /**
     * Tells the streamer whether the object asks for mips, which it does while it is attached and its level is visible.
     */
    void updateShown() {
        setShown(attached && level.isVisible());
    }

    void setShown(boolean shown) {
        placedObjects().setShown(object, shown);
    }

    void remove() {
        placedObjects().remove(requireOpen());
        level.removed(this);
    }

    PlacedObjects placedObjects() {
        return engine.streamer().inventory().objects();
    }

    PlacedObject requireOpen() {
        engine.guard.checkUsable();
        if (closed) {
            throw new IllegalStateException("object=" + name() + " is closed");
        }
        return object;
    }

    /** Converts a host's texture uses into the streamer's form, which has the patches in flat arrays. */
    static PlacedObject.Covering covering(Engine engine, List<TextureUse> uses) {
        List<float[]> surfaces = new ArrayList<>();
        List<PlacedObject.Use> placedUses = new ArrayList<>();
        List<Patch> previous = null;
        for (TextureUse use : uses) {
            // The textures of one material mostly lie on the same patches, which the planner then searches once.
            if (!use.patches().equals(previous)) {
                previous = use.patches();
                surfaces.add(flatten(previous));
            }
            placedUses.add(new PlacedObject.Use(
                    StreamedTextureHandle.unwrap(engine, use.texture()),
                    use.material(),
                    use.slot(),
                    surfaces.size() - 1));
        }
        return new PlacedObject.Covering(List.copyOf(placedUses), List.copyOf(surfaces));
    }

    private static float[] flatten(List<Patch> patches) {
        float[] floats = new float[patches.size() * ObjectPatches.PATCH_FLOATS];
        for (int i = 0; i < patches.size(); i++) {
            put(patches.get(i).bounds(), patches.get(i).texelFactor(), floats, i * ObjectPatches.PATCH_FLOATS);
        }
        return floats;
    }

    private static void put(Bounds box, float factor, float[] floats, int at) {
        floats[at] = box.minX();
        floats[at + 1] = box.minY();
        floats[at + 2] = box.minZ();
        floats[at + 3] = box.maxX();
        floats[at + 4] = box.maxY();
        floats[at + 5] = box.maxZ();
        floats[at + 6] = factor;
    }
}
