package dev.mipscope.scene.mesh;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3fc;
import org.joml.Vector4fc;
import org.jspecify.annotations.Nullable;

/**
 * glTF's metallic-roughness material. Colours are linear, and each factor multiplies its texture.
 *
 * @param emissiveFactor includes any emissive strength, so it may exceed 1
 * @param alphaCutoff alpha below this is discarded, when the mode is {@link AlphaMode#MASK}
 * @param transmission the share of light that passes through the surface, as through glass. Alpha says where the
 *     surface is, so the two are independent
 * @param unlit whether the base colour is shown as it is; such a material is shaded with no other texture, except an
 *     opacity map
 * @param metallicRoughness has roughness in green and metalness in blue
 * @param occlusion has ambient occlusion in red
 * @param lightmap baked light in sRGB, which takes the place of the sun and the sky
 * @param lightmapIntensity multiplies the lightmap
 * @param otherMaps any further maps. Except for {@link #opacity}, they are streamed and measured but not shaded
 */
public record Material(
        String name,
        Vector4fc baseColorFactor,
        float metallicFactor,
        float roughnessFactor,
        float normalScale,
        float occlusionStrength,
        Vector3fc emissiveFactor,
        AlphaMode alphaMode,
        float alphaCutoff,
        float transmission,
        boolean doubleSided,
        boolean unlit,
        @Nullable TextureSlot baseColor,
        @Nullable TextureSlot metallicRoughness,
        @Nullable TextureSlot normal,
        @Nullable TextureSlot occlusion,
        @Nullable TextureSlot emissive,
        @Nullable TextureSlot lightmap,
        float lightmapIntensity,
        Kind kind,
        List<TextureSlot> otherMaps) {
    public static final String OPACITY_SLOT = "opacity";

    /** How a material is drawn. */
    public enum Kind {
        /** An ordinary surface. */
        SURFACE,
        /** Drawn over the surface that it lies on, casting no shadow. Its alpha mode is BLEND. */
        DECAL,
        /** Drawn behind everything, with the world's origin moved to the eye. It is unlit. */
        SKY,
        /** Multiplied by its alpha and added to what is behind it. It is unlit, and its alpha mode is BLEND. */
        ADDITIVE
    }

    /** What the base colour's alpha does. */
    public enum AlphaMode {
        OPAQUE,
        MASK,
        BLEND
    }

    /** Returns whether what lies behind the surface shows through it, and not only through the holes of a mask. */
    public boolean isSeeThrough() {
        return alphaMode == AlphaMode.BLEND || transmission > 0;
    }

    /** Returns the slots that hold a texture. */
    public List<TextureSlot> slots() {
        List<TextureSlot> slots = new ArrayList<>();
        for (TextureSlot slot :
                new TextureSlot[] {baseColor, metallicRoughness, normal, occlusion, emissive, lightmap}) {
            if (slot != null) {
                slots.add(slot);
            }
        }
        slots.addAll(otherMaps);
        return slots;
    }

    /** Returns the map whose red channel takes the place of the base colour map's alpha, if there is one. */
    public @Nullable TextureSlot opacity() {
        return otherMaps.stream()
                .filter(slot -> slot.name().equals(OPACITY_SLOT))
                .findFirst()
                .orElse(null);
    }

    /** Returns the map that gives the material its alpha, if there is one. */
    public @Nullable TextureSlot alphaMap() {
        TextureSlot opacity = opacity();
        return opacity == null ? baseColor : opacity;
    }

    /** Returns an alpha-blended copy with another kind and lighting. */
    public Material blended(Kind newKind, boolean isUnlit) {
        return new Material(
                name,
                baseColorFactor,
                metallicFactor,
                roughnessFactor,
                normalScale,
                occlusionStrength,
                emissiveFactor,
                AlphaMode.BLEND,
                alphaCutoff,
                transmission,
                doubleSided,
                isUnlit,
                baseColor,
                metallicRoughness,
                normal,
                occlusion,
                emissive,
                lightmap,
                lightmapIntensity,
                newKind,
                otherMaps);
    }
}
