package dev.mipscope.render.draw;

import dev.mipscope.scene.model.SceneObject;
import java.util.List;
import java.util.Set;

/**
 * The drawables of one section, which is a part of the world's objects that is replaced as a whole when any is added or
 * removed. The lists are never modified, and each stays the same instance until its members may have changed, so that
 * callers can cache work by a list's identity.
 */
public final class DrawSection {
    /** The world's own list, by which the section is recognised. */
    final List<SceneObject> objects;

    final List<Drawable> all;

    private final List<Drawable> allDynamic;
    private List<Drawable> statics = List.of();
    private List<Drawable> dynamic = List.of();
    private List<Drawable> inReach = List.of();
    private long motionVersion;
    private boolean anyLit;

    DrawSection(List<SceneObject> objects, List<Drawable> all) {
        this.objects = objects;
        this.all = all;
        allDynamic =
                all.stream().filter(drawable -> drawable.object.isDynamic()).toList();
    }

    /** Returns the drawables that never move, except those whose mesh the device has no room for. */
    public List<Drawable> statics() {
        return statics;
    }

    /** Returns the drawables that may move, except those whose mesh the device has no room for. */
    public List<Drawable> dynamic() {
        return dynamic;
    }

    /**
     * Returns the drawables that have room on the device and are not hidden by the walls of an interior, such as a
     * cave, in the world's order.
     */
    public List<Drawable> inReach() {
        return inReach;
    }

    /** Returns a number that changes whenever one of the drawables moves. */
    public long motionVersion() {
        return motionVersion;
    }

    /** Returns whether any of the drawables uses sunlight. The section must be prepared. */
    public boolean isAnyLit() {
        return anyLit;
    }

    /** Updates the drawables from their objects, and returns whether any has moved. */
    boolean follow() {
        boolean moved = false;
        for (int i = 0; i < allDynamic.size(); i++) {
            moved |= allDynamic.get(i).transform.follow();
        }
        motionVersion += moved ? 1 : 0;
        return moved;
    }

    /** Rebuilds the static and dynamic lists without the drawables whose mesh the device has no room for. */
    void leaveOutRefused(GpuMeshes meshes) {
        statics = all.stream()
                .filter(drawable -> !drawable.object.isDynamic() && !meshes.isRefused(drawable.object.mesh()))
                .toList();
        dynamic = allDynamic.stream()
                .filter(drawable -> !meshes.isRefused(drawable.object.mesh()))
                .toList();
    }

    void findInReach(GpuMeshes meshes, Set<SceneObject> walledOff) {
        inReach = all.stream()
                .filter(drawable -> !meshes.isRefused(drawable.object.mesh()) && !walledOff.contains(drawable.object))
                .toList();
    }

    void prepare(GpuMeshes meshes, Pipelines pipelines) {
        for (Drawable drawable : all) {
            drawable.prepare(meshes.get(drawable.object.mesh()), pipelines);
            anyLit |= drawable.pipelines().lit();
        }
    }
}
