package dev.mipscope.render.draw;

import dev.mipscope.api.TextureShape;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.mesh.TextureSlot;
import dev.mipscope.scene.model.SceneObject;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The optional features of the mesh shaders. Each name is a preprocessor define in the GLSL. */
enum ShaderFeature {
    LIT,
    VERTEX_COLOR,
    ALPHA_MASK,
    BASE_COLOR_MAP,
    /** The base colour map is a cube map. A sky reads it by direction, and any other surface reads one face by UV. */
    BASE_COLOR_CUBE,
    BASE_COLOR_ARRAY,
    METALLIC_ROUGHNESS_MAP,
    NORMAL_MAP,
    /** Some vertices have no tangent, so the shader derives one from screen-space derivatives. */
    DERIVED_TANGENTS,
    OCCLUSION_MAP,
    /** Occlusion is the red channel of the metallic-roughness map, which saves a texture read. */
    PACKED_OCCLUSION,
    EMISSIVE_MAP,
    LIGHTMAP,
    /** Alpha is the red channel of a map of its own, in place of the base colour map's alpha. */
    OPACITY_MAP,
    /** The vertices have three pairs of UV sets, not one. */
    MORE_UV_SETS,
    /** The mesh is a sky: its vertices are directions from the eye, drawn at the farthest depth and without fog. */
    AT_INFINITY,
    /** The mesh gets a depth bias towards the eye, so that it wins over the surface that it lies on. */
    DECAL,
    ADDITIVE,
    /** The alpha mask is sampled at one small mip, whatever its size on screen. Shadow maps use this. */
    SMALL_MASK,
    /**
     * The alpha mask is sampled at the nearest mip only. A software rasteriser spends most of a forest's frame on
     * masks.
     */
    ONE_MIP_MASK;

    static Set<ShaderFeature> of(SceneObject object, GpuMesh mesh, boolean software) {
        Material material = object.material();
        Set<ShaderFeature> features = EnumSet.noneOf(ShaderFeature.class);
        VERTEX_COLOR.addIf(mesh.hasColors() || object.deformedVertices() != null, features);
        ALPHA_MASK.addIf(material.alphaMode() == Material.AlphaMode.MASK, features);
        TextureSlot color = material.baseColor();
        BASE_COLOR_MAP.addIf(color != null, features);
        BASE_COLOR_CUBE.addIf(color != null && color.texture().shape() == TextureShape.CUBE, features);
        BASE_COLOR_ARRAY.addIf(color != null && color.texture().shape() == TextureShape.ARRAY, features);
        OPACITY_MAP.addIf(isFlat(material.opacity()), features);
        MORE_UV_SETS.addIf(mesh.hasMoreUvSets(), features);
        ONE_MIP_MASK.addIf(
                software
                        && features.contains(ALPHA_MASK)
                        && (features.contains(BASE_COLOR_MAP) || features.contains(OPACITY_MAP)),
                features);
        EMISSIVE_MAP.addIf(isFlat(material.emissive()), features);
        LIGHTMAP.addIf(isFlat(material.lightmap()), features);
        AT_INFINITY.addIf(material.kind() == Material.Kind.SKY, features);
        DECAL.addIf(material.kind() == Material.Kind.DECAL, features);
        ADDITIVE.addIf(material.kind() == Material.Kind.ADDITIVE, features);
        boolean triangles = mesh.topology() == Mesh.Topology.TRIANGLES;
        if (material.unlit() || material.lightmap() != null || !(triangles || mesh.hasNormals())) {
            return features;
        }
        features.add(LIT);
        METALLIC_ROUGHNESS_MAP.addIf(isFlat(material.metallicRoughness()), features);
        // A line or a point has no surface from which to derive a tangent frame.
        if (isFlat(material.normal()) && (triangles || mesh.hasTangents())) {
            features.add(NORMAL_MAP);
            DERIVED_TANGENTS.addIf(!mesh.hasTangents(), features);
        }
        TextureSlot occlusion = material.occlusion();
        if (occlusion != null && isFlat(occlusion)) {
            features.add(readsTheSame(occlusion, material.metallicRoughness()) ? PACKED_OCCLUSION : OCCLUSION_MAP);
        }
        return features;
    }

    /** Returns the subset of a surface's features that its alpha test needs. */
    static Set<ShaderFeature> ofSilhouette(Set<ShaderFeature> surface) {
        Set<ShaderFeature> features = EnumSet.of(MORE_UV_SETS);
        if (surface.contains(ALPHA_MASK)) {
            features.addAll(EnumSet.of(
                    ALPHA_MASK,
                    VERTEX_COLOR,
                    BASE_COLOR_MAP,
                    BASE_COLOR_CUBE,
                    BASE_COLOR_ARRAY,
                    OPACITY_MAP,
                    ONE_MIP_MASK));
        }
        features.retainAll(surface);
        return features;
    }

    /** Returns the subset of a surface's features that decides which pixels it covers, and how opaquely. */
    static Set<ShaderFeature> ofCoverage(Set<ShaderFeature> surface, boolean blended) {
        Set<ShaderFeature> features = EnumSet.of(AT_INFINITY, DECAL, BASE_COLOR_CUBE, BASE_COLOR_ARRAY);
        if (blended) {
            features.addAll(EnumSet.of(VERTEX_COLOR, BASE_COLOR_MAP, OPACITY_MAP, ADDITIVE));
        }
        features.retainAll(surface);
        features.addAll(ofSilhouette(surface));
        return features;
    }

    static Set<ShaderFeature> ofShadow(Set<ShaderFeature> silhouette) {
        Set<ShaderFeature> features = EnumSet.noneOf(ShaderFeature.class);
        features.addAll(silhouette);
        SMALL_MASK.addIf(silhouette.contains(BASE_COLOR_MAP) || silhouette.contains(OPACITY_MAP), features);
        return features;
    }

    private void addIf(boolean present, Set<ShaderFeature> features) {
        if (present) {
            features.add(this);
        }
    }

    /** Returns whether a slot has a 2D texture. Only the base colour is shaded from a cube map or an array. */
    private static boolean isFlat(@Nullable TextureSlot slot) {
        return slot != null && slot.texture().shape() == TextureShape.FLAT;
    }

    private static boolean readsTheSame(TextureSlot slot, @Nullable TextureSlot other) {
        return other != null
                && slot.texture().equals(other.texture())
                && slot.uvSet() == other.uvSet()
                && slot.sampler().equals(other.sampler())
                && slot.transform().equals(other.transform());
    }
}
