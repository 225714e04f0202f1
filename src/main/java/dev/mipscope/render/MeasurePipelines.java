package dev.mipscope.render;

import dev.mipscope.api.StreamedObject;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.feedback.DrawReads;
import dev.mipscope.feedback.LodChannels;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.resource.PipelineDesc.Blend;
import dev.mipscope.gpu.resource.PipelineDesc.Depth;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.render.draw.BoundMaterial;
import dev.mipscope.render.draw.Drawable;
import dev.mipscope.render.draw.LodConstants;
import dev.mipscope.render.draw.Pipelines;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.streaming.measure.CountedTexture;
import dev.mipscope.streaming.measure.DemandScale;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses each object's pipeline for the feedback pass. One shader serves all sets of maps, so there are few pipelines.
 */
final class MeasurePipelines implements AutoCloseable {
    /** What the feedback pass keeps for one drawable. */
    static final class Entry {
        final DrawReads reads;
        private final LodChannels channels;

        /** Whether the object is drawn in the feedback pass's blended layers, which follow layer 0. */
        final boolean peeled;

        /** The cached pipelines, in the order exact, exact mirrored, sampled, sampled mirrored. */
        private final @Nullable PipelineHandle[] pipelines = new PipelineHandle[4];

        private Entry(DrawReads reads, LodChannels channels, boolean peeled) {
            this.channels = channels;
            this.reads = reads;
            this.peeled = peeled;
        }
    }

    private final LodConstants lodConstants;
    private final Pipelines pipelines;
    private final Function<StreamedTexture, CountedTexture> textures;
    private final Function<StreamedObject, DemandScale> scales;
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
        int which = (sampled ? 2 : 0) + (drawable.transform.isMirrored() ? 1 : 0);
        PipelineHandle pipeline = entry.pipelines[which];
        if (pipeline == null) {
            List<String> defines = new ArrayList<>(List.of("MEASURING"));
            defines.addAll(pipelines.coverageDefines(drawable));
            if (entry.reads.blended()) {
                defines.add("PEELED");
            }
            if (sampled) {
                defines.add("SAMPLED");
            }
            Depth depth = drawable.layer.isSolid() ? Depth.TEST_AND_WRITE : Depth.TEST;
            pipeline = pipelines.mesh(drawable, "viewer/measure.frag", defines, depth, Blend.OPAQUE);
            entry.pipelines[which] = pipeline;
        }
        return pipeline;
    }

    @Override
    public void close() {
        pipelines.close();
    }

    private Entry describe(Drawable drawable) {
        Blend blend = drawable.blend();
        boolean blended = blend != Blend.OPAQUE;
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
                mayCover || (blended && !reads.isEmpty()));
    }
}
