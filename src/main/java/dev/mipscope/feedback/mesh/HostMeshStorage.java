package dev.mipscope.feedback.mesh;

import dev.mipscope.base.Affine;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.ShaderSources;
import dev.mipscope.gpu.arena.ArenaSettings;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.gpu.arena.ManagedMesh;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.PipelineDesc.Attribute;
import dev.mipscope.gpu.resource.PipelineDesc.Cull;
import dev.mipscope.gpu.resource.PipelineDesc.Depth;
import dev.mipscope.gpu.resource.PipelineHandle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The buffers and pipelines that draw a host's meshes. Each is made when it is first needed. */
final class HostMeshStorage implements AutoCloseable {
    private record Variant(MeshShape.Layout layout, boolean readsAlpha, boolean blended, Cull cull) {}

    private final Gpu gpu;

    /**
     * This arena has size 0, so each mesh gets ordinary buffers and a host pays only for the meshes that have been in
     * view.
     */
    private final BufferArena buffers;

    private final Map<MeshShape, ManagedMesh> meshes = new HashMap<>();
    private final Map<Variant, PipelineHandle> pipelines = new HashMap<>();

    HostMeshStorage(Gpu gpu) {
        this.gpu = gpu;
        buffers = new BufferArena(gpu, new ArenaSettings(0, BufferDesc.Placement.HOST_VISIBLE, 0, 1));
    }

    ManagedMesh mesh(MeshInstance instance) {
        ManagedMesh mesh = meshes.get(instance.shape);
        if (mesh == null) {
            MeshShape shape = instance.shape;
            mesh = new ManagedMesh(
                    buffers,
                    instance.object.name(),
                    shape.interleave(),
                    shape.layout.floats() * Float.BYTES,
                    shape.mesh.indices());
            meshes.put(shape, mesh);
        }
        return mesh;
    }

    PipelineHandle pipeline(MeshInstance instance) {
        Cull cull = instance.slots.material.isTwoSided()
                ? Cull.NONE
                : Affine.mirrors(instance.transform) ? Cull.BACK_MIRRORED : Cull.BACK;
        return pipelines.computeIfAbsent(
                new Variant(instance.shape.layout, instance.slots.readsAlpha(), instance.slots.isBlended(), cull),
                this::create);
    }

    void free(MeshShape shape) {
        ManagedMesh mesh = meshes.remove(shape);
        if (mesh != null) {
            mesh.close();
        }
    }

    @Override
    public void close() {
        meshes.values().forEach(ManagedMesh::close);
        pipelines.values().forEach(gpu::destroyBehindFence);
        buffers.close();
    }

    private PipelineHandle create(Variant variant) {
        MeshShape.Layout layout = variant.layout();
        List<Attribute> attributes = new ArrayList<>(List.of(
                Attribute.floats(3, 0),
                Attribute.floats(2, MeshShape.Layout.FIRST_UV),
                Attribute.floats(2, layout.secondUv())));
        List<String> defines = new ArrayList<>();
        if (layout.isSkinned()) {
            attributes.addAll(List.of(Attribute.floats(4, layout.joints()), Attribute.floats(4, layout.weights())));
            defines.add("SKINNED");
        }
        if (variant.readsAlpha()) {
            defines.add("READS_ALPHA");
        }
        return gpu.device()
                .createPipeline(new PipelineDesc(
                        "host/mesh " + defines,
                        ShaderSources.load("host/mesh.vert", defines.toArray(String[]::new)),
                        ShaderSources.load("host/mesh.frag", defines.toArray(String[]::new)),
                        layout.floats() * Float.BYTES,
                        attributes,
                        PipelineDesc.Topology.TRIANGLES,
                        variant.cull(),
                        variant.blended() ? Depth.TEST : Depth.TEST_AND_WRITE,
                        PipelineDesc.Blend.OPAQUE));
    }
}
