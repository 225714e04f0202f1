package dev.mipscope.render;

import dev.mipscope.gpu.PipelineDesc.Blend;
import dev.mipscope.gpu.PipelineDesc.Cull;
import dev.mipscope.gpu.PipelineDesc.Depth;
import dev.mipscope.gpu.PipelineDesc.Topology;
import dev.mipscope.gpu.PipelineHandle;
import dev.mipscope.scene.Material;
import dev.mipscope.scene.SceneObject;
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
record Shading(
        PipelineHandle color,
        @Nullable PipelineHandle depth,
        @Nullable PipelineHandle shadow,
        boolean lit,
        boolean mirrored) {

    static Shading of(SceneObject object, GpuMesh mesh, Pipelines pipelines) {
        Material material = object.material();
        Set<Feature> features = Feature.of(object, mesh, pipelines.areForSoftware());
        boolean lit = features.contains(Feature.LIT);
        Topology topology = topology(mesh);
        Cull cull = cull(object);
        boolean solid = Layer.of(material).isSolid();
        if (!solid || topology != Topology.TRIANGLES) {
            Depth depth = solid ? Depth.TEST_AND_WRITE : Depth.TEST;
            PipelineHandle color = pipelines.mesh(features, topology, cull, depth, blend(material));
            return new Shading(color, null, null, lit, object.mirrored());
        }
        Set<Feature> silhouette = Feature.ofSilhouette(features);
        return new Shading(
                pipelines.mesh(features, topology, cull, Depth.EQUAL, Blend.OPAQUE),
                pipelines.mesh(silhouette, topology, cull, Depth.TEST_AND_WRITE, Blend.NO_COLOR),
                // Both faces cast shadows, since a wall that is only seen from inside must still block the sun.
                pipelines.mesh(Feature.ofShadow(silhouette), topology, Cull.NONE, Depth.TEST_AND_WRITE, Blend.NO_COLOR),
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
        return material.alphaMode() == Material.AlphaMode.BLEND ? Blend.ALPHA : Blend.OPAQUE;
    }

    static Cull cull(SceneObject object) {
        if (object.material().doubleSided()) {
            return object.mirrored() ? Cull.NONE_MIRRORED : Cull.NONE;
        }
        return object.mirrored() ? Cull.BACK_MIRRORED : Cull.BACK;
    }
}
