package dev.mipscope.feedback.mesh;

import dev.mipscope.api.MeshMaterial;
import dev.mipscope.api.TextureSampler;
import dev.mipscope.base.Scalars;
import dev.mipscope.feedback.DrawReads;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.measure.DemandScale;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A host's material, with the streamer's own texture behind each slot. It writes its part of the block in host/mesh.glsl. */
public final class BoundSlots {
    /** How many levels of detail a feedback texel holds. */
    private static final int MAPS = 6;

    private static final int U_WEIGHTS = 20;
    private static final int V_WEIGHTS = U_WEIGHTS + 4 * MAPS;
    private static final int SOURCES = V_WEIGHTS + 4 * MAPS;
    private static final int ALPHA = SOURCES + 4 * MAPS;
    static final int BLOCK_FLOATS = ALPHA + 8;

    /** {@code wish} is the filtering that the host asked for, before the settings apply. */
    public record Bound(MeshMaterial.Slot slot, ManagedTexture texture, SamplerDesc wish) {
        /** Returns the texels along one unit of the mesh's UVs. */
        private double density() {
            return tiling(slot.transform()) * Math.sqrt((double) texture.width() * texture.height());
        }
    }

    final MeshMaterial material;

    /** The first slot keeps its place. The first of the other UV set follows, so that both sets have a level in a texel. */
    final List<Bound> slots;

    public BoundSlots(MeshMaterial material, List<Bound> given) {
        this.material = material;
        slots = new ArrayList<>(given);
        for (int i = 1; i < slots.size(); i++) {
            if (slots.get(i).slot().uvSet() != slots.get(0).slot().uvSet()) {
                slots.add(1, slots.remove(i));
                break;
            }
        }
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

    /** A cube map or an array counts as opaque, since the face or layer that a pixel reads is not known. */
    boolean hasAlphaMap() {
        return !slots.isEmpty() && slots.get(0).texture().isFlat();
    }

    DrawReads reads(DemandScale scale) {
        List<DrawReads.Read> reads = new ArrayList<>(slots.size());
        for (int i = 0; i < slots.size(); i++) {
            Bound bound = slots.get(i);
            // A texture beyond those that a texel holds reads as one on the same UVs does, but for its own density.
            int map = i < MAPS ? i : bound.slot().uvSet() == slots.get(0).slot().uvSet() ? 0 : 1;
            double levels = Scalars.fastLog2(bound.density() / slots.get(map).density());
            int offset = i < MAPS ? 0 : (short) Math.round(4 * Scalars.clamp(levels, -32, 32));
            reads.add(new DrawReads.Read(map, bound.texture(), offset));
        }
        return new DrawReads(scale, isBlended(), reads);
    }

    void write(Gpu gpu, float[] block) {
        Arrays.fill(block, U_WEIGHTS, BLOCK_FLOATS, 0);
        Arrays.fill(block, SOURCES, ALPHA, 1);
        for (int map = 0; map < Math.min(MAPS, slots.size()); map++) {
            Bound bound = slots.get(map);
            MeshMaterial.UvTransform transform = bound.slot().transform();
            int weight = 4 * map + 2 * bound.slot().uvSet();
            block[U_WEIGHTS + weight] = transform.uu();
            block[U_WEIGHTS + weight + 1] = transform.uv();
            block[V_WEIGHTS + weight] = transform.vu();
            block[V_WEIGHTS + weight + 1] = transform.vv();
            SamplerDesc sampler =
                    gpu.descriptors().samplers().get(bound.texture().sampler(bound.wish()));
            block[SOURCES + 4 * map] = bound.texture().width();
            block[SOURCES + 4 * map + 1] = bound.texture().height();
            block[SOURCES + 4 * map + 2] = sampler.anisotropy();
            block[SOURCES + 4 * map + 3] = sampler.mipFilter() == TextureSampler.Filter.POINT ? 0.5f : 0;
        }
        block[ALPHA + 2] = material.alphaCutoff();
        block[ALPHA + 3] = isBlended() ? (float) Math.max(0, material.opacity().getAsDouble()) : -1;
        block[ALPHA + 4] = -1;
        if (hasAlphaMap()) {
            block[ALPHA] = slots.get(0).slot().transform().uOffset();
            block[ALPHA + 1] = slots.get(0).slot().transform().vOffset();
            block[ALPHA + 4] = slots.get(0).texture().residentMips() - 1;
        }
    }
}
