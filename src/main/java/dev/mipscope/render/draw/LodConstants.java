package dev.mipscope.render.draw;

import dev.mipscope.feedback.LodChannels;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.resource.SamplerDesc;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Lays out the block of {@code lod.glsl}. */
public final class LodConstants {
    private static final int FLOATS_PER_CHANNEL = 16;
    private static final int SOURCE = 8;
    private static final int UV_PAIR = 12;
    public static final int PIXEL_SIZE = LodChannels.COUNT * FLOATS_PER_CHANNEL;
    public static final int FOLLOWS_LAYER = PIXEL_SIZE + 2;

    /** Only measuring sets those from {@link #PIXEL_SIZE} on. */
    public final float[] values = new float[PIXEL_SIZE + 4];

    private Function<BoundMaterial.BoundMap, SamplerDesc> samplers;

    public LodConstants(Gpu gpu) {
        samplers = map -> gpu.descriptors().samplers().get(map.binding().sampler(map.wish()));
    }

    /** Makes the levels of detail those of other samplers than the maps have. */
    public void assumeSamplers(Function<BoundMaterial.BoundMap, SamplerDesc> assumed) {
        samplers = assumed;
    }

    public LodChannels channels(BoundMaterial material) {
        return material.channels(samplers);
    }

    /** Binds the material's channels. */
    public void bind(BoundMaterial material, CommandList list) {
        bind(material, channels(material).leaders(), list);
    }

    /** Binds a channel for each of some of the material's maps. */
    public void bind(BoundMaterial material, List<Integer> maps, CommandList list) {
        Arrays.fill(values, 0, PIXEL_SIZE, 0);
        for (int channel = 0; channel < maps.size(); channel++) {
            BoundMaterial.BoundMap map = material.maps().get(maps.get(channel));
            int at = channel * FLOATS_PER_CHANNEL;
            values[at + UV_PAIR] = BoundMaterial.putUvWeights(map.slot(), values, at);
            map.footprint(samplers.apply(map)).writeSource(values, at + SOURCE);
        }
        UniformBlock.READING.bind(values, list);
    }
}
