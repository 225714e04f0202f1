package dev.mipscope.render;

import dev.mipscope.api.StreamedObject;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.feedback.DrawReads;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.resource.PipelineDesc.Blend;
import dev.mipscope.gpu.resource.PipelineDesc.Cull;
import dev.mipscope.gpu.resource.PipelineDesc.Depth;
import dev.mipscope.gpu.resource.PipelineDesc.Topology;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.render.draw.BoundMaterial;
import dev.mipscope.render.draw.Drawable;
import dev.mipscope.feedback.LodChannels;
import dev.mipscope.render.draw.LodConstants;
import dev.mipscope.render.draw.ObjectPipelines;
import dev.mipscope.render.draw.Pipelines;
import dev.mipscope.render.draw.ShaderFeature;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.streaming.measure.CountedTexture;
import dev.mipscope.streaming.measure.DemandScale;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses each object's pipeline for the feedback pass. One shader serves all sets of maps, so there are few pipelines.
 */
final class MeasurePipelines implements AutoCloseable {
    static final class Entry {
        final DrawReads reads;
        private final LodChannels channels;

        /** Whether the object is drawn in the layers after the first. */
        final boolean peeled;

        private final Set<ShaderFeature> features;

        /** The cached pipelines, in the order exact, exact mirrored, sampled, sampled mirrored. */
        private final @Nullable PipelineHandle[] pipelines = new PipelineHandle[4];

        private Entry(DrawReads reads, LodChannels channels, boolean peeled, Set<ShaderFeature> features) {
            this.channels = channels;
            this.reads = reads;
            this.peeled = peeled;
            this.features = features;
        }
    }

    private record Variant(
            Set<ShaderFeature> features, boolean blended, boolean sampled, Topology topology, Cull cull, Depth depth) {}

    private final LodConstants lodConstants;
    private final Pipelines pipelines;
    private final Function<StreamedTexture, CountedTexture> textures;
    private final Function<StreamedObject, DemandScale> scales;
    private final Map<Variant, PipelineHandle> variants = new HashMap<>();
    private final Map<Drawable, Entry> entries = new WeakHashMap<>();
    private final Function<Drawable, Entry> describe = this::describe;

    MeasurePipelines(
            Gpu gpu,
            LodConstants lodConstants,
            Function<StreamedTexture, CountedTexture> textures,
            Function<StreamedObject, DemandScale> scales) {
        this.lodConstants = lodConstants;
        this.textures = textures;
        this.scales = scales;
        pipelines = new Pipelines(gpu);
    }

    Entry of(Drawable drawable) {
        return entries.computeIfAbsent(drawable, describe);
    }

    /** Returns what a drawable reads, which for a material of many maps depends on their present sizes and samplers. */
    DrawReads presentReads(Drawable drawable) {
        if (!of(drawable).channels.equals(lodConstants.channels(drawable.material))) {
            entries.remove(drawable);
        }
        return of(drawable).reads;
    }

    PipelineHandle pipeline(Drawable drawable, Entry entry, boolean sampled) {
        int which = (sampled ? 2 : 0) + (drawable.placement.isMirrored() ? 1 : 0);
        PipelineHandle pipeline = entry.pipelines[which];
        if (pipeline == null) {
            pipeline = variants.computeIfAbsent(
                    new Variant(
                            entry.features,
                            entry.reads.blended(),
                            sampled,
                            ObjectPipelines.topology(drawable.mesh()),
                            ObjectPipelines.cull(drawable.object),
                            drawable.layer.isSolid() ? Depth.TEST_AND_WRITE : Depth.TEST),
                    this::create);
            entry.pipelines[which] = pipeline;
        }
        return pipeline;
    }

    @Override
    public void close() {
        pipelines.close();
    }

    private Entry describe(Drawable drawable) {
        Set<ShaderFeature> shaded = ShaderFeature.of(drawable.object, drawable.mesh(), pipelines.areForSoftware());
        Blend blend = ObjectPipelines.blend(drawable.object.material());
        boolean blended = blend != Blend.OPAQUE;
        Set<ShaderFeature> features = ShaderFeature.ofCoverage(shaded, blended);
        List<BoundMaterial.BoundMap> maps = drawable.material.maps();
        LodChannels channels = lodConstants.channels(drawable.material);
        List<DrawReads.Read> reads = IntStream.range(0, maps.size())
                .mapToObj(map -> channels.read(map, textures.apply(maps.get(map).texture())))
                .toList();
        StreamedObject object = drawable.object.handle();
        Material material = drawable.object.material();
        boolean mayCover = blend == Blend.ALPHA && material.baseColorFactor().w() >= 1 && material.transmission() == 0;
        return new Entry(
                new DrawReads(object == null ? DemandScale.NONE : scales.apply(object), blended, reads),
                channels,
                mayCover || (blended && !reads.isEmpty()),
                features);
    }

    private PipelineHandle create(Variant variant) {
        List<String> names = new ArrayList<>(List.of("MEASURING"));
        variant.features().forEach(feature -> names.add(feature.name()));
        if (variant.blended()) {
            names.add("PEELED");
        }
        if (variant.sampled()) {
            names.add("SAMPLED");
        }
        return pipelines.createMesh(
                "viewer/measure.frag", names, variant.topology(), variant.cull(), variant.depth(), Blend.OPAQUE);
    }
}
