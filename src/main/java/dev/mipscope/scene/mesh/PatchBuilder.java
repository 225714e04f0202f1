package dev.mipscope.scene.mesh;

import dev.mipscope.api.Bounds;
import dev.mipscope.api.Patch;
import dev.mipscope.api.TextureUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import org.joml.Matrix3d;
import org.joml.Matrix4fc;

/**
 * Builds the patches that tell the streamer where an object's textures lie, one for each cluster. It caches texel
 * factors (world units per unit of UV), so that further instances of a mesh cost time per cluster, not per triangle.
 * For one thread at a time.
 */
public final class PatchBuilder {
    private static final double UNIFORM_SCALE_TOLERANCE = 1e-5;

    /**
     * The key of the texel factor cache. {@code stretch} is the world matrix without its translation, or the identity
     * if its scale is uniform, so that all such instances share an entry.
     */
    private record FactorsKey(Mesh mesh, int uvSet, Matrix3d stretch) {
        float[] factors() {
            return TexelFactors.of(mesh, uvSet, stretch);
        }
    }

    private record Mapping(int uvSet, double uvAreaScale) {}

    private final Map<FactorsKey, float[]> factorsCache = new HashMap<>();
    private final Set<FactorsKey> expected = new HashSet<>();

    /**
     * Returns one use for each texture slot. Slots with the same UV mapping share one patch list, because the streamer
     * shares work between uses by that list's identity.
     */
    public List<TextureUse> textureUses(Mesh mesh, Material material, Matrix4fc world) {
        Map<Mapping, List<Patch>> shared = new HashMap<>();
        List<TextureUse> uses = new ArrayList<>();
        for (TextureSlot slot : material.slots()) {
            List<Patch> patches = shared.computeIfAbsent(
                    new Mapping(slot.uvSet(), slot.uvAreaScale()), mapping -> patches(mesh, world, mapping));
            uses.add(new TextureUse(slot.texture(), material.name(), slot.name(), patches));
        }
        return uses;
    }

    /** Notes a placement of a mesh for {@link #measureExpected}. */
    public void expect(Mesh mesh, int uvSet, Matrix4fc world) {
        expected.add(keyOf(mesh, uvSet, world));
    }

    /**
     * Computes and caches, in parallel, the texel factors of the placements given to {@link #expect}. They are the slow
     * part of {@link #textureUses}.
     */
    public void measureExpected() {
        factorsCache.putAll(expected.parallelStream().collect(Collectors.toMap(key -> key, FactorsKey::factors)));
        expected.clear();
    }

    private static FactorsKey keyOf(Mesh mesh, int uvSet, Matrix4fc world) {
        return new FactorsKey(
                mesh, uvSet, uniformAreaScale(world).isPresent() ? new Matrix3d() : new Matrix3d().set(world));
    }

    /** Returns the factor by which a matrix scales areas, or empty if its scale is not uniform. */
    private static OptionalDouble uniformAreaScale(Matrix4fc world) {
        Matrix3d linear = new Matrix3d().set(world);
        Matrix3d metric = new Matrix3d(linear).transpose().mul(linear);
        return metric.equals(new Matrix3d().scaling(metric.m00), metric.m00 * UNIFORM_SCALE_TOLERANCE)
                ? OptionalDouble.of(metric.m00)
                : OptionalDouble.empty();
    }

    private List<Patch> patches(Mesh mesh, Matrix4fc world, Mapping mapping) {
        float[] factors = factorsCache.computeIfAbsent(keyOf(mesh, mapping.uvSet(), world), FactorsKey::factors);
        double scale =
                mapping.uvAreaScale() > 0 ? Math.sqrt(uniformAreaScale(world).orElse(1) / mapping.uvAreaScale()) : 0;
        List<Bounds> boxes = mesh.clusterBounds(world);
        Patch[] patches = new Patch[factors.length];
        for (int i = 0; i < patches.length; i++) {
            patches[i] = new Patch(boxes.get(i), (float) Math.min(factors[i] * scale, Float.MAX_VALUE));
        }
        return List.of(patches);
    }
}
