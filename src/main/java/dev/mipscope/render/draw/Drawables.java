package dev.mipscope.render.draw;

import dev.mipscope.api.StreamedTexture;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.gpu.device.ResidencyManager;
import dev.mipscope.gpu.resource.TextureBinding;
import dev.mipscope.scene.RenderWorld;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.model.SceneObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Keeps one {@link Drawable} for each object of a changing world. Objects that stay keep their drawables. */
public final class Drawables implements AutoCloseable {
    private final RenderWorld world;
    private final Function<StreamedTexture, TextureBinding> bindings;
    private final GpuMeshes geometry;
    private final ResidencyManager residency;
    private List<Drawable> all = List.of();
    private List<Drawable> dynamic = List.of();
    private Set<SceneObject> walledOff = Set.of();
    private List<Drawable> inReach = List.of();
    private boolean dormancyStale;
    private long revision;
    private long refusedRevision;
    private boolean prepared;

    public Drawables(
            Gpu gpu, BufferArena arena, RenderWorld world, Function<StreamedTexture, TextureBinding> bindings) {
        this.world = world;
        this.bindings = bindings;
        geometry = new GpuMeshes(gpu, arena);
        residency = gpu.residency();
        syncObjects();
    }

    /** Returns the drawables in the world's order, except those whose mesh the device has no room for. */
    public List<Drawable> all() {
        return all.stream()
                .filter(drawable -> !geometry.isRefused(drawable.object.mesh()))
                .toList();
    }

    /** Whether a mesh has been refused, or has found room, since the last {@link #follow}. */
    public boolean refusalsChanged() {
        return refusedRevision != residency.refusedRevision();
    }

    /** Returns the drawables that are not {@code hidden} by walls. The others' meshes may then be evicted. */
    @SuppressWarnings("ReferenceEquality")
    public // An interior keeps its set, and comparing members would cost a frame's worth.
    List<Drawable> inReach(Set<SceneObject> hidden) {
        if (hidden != walledOff) {
            walledOff = hidden;
            findInReach();
        }
        return inReach;
    }

    /** Updates from the world without touching the GPU, and returns whether any object was added, removed or moved. */
    public boolean follow() {
        boolean changed = revision != world.revision() || refusalsChanged();
        if (changed) {
            syncObjects();
        }
        for (int i = 0; i < dynamic.size(); i++) {
            changed |= dynamic.get(i).placement.follow();
        }
        return changed;
    }

    /** Frees removed meshes, uploads and compiles for new objects, and returns whether the set of objects changed. */
    public boolean prepare(Pipelines pipelines) {
        boolean changed = !prepared;
        if (changed) {
            geometry.hold(all.stream().map(drawable -> drawable.object).toList());
            all.forEach(drawable -> drawable.prepare(geometry.get(drawable.object.mesh()), pipelines));
            prepared = true;
        }
        if (dormancyStale) {
            geometry.markOthersDormant(
                    inReach.stream().map(drawable -> drawable.object.mesh()).collect(Collectors.toSet()));
            dormancyStale = false;
        }
        return changed;
    }

    @Override
    public void close() {
        geometry.close();
    }

    private void syncObjects() {
        Map<SceneObject, Drawable> known = new HashMap<>();
        Map<Material, BoundMaterial> materials = new HashMap<>();
        for (Drawable drawable : all) {
            known.put(drawable.object, drawable);
            materials.put(drawable.object.material(), drawable.material);
        }
        List<Drawable> next = new ArrayList<>();
        for (SceneObject object : world.objects()) {
            next.add(known.computeIfAbsent(
                    object,
                    added -> new Drawable(
                            added,
                            materials.computeIfAbsent(added.material(), key -> new BoundMaterial(key, bindings)))));
        }
        all = next;
        dynamic = next.stream().filter(drawable -> drawable.object.isDynamic()).toList();
        revision = world.revision();
        refusedRevision = residency.refusedRevision();
        prepared = false;
        findInReach();
    }

    private void findInReach() {
        inReach = all().stream()
                .filter(drawable -> !walledOff.contains(drawable.object))
                .toList();
        dormancyStale = true;
    }
}
