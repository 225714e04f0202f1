package dev.mipscope.render.cull;

import dev.mipscope.gpu.FrameWorkers;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.render.draw.DrawList;
import dev.mipscope.render.draw.DrawSection;
import dev.mipscope.render.draw.Drawable;
import dev.mipscope.render.draw.Frustum;
import dev.mipscope.render.draw.RenderLayer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a frustum sees: the sorted draws, and the materials, meshes and moving objects that they use. A section is
 * culled again only if it or the view has changed, and the sections' results are joined only when asked for.
 */
public final class VisibleSet {
    private final FrameWorkers workers;
    private final SortedDraws draws = new SortedDraws();
    private final List<Drawable> materials = new ArrayList<>();
    private final List<Drawable> meshes = new ArrayList<>();
    private final List<Drawable> dynamic = new ArrayList<>();
    private Culler[] cullers = {};
    private @Nullable Frustum frustum;
    private long candidatesVersion;
    private boolean sorted;
    private boolean listed;

    public VisibleSet(FrameWorkers workers) {
        this.workers = workers;
    }

    /** Culls each section's {@link DrawSection#inReach} drawables against a frustum. */
    public void update(List<DrawSection> sections, Frustum view) {
        frustum = view;
        if (!hasCullersFor(sections)) {
            IdentityHashMap<List<Drawable>, Culler> known = new IdentityHashMap<>();
            for (Culler culler : cullers) {
                known.put(culler.candidates, culler);
            }
            cullers = sections.stream()
                    .map(section -> known.computeIfAbsent(section.inReach(), Culler::new))
                    .toArray(Culler[]::new);
            draws.setCullers(cullers);
            candidatesVersion++;
        }
        for (int i = 0; i < cullers.length; i++) {
            cullers[i].cull(view, sections.get(i).motionVersion(), workers);
        }
        sorted = false;
        listed = false;
    }

    /** Returns the frustum of the last update, which is the same object for as long as the view stays. */
    public Frustum frustum() {
        return Objects.requireNonNull(frustum);
    }

    public DrawList draws(RenderLayer layer) {
        return sortedDraws().of(layer);
    }

    public DrawList draws() {
        return sortedDraws().all();
    }

    /**
     * Returns a number that changes with the set of drawables that are given to culling. While it and the frustum stay
     * the same, so do the visible static objects.
     */
    public long candidatesVersion() {
        return candidatesVersion;
    }

    /**
     * Returns, for each visible material, a drawable that uses it. That drawable need not be visible itself, and a
     * material may be listed more than once.
     */
    public List<Drawable> materials() {
        listResources();
        return materials;
    }

    /**
     * Returns, for each visible mesh, a drawable that uses it. That drawable need not be visible itself, and a mesh may
     * be listed more than once.
     */
    List<Drawable> meshes() {
        listResources();
        return meshes;
    }

    /** Returns the visible drawables that may move. */
    public List<Drawable> dynamic() {
        listResources();
        return dynamic;
    }

    public void markTexturesDrawn() {
        for (Culler culler : cullers) {
            for (int i = 0; i < culler.materials.size(); i++) {
                Drawable user = culler.materials.user(i);
                user.material.markDrawn(user.object.isTracked());
            }
        }
    }

    /** Loads the visible meshes and marks them as used, trying all before it throws. The drawables must be prepared. */
    public void useMeshes() throws OutOfDeviceMemoryException {
        OutOfDeviceMemoryException refusal = null;
        List<Drawable> users = meshes();
        for (int i = 0; i < users.size(); i++) {
            try {
                users.get(i).mesh().use();
            } catch (OutOfDeviceMemoryException e) {
                refusal = e;
            }
        }
        if (refusal != null) {
            throw refusal;
        }
    }

    /**
     * Returns an upper bound on the size of the visible meshes that are not on the GPU. The drawables must be prepared.
     */
    public long absentMeshBytes() {
        long bytes = 0;
        for (Drawable user : meshes()) {
            bytes += user.mesh().managed().isResident()
                    ? 0
                    : user.mesh().managed().sizeBytes();
        }
        return bytes;
    }

    /** Returns whether anything in view uses sunlight. The drawables must be prepared. */
    public boolean showsAnythingLit() {
        DrawList all = draws();
        for (int i = 0; i < all.size(); i++) {
            if (all.drawable(i).pipelines().lit()) {
                return true;
            }
        }
        return false;
    }

    @SuppressWarnings("ReferenceEquality") // Comparing members would cost as much as culling them.
    private boolean hasCullersFor(List<DrawSection> sections) {
        boolean same = sections.size() == cullers.length;
        for (int i = 0; same && i < cullers.length; i++) {
            same = cullers[i].candidates == sections.get(i).inReach();
        }
        return same;
    }

    private SortedDraws sortedDraws() {
        if (!sorted) {
            draws.sort();
            sorted = true;
        }
        return draws;
    }

    private void listResources() {
        if (listed) {
            return;
        }
        listed = true;
        materials.clear();
        meshes.clear();
        dynamic.clear();
        for (Culler culler : cullers) {
            culler.materials.addUsersTo(materials);
            culler.meshes.addUsersTo(meshes);
            for (int i = 0; i < culler.dynamicInView().size(); i++) {
                dynamic.add(culler.dynamicInView().get(i));
            }
        }
    }
}
