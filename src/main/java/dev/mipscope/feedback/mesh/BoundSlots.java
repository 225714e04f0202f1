package dev.mipscope.feedback.mesh;

import dev.mipscope.api.MeshMaterial;
import dev.mipscope.feedback.DrawReads;
import dev.mipscope.feedback.LodChannels;
import dev.mipscope.feedback.MapFootprint;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.measure.DemandScale;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A host's material, with the streamer's texture in each slot. It writes the material's fields of the uniform block in
 * {@code host/mesh.glsl}.
 */
public final class BoundSlots {

    // These are the offsets of the material's fields in the block, in floats.
    private static final int U_WEIGHTS = 20;
    private static final int V_WEIGHTS = U_WEIGHTS + 4 * LodChannels.COUNT;
    private static final int SOURCES = V_WEIGHTS + 4 * LodChannels.COUNT;
    private static final int ALPHA_OFFSET = SOURCES + 4 * LodChannels.COUNT;
    private static final int ALPHA_CUTOFF = ALPHA_OFFSET + 2;
    private static final int OPACITY = ALPHA_OFFSET + 3;
    private static final int LAST_LEVEL = ALPHA_OFFSET + 4;
    static final int BLOCK_FLOATS = ALPHA_OFFSET + 8;

    /**
     * One slot with its texture. {@code requestedSampler} is the filtering that the host asked for, before the settings
     * apply.
     */
    public record Bound(MeshMaterial.Slot slot, ManagedTexture texture, SamplerDesc requestedSampler) {
        Descriptor sampler() {
            return texture.sampler(requestedSampler);
        }

        private MapFootprint footprint(Gpu gpu) {
            return new MapFootprint(
                    slot.uvSet(),
                    slot.transform(),
                    texture.width(),
                    texture.height(),
                    gpu.descriptors().samplers().get(sampler()));
        }
    }

    final MeshMaterial material;

    /** The alpha of the first slot's texture is the one that masks or blends. */
    final List<Bound> slots;

    private @Nullable LodChannels channels;

    public BoundSlots(MeshMaterial material, List<Bound> slots) {
        this.material = material;
        this.slots = slots;
    }

    /** Returns how many times a transform repeats a texture along one unit of UV, as a mean of both directions. */
    public static double tiling(MeshMaterial.UvTransform transform) {
        return Math.sqrt(Math.abs((double) transform.uu() * transform.vv() - (double) transform.uv() * transform.vu()));
    }

    boolean isBlended() {
        return material.opacity().isPresent();
    }

    boolean readsAlpha() {
        return isBlended() || (material.alphaCutoff() > 0 && hasAlphaMap());
    }

    /**
     * Returns whether the first slot has an alpha to read. A cube map or an array counts as opaque, since the face or
     * layer that a pixel reads is not known.
     */
    boolean hasAlphaMap() {
        return !slots.isEmpty() && slots.get(0).texture().isFlat();
    }

    DrawReads reads(Gpu gpu, DemandScale scale) {
        LodChannels present = channels(gpu);
        List<DrawReads.Read> reads = new ArrayList<>(slots.size());
        for (int i = 0; i < slots.size(); i++) {
            reads.add(present.read(i, slots.get(i).texture()));
        }
        return new DrawReads(scale, isBlended(), reads);
    }

    void write(Gpu gpu, float[] block) {
        Arrays.fill(block, U_WEIGHTS, BLOCK_FLOATS, 0);
        Arrays.fill(block, SOURCES, ALPHA_OFFSET, 1);
        List<Integer> leaders = channels(gpu).leaders();
        for (int channel = 0; channel < leaders.size(); channel++) {
            MapFootprint map = slots.get(leaders.get(channel)).footprint(gpu);
            int weight = 4 * channel + 2 * map.uvSet();
            block[U_WEIGHTS + weight] = map.uu();
            block[U_WEIGHTS + weight + 1] = map.uv();
            block[V_WEIGHTS + weight] = map.vu();
            block[V_WEIGHTS + weight + 1] = map.vv();
            map.writeSource(block, SOURCES + 4 * channel);
        }
        block[ALPHA_CUTOFF] = material.alphaCutoff();
        block[OPACITY] = isBlended() ? (float) Math.max(0, material.opacity().getAsDouble()) : -1;
        block[LAST_LEVEL] = -1;
        if (hasAlphaMap()) {
            block[ALPHA_OFFSET] = slots.get(0).slot().transform().uOffset();
            block[ALPHA_OFFSET + 1] = slots.get(0).slot().transform().vOffset();
            block[LAST_LEVEL] = slots.get(0).texture().residentMips() - 1;
        }
    }

    /**
     * Returns the slots' feedback channels. They are worked out again only if there are more slots than channels, since
     * only then do they depend on the textures' present sizes and samplers.
     */
    private LodChannels channels(Gpu gpu) {
        if (channels == null || slots.size() > LodChannels.COUNT) {
            channels = LodChannels.of(
                    slots.stream().map(slot -> slot.footprint(gpu)).toList(), channels);
        }
        return channels;
    }
}
