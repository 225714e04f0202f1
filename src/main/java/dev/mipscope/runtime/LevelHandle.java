package dev.mipscope.runtime;

import dev.mipscope.api.DynamicObject;
import dev.mipscope.api.MeshMaterial;
import dev.mipscope.api.MeshObject;
import dev.mipscope.api.StreamedLevel;
import dev.mipscope.api.StreamedObject;
import dev.mipscope.api.TextureUse;
import dev.mipscope.api.TriangleMesh;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** A host's handle to a level. Objects that belong to no level are kept in a level with an empty name. */
final class LevelHandle implements StreamedLevel {
    private final Engine engine;
    private final String name;
    private final Set<ObjectHandle> objects = new LinkedHashSet<>();
    private boolean visible = true;
    private boolean closed;

    LevelHandle(Engine engine, String name) {
        this.engine = engine;
        this.name = Objects.requireNonNull(name, "name");
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public StreamedObject addObject(String objectName, List<TextureUse> uses) {
        requireOpen();
        return added(new ObjectHandle(engine, this, objectName, uses, false));
    }

    @Override
    public DynamicObject addDynamicObject(String objectName, List<TextureUse> uses) {
        requireOpen();
        return added(new ObjectHandle.Dynamic(engine, this, objectName, uses));
    }

    @Override
    public MeshObject addMesh(String objectName, TriangleMesh mesh, MeshMaterial material) {
        requireOpen();
        return added(new MeshHandle(engine, this, objectName, engine.scene.shapeOf(mesh), material));
    }

    @Override
    public void setVisible(boolean isVisible) {
        requireOpen();
        visible = isVisible;
        objects.forEach(ObjectHandle::updateShown);
    }

    @Override
    public void close() {
        if (!closed && !engine.guard.isClosed()) {
            engine.guard.checkUsable();
        }
        List.copyOf(objects).forEach(ObjectHandle::close);
        closed = true;
    }

    boolean isVisible() {
        return visible;
    }

    void removed(ObjectHandle object) {
        objects.remove(object);
    }

    private <T extends ObjectHandle> T added(T object) {
        objects.add(object);
        object.updateShown();
        return object;
    }

    private void requireOpen() {
        engine.guard.checkUsable();
        if (closed) {
            throw new IllegalStateException("level=" + name + " is closed");
        }
    }
}
