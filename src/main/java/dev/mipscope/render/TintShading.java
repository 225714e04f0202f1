package dev.mipscope.render;

import dev.mipscope.gpu.PipelineDesc;
import dev.mipscope.gpu.PipelineDesc.Blend;
import dev.mipscope.gpu.PipelineDesc.Cull;
import dev.mipscope.gpu.PipelineDesc.Depth;
import dev.mipscope.gpu.PipelineDesc.Topology;
import dev.mipscope.gpu.PipelineHandle;
import dev.mipscope.gpu.ShaderSources;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Collectors;

/** Chooses each object's pipeline for a view mode or a highlight. One shader serves all sets of maps and all modes. */
final class TintShading {
    private record Entry(List<Paint.Sampled> sampled, List<String> defines) {}

    private record Variant(List<String> defines, boolean highlight, Topology topology, Cull cull, Depth depth) {}

    private final Pipelines pipelines;
    private final Map<Variant, PipelineHandle> variants = new HashMap<>();
    private final Map<Drawable, Entry> entries = new WeakHashMap<>();

    TintShading(Pipelines pipelines) {
        this.pipelines = pipelines;
    }

    List<Paint.Sampled> sampled(Drawable drawable) {
        return entries.computeIfAbsent(drawable, this::describe).sampled;
    }

    PipelineHandle pipeline(Drawable drawable, boolean highlight) {
        return variants.computeIfAbsent(
                new Variant(
                        entries.computeIfAbsent(drawable, this::describe).defines,
                        highlight,
                        Shading.topology(drawable.mesh()),
                        Shading.cull(drawable.object),
                        drawable.layer.isSolid() && !highlight ? Depth.TEST_AND_WRITE : Depth.TEST),
                this::create);
    }

    private Entry describe(Drawable drawable) {
        Set<Feature> shaded = Feature.of(drawable.object, drawable.mesh(), pipelines.areForSoftware());
        boolean blended = Shading.blend(drawable.object.material()) != Blend.OPAQUE;
        Set<Feature> features = EnumSet.of(Feature.AT_INFINITY, Feature.DECAL);
        if (blended) {
            features.addAll(EnumSet.of(Feature.VERTEX_COLOR, Feature.BASE_COLOR_MAP, Feature.ADDITIVE));
        }
        features.retainAll(shaded);
        features.addAll(Feature.ofSilhouette(shaded));
        List<String> defines = features.stream().map(Feature::name).collect(Collectors.toCollection(ArrayList::new));
        if (blended) {
            defines.add("BLENDED");
        }
        if (shaded.contains(Feature.PACKED_OCCLUSION)) {
            shaded.add(Feature.OCCLUSION_MAP);
        }
        List<Paint.Sampled> sampled = drawable.material.sampledMaps(shaded).stream()
                .map(map -> new Paint.Sampled(Paint.SLOTS.get(map.number()), map.texture()))
                .toList();
        return new Entry(sampled, defines);
    }

    private PipelineHandle create(Variant variant) {
        List<String> names = new ArrayList<>(variant.defines());
        names.add("MEASURING");
        if (variant.highlight()) {
            names.add("HIGHLIGHT");
        }
        String[] defines = names.toArray(String[]::new);
        return pipelines.create(new PipelineDesc(
                "tint.frag " + names,
                ShaderSources.load("viewer/mesh.vert", defines),
                ShaderSources.load("viewer/tint.frag", defines),
                Pipelines.VERTEX_BYTES,
                Pipelines.VERTEX,
                variant.topology(),
                variant.cull(),
                variant.depth(),
                variant.highlight() ? Blend.ALPHA : Blend.OPAQUE));
    }
}
