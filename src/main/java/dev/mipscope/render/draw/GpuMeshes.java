package dev.mipscope.render.draw;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.gpu.arena.ManagedMesh;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.model.SceneObject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Holds one {@link ManagedMesh}, which can be evicted and uploaded again, for each distinct mesh in the world. */
final class GpuMeshes implements AutoCloseable {
    private final Gpu gpu;
    private final BufferArena arena;
    private final Map<Mesh, GpuMesh> meshes = new LinkedHashMap<>();
    private final Map<Mesh, Integer> users = new HashMap<>();

    GpuMeshes(Gpu gpu, BufferArena arena) {
        this.gpu = gpu;
        this.arena = arena;
    }

    /**
     * Holds the meshes of added objects, and frees those that have lost their last user. New ones are uploaded now
     * while the budget has room, and otherwise when they are first drawn.
     */
    void change(List<SceneObject> added, List<SceneObject> removed) {
        Map<Mesh, String> labels = new LinkedHashMap<>();
        for (SceneObject object : added) {
            if (users.merge(object.mesh(), 1, Integer::sum) == 1) {
                labels.put(object.mesh(), object.name());
            }
        }
        for (SceneObject object : removed) {
            if (users.merge(object.mesh(), -1, Integer::sum) == 0) {
                users.remove(object.mesh());
                Objects.requireNonNull(meshes.remove(object.mesh())).managed().close();
            }
        }
        long indexCount = labels.keySet().stream()
                .mapToLong(mesh -> mesh.indices().length)
                .sum();
        long floatCount = labels.keySet().stream()
                .mapToLong(mesh -> mesh.vertices().length)
                .sum();
        boolean allFit = gpu.residency().hasRoomFor(indexCount * Integer.BYTES + floatCount * Float.BYTES);
        arena.expectIndices(allFit ? indexCount : 0);
        for (Map.Entry<Mesh, String> entry : labels.entrySet()) {
            Mesh mesh = entry.getKey();
            ManagedMesh managed = new ManagedMesh(
                    arena,
                    entry.getValue(),
                    mesh.withMoreUvSets(mesh.vertices()),
                    Pipelines.vertexBytes(mesh.hasMoreUvSets()),
                    mesh.indices());
            meshes.put(mesh, GpuMesh.of(mesh, managed));
            if (gpu.residency().hasRoomFor(managed.sizeBytes())) {
                try {
                    managed.makeResident();
                } catch (OutOfDeviceMemoryException refused) {
                    // The upload is tried again when a frame draws the mesh.
                }
            }
        }
    }

    /** Marks every mesh but the expected ones as dormant, so that it can be evicted while it cannot be seen. */
    void markOthersDormant(Set<Mesh> expected) {
        meshes.forEach((mesh, held) -> held.managed().setDormant(!expected.contains(mesh)));
    }

    boolean isRefused(Mesh mesh) {
        GpuMesh held = meshes.get(mesh);
        return held != null && held.managed().isRefused();
    }

    GpuMesh get(Mesh mesh) {
        return Objects.requireNonNull(meshes.get(mesh));
    }

    @Override
    public void close() {
        meshes.values().forEach(held -> held.managed().close());
        meshes.clear();
        users.clear();
    }
}
