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
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Keeps one {@link Drawable} for each object of a changing world. Objects that stay keep their drawables, and only the
 * sections that the world has replaced are looked at.
 */
public final class Drawables implements AutoCloseable {
    private final RenderWorld world;
    private final Function<StreamedTexture, TextureBinding> bindings;
    private final GpuMeshes meshes;
    private final ResidencyManager residency;
    private final Map<Material, BoundMaterial> materials = new HashMap<>();
    private final Map<Material, Integer> materialUsers = new HashMap<>();
    private List<DrawSection> sections = List.of();

    /** The sections whose meshes {@link #meshes} holds. */
    private List<DrawSection> held = List.of();

    private Set<SceneObject> walledOff = Set.of();
    /** Whether the set of meshes that cannot be seen has changed since they were marked as dormant, or evictable. */
    private boolean dormancyStale;

    private long revision;
    private long refusedRevision;
    private boolean prepared;

    public Drawables(
            Gpu gpu, BufferArena arena, RenderWorld world, Function<StreamedTexture, TextureBinding> bindings) {
        this.world = world;
        this.bindings = bindings;
        meshes = new GpuMeshes(gpu, arena);
        residency = gpu.residency();
        refusedRevision = residency.refusedRevision();
        syncSections();
    }

    /** Returns the sections in the world's order. */
    public List<DrawSection> sections() {
        return sections;
    }

    /**
     * Returns whether a mesh has been refused GPU memory, or has got it after a refusal, since the last
     * {@link #follow}.
     */
    public boolean refusalsChanged() {
        return refusedRevision != residency.refusedRevision();
    }

    /**
     * Leaves the objects that an interior's walls hide out of {@link DrawSection#inReach}, so that they are not drawn.
     * Their meshes may then be evicted.
     */
    @SuppressWarnings("ReferenceEquality") // An interior keeps its set, and comparing members would cost a frame.
    public void wallOff(Set<SceneObject> hidden) {
        if (hidden != walledOff) {
            walledOff = hidden;
            findInReach();
        }
    }

    /** Updates from the world without touching the GPU, and returns whether any object was added, removed or moved. */
    public boolean follow() {
        boolean changed = revision != world.revision() || refusalsChanged();
        if (revision != world.revision()) {
            syncSections();
        }
        if (refusalsChanged()) {
            refusedRevision = residency.refusedRevision();
            sections.forEach(section -> section.leaveOutRefused(meshes));
            findInReach();
            prepared = false;
        }
        for (int i = 0; i < sections.size(); i++) {
            changed |= sections.get(i).follow();
        }
        return changed;
    }

    /** Frees removed meshes, uploads and compiles for new objects, and returns whether the set of objects changed. */
    public boolean prepare(Pipelines pipelines) {
        boolean changed = !prepared;
        if (changed) {
            List<DrawSection> added = without(sections, held);
            meshes.change(objectsOf(added), objectsOf(without(held, sections)));
            held = sections;
            added.forEach(section -> section.prepare(meshes, pipelines));
            prepared = true;
        }
        if (dormancyStale) {
            meshes.markOthersDormant(sections.stream()
                    .flatMap(section -> section.inReach().stream())
                    .map(drawable -> drawable.object.mesh())
                    .collect(Collectors.toSet()));
            dormancyStale = false;
        }
        return changed;
    }

    @Override
    public void close() {
        meshes.close();
    }

    private void syncSections() {
        List<List<SceneObject>> wanted = world.sections();
        IdentityHashMap<List<SceneObject>, DrawSection> kept = new IdentityHashMap<>();
        wanted.forEach(objects -> kept.put(objects, null));
        Map<SceneObject, Drawable> loose = new HashMap<>();
        for (DrawSection section : sections) {
            if (kept.containsKey(section.objects)) {
                kept.put(section.objects, section);
            } else {
                section.all.forEach(drawable -> loose.put(drawable.object, drawable));
            }
        }
        sections = wanted.stream()
                .map(objects -> kept.computeIfAbsent(objects, unused -> newSection(objects, loose)))
                .toList();
        loose.keySet().forEach(gone -> release(gone.material()));
        revision = world.revision();
        prepared = false;
    }

    /** Makes a section, taking out of {@code loose} the drawables that its objects had in a former one. */
    private DrawSection newSection(List<SceneObject> objects, Map<SceneObject, Drawable> loose) {
        List<Drawable> drawables = new ArrayList<>(objects.size());
        for (SceneObject object : objects) {
            Drawable known = loose.remove(object);
            drawables.add(known == null ? new Drawable(object, acquire(object.material())) : known);
        }
        DrawSection section = new DrawSection(objects, drawables);
        section.leaveOutRefused(meshes);
        section.findInReach(meshes, walledOff);
        return section;
    }

    private BoundMaterial acquire(Material material) {
        materialUsers.merge(material, 1, Integer::sum);
        return materials.computeIfAbsent(material, key -> new BoundMaterial(key, bindings));
    }

    private void release(Material material) {
        if (materialUsers.merge(material, -1, Integer::sum) == 0) {
            materialUsers.remove(material);
            materials.remove(material);
        }
    }

    private void findInReach() {
        sections.forEach(section -> section.findInReach(meshes, walledOff));
        dormancyStale = true;
    }

    private static List<DrawSection> without(List<DrawSection> some, List<DrawSection> others) {
        Set<DrawSection> unwanted = new HashSet<>(others);
        return some.stream().filter(section -> !unwanted.contains(section)).toList();
    }

    private static List<SceneObject> objectsOf(List<DrawSection> some) {
        return some.stream().flatMap(section -> section.objects.stream()).toList();
    }
}
