package dev.mipscope.render.draw;

import dev.mipscope.gpu.resource.PipelineDesc.Blend;
import dev.mipscope.gpu.resource.PipelineDesc.Cull;
import dev.mipscope.gpu.resource.PipelineDesc.Depth;
import dev.mipscope.gpu.resource.PipelineDesc.Topology;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.model.SceneObject;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The pipelines that draw one object.
 *
 * @param depth the depth prepass pipeline; null for lines, points and layers that are not solid
 * @param shadow the shadow map pipeline; null whenever {@code depth} is
 * @param lit whether {@code color} reads the shadow maps
 * @param mirrored whether clockwise faces are the front
 */
public record ObjectPipelines(
        PipelineHandle color,
        @Nullable PipelineHandle depth,
        @Nullable PipelineHandle shadow,
        boolean lit,
        boolean mirrored) {

    static ObjectPipelines of(SceneObject object, GpuMesh mesh, Pipelines pipelines) {
        Material material = object.material();
        Set<ShaderFeature> features = ShaderFeature.of(object, mesh, pipelines.areForSoftware());
        boolean lit = features.contains(ShaderFeature.LIT);
        Topology topology = topology(mesh);
        Cull cull = cull(object);
        boolean solid = RenderLayer.of(material).isSolid();
        if (!solid || topology != Topology.TRIANGLES) {
            Depth depth = solid ? Depth.TEST_AND_WRITE : Depth.TEST;
            PipelineHandle color = pipelines.mesh(features, topology, cull, depth, blend(material));
            return new ObjectPipelines(color, null, null, lit, object.mirrored());
        }
        Set<ShaderFeature> silhouette = ShaderFeature.ofSilhouette(features);
        return new ObjectPipelines(
                pipelines.mesh(features, topology, cull, Depth.EQUAL, Blend.OPAQUE),
                pipelines.mesh(silhouette, topology, cull, Depth.TEST_AND_WRITE, Blend.NO_COLOR),
                // Both faces cast shadows, since a wall that is only seen from inside must still block the sun.
                pipelines.mesh(
                        ShaderFeature.ofShadow(silhouette), topology, Cull.NONE, Depth.TEST_AND_WRITE, Blend.NO_COLOR),
                lit,
                object.mirrored());
    }

    static Topology topology(GpuMesh mesh) {
        return switch (mesh.topology()) {
            case POINTS -> Topology.POINTS;
            case LINES -> Topology.LINES;
            case TRIANGLES -> Topology.TRIANGLES;
        };
    }

    static Blend blend(Material material) {
        if (material.kind() == Material.Kind.ADDITIVE) {
            return Blend.ADDITIVE;
        }
        return material.isSeeThrough() ? Blend.ALPHA : Blend.OPAQUE;
    }

    static Cull cull(SceneObject object) {
        if (object.material().doubleSided()) {
            return object.mirrored() ? Cull.NONE_MIRRORED : Cull.NONE;
        }
        return object.mirrored() ? Cull.BACK_MIRRORED : Cull.BACK;
    }
}
