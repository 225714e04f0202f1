package dev.mipscope.render.draw;

import dev.mipscope.feedback.LodChannels;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.resource.SamplerDesc;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Lays out the uniform block of {@code lod.glsl}, from which the feedback pass and the view modes compute the level of
 * detail of a material's maps.
 */
public final class LodConstants {
    private static final int FLOATS_PER_CHANNEL = 16;
    private static final int SOURCE = 8;
    private static final int UV_PAIR = 12;
    private static final int PIXEL_SIZE = LodChannels.COUNT * FLOATS_PER_CHANNEL;
    private static final int FOLLOWS_LAYER = PIXEL_SIZE + 2;

    private final float[] values = new float[PIXEL_SIZE + 4];

    private Function<BoundMaterial.BoundMap, SamplerDesc> samplers;

    public LodConstants(Gpu gpu) {
        samplers = map -> gpu.descriptors().samplers().get(map.binding().sampler(map.requestedSampler()));
    }

    /** Computes the levels of detail as if the maps had other samplers than they have. */
    public void assumeSamplers(Function<BoundMaterial.BoundMap, SamplerDesc> assumed) {
        samplers = assumed;
    }

    /** Sets the size of one pixel of the picture in fragments of the feedback target. Only measuring reads it. */
    public void setPixelSize(float width, float height) {
        values[PIXEL_SIZE] = width;
        values[PIXEL_SIZE + 1] = height;
    }

    /** Sets whether the feedback layer being drawn lies under another blended one. */
    public void setFollowsBlendedLayer(boolean follows) {
        values[FOLLOWS_LAYER] = follows ? 1 : 0;
    }

    public LodChannels channels(BoundMaterial material) {
        return material.channels(samplers);
    }

    /** Binds the block with the map that leads each of the material's {@link LodChannels}. */
    public void bind(BoundMaterial material, CommandList list) {
        bind(material, channels(material).leaders(), list);
    }

    /** Binds the block with one channel for each index in {@code maps}, which are indices of the material's maps. */
    public void bind(BoundMaterial material, List<Integer> maps, CommandList list) {
        Arrays.fill(values, 0, PIXEL_SIZE, 0);
        for (int channel = 0; channel < maps.size(); channel++) {
            BoundMaterial.BoundMap map = material.maps().get(maps.get(channel));
            int at = channel * FLOATS_PER_CHANNEL;
            values[at + UV_PAIR] = BoundMaterial.putUvWeights(map.slot(), values, at);
            map.footprint(samplers.apply(map)).writeSource(values, at + SOURCE);
        }
        UniformBlock.LOD.bind(values, list);
    }
}
