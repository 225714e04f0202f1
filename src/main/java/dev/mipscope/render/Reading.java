package dev.mipscope.render;

import dev.mipscope.gpu.CommandList;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.SamplerDesc;
import java.util.Arrays;

/** Lays out the Reading block of {@code lod.glsl}. */
final class Reading {
    private static final int FLOATS_PER_MAP = 4;
    static final int PIXEL_SIZE = BoundMaterial.MAP_COUNT * FLOATS_PER_MAP;
    static final int FOLLOWS_LAYER = PIXEL_SIZE + 2;

    /** Only measuring sets those from {@link #PIXEL_SIZE} on. */
    final float[] values = new float[PIXEL_SIZE + 4];

    private final Gpu gpu;

    Reading(Gpu gpu) {
        this.gpu = gpu;
    }

    void bind(BoundMaterial material, CommandList list) {
        Arrays.fill(values, 0, PIXEL_SIZE, 1);
        for (int i = 0; i < material.maps().size(); i++) {
            BoundMaterial.BoundMap map = material.maps().get(i);
            SamplerDesc sampler = gpu.descriptors().samplers().get(map.binding().sampler(map.wish()));
            int at = map.number() * FLOATS_PER_MAP;
            values[at] = map.texture().width();
            values[at + 1] = map.texture().height();
            values[at + 2] = sampler.anisotropy();
            values[at + 3] = sampler.mipFilter() == SamplerDesc.Filter.POINT ? 0.5f : 0;
        }
        Constants.READING.bind(values, list);
    }
}
