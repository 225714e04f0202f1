package dev.mipscope.gdx;

import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.g3d.Attribute;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.attributes.BlendingAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.ColorAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.DepthTestAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.FloatAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.IntAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.TextureAttribute;
import dev.mipscope.api.MeshMaterial;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;

/** Infers from a material's attributes what the shaders of libGDX and gdx-gltf do with its textures. */
final class StockMaterials {
    /**
     * The kind of texture for each attribute's alias. A texture of any other attribute keeps four unrelated channels. A
     * diffuse one always keeps its alpha, since games commonly make a material blended after it has loaded.
     */
    private static final Map<String, TextureKind> KINDS = Map.of(
            TextureAttribute.DiffuseAlias,
            TextureKind.PACKED_COLOR,
            TextureAttribute.NormalAlias,
            TextureKind.NORMAL_XYZ,
            TextureAttribute.SpecularAlias,
            TextureKind.COLOR,
            TextureAttribute.EmissiveAlias,
            TextureKind.COLOR,
            TextureAttribute.AmbientAlias,
            TextureKind.COLOR,
            TextureAttribute.ReflectionAlias,
            TextureKind.COLOR,
            TextureAttribute.BumpAlias,
            TextureKind.DATA,
            "MetallicRoughnessSampler",
            TextureKind.DATA,
            "OcclusionSampler",
            TextureKind.DATA);

    /** The opacity given to a surface that may show what lies behind it. Any value below 1 would do. */
    private static final float SEE_THROUGH = 0.5f;

    /** gdx-gltf draws glass with this attribute, and without blending. */
    private static final String TRANSMISSION_ALIAS = "TransmissionFactor";

    private StockMaterials() {}

    /** Tells each streaming texture how the material reads it. Returns those textures. */
    static List<StreamingTexture> requestTextures(Material material) {
        List<StreamingTexture> textures = new ArrayList<>();
        for (Attribute attribute : material) {
            if (attribute instanceof TextureAttribute slot
                    && slot.textureDescription.texture instanceof StreamingTexture texture) {
                texture.requestAs(
                        KINDS.getOrDefault(Attribute.getAttributeAlias(slot.type), TextureKind.PACKED_DATA),
                        slot.textureDescription);
                textures.add(texture);
            }
        }
        return textures;
    }

    static boolean hasDisposedTexture(Material material) {
        for (Attribute attribute : material) {
            if (attribute instanceof TextureAttribute slot
                    && slot.textureDescription.texture instanceof StreamingTexture texture
                    && texture.isDisposed()) {
                return true;
            }
        }
        return false;
    }

    /** Returns a kind that serves two different uses. */
    static TextureKind kindForBoth(TextureKind first, TextureKind second) {
        if (EnumSet.of(TextureKind.COLOR, TextureKind.DATA).containsAll(List.of(first, second))) {
            return TextureKind.DATA;
        }
        return EnumSet.of(TextureKind.COLOR, TextureKind.PACKED_COLOR).containsAll(List.of(first, second))
                ? TextureKind.PACKED_COLOR
                : TextureKind.PACKED_DATA;
    }

    /** Describes a material with those of its textures that have been loaded. */
    static MeshMaterial describe(Material material) {
        List<MeshMaterial.Slot> slots = new ArrayList<>();
        boolean hasDiffuse = false;
        for (Attribute attribute : material) {
            if (attribute instanceof TextureAttribute slot
                    && slot.textureDescription.texture instanceof StreamingTexture texture) {
                StreamedTexture streamed = texture.streamed();
                if (streamed != null) {
                    boolean isDiffuse = slot.type == TextureAttribute.Diffuse;
                    hasDiffuse |= isDiffuse;
                    // The first slot's alpha is the one that masks.
                    slots.add(isDiffuse ? 0 : slots.size(), slotOf(slot, streamed));
                }
            }
        }
        MeshMaterial described = new MeshMaterial(String.valueOf(material.id), slots);
        if (material.get(IntAttribute.CullFace) instanceof IntAttribute cull && cull.value != GL20.GL_BACK) {
            described = described.twoSided();
        }
        if (hidesNothing(material)) {
            return described.blended(SEE_THROUGH);
        }
        if (!(material.get(BlendingAttribute.Type) instanceof BlendingAttribute blend)) {
            return described;
        }
        // Without its diffuse texture, nothing tells where a blended surface hides others.
        if (!hasDiffuse || blend.destFunction != GL20.GL_ONE_MINUS_SRC_ALPHA) {
            return described.blended(SEE_THROUGH);
        }
        if (material.get(FloatAttribute.AlphaTest) instanceof FloatAttribute test) {
            return blend.opacity < 1
                    ? described.masked(test.value).blended(blend.opacity)
                    : described.masked(test.value);
        }
        return described.blended(blend.opacity);
    }

    /** Returns whether what lies behind a material shows through it, whatever the alpha of its texture. */
    private static boolean hidesNothing(Material material) {
        if (material.get(DepthTestAttribute.Type) instanceof DepthTestAttribute depth
                && (!depth.depthMask || depth.depthFunc == 0)) {
            return true;
        }
        // An outline is a shell round its model, of which only the far side is drawn.
        if (material.get(IntAttribute.CullFace) instanceof IntAttribute cull && cull.value == GL20.GL_FRONT) {
            return true;
        }
        if (material.has(BlendingAttribute.Type)
                && material.get(ColorAttribute.Diffuse) instanceof ColorAttribute tint
                && tint.color.a < 1) {
            return true;
        }
        for (Attribute attribute : material) {
            if (attribute instanceof FloatAttribute number
                    && number.value > 0
                    && TRANSMISSION_ALIAS.equals(Attribute.getAttributeAlias(number.type))) {
                return true;
            }
        }
        return false;
    }

    private static MeshMaterial.Slot slotOf(TextureAttribute slot, StreamedTexture texture) {
        return new MeshMaterial.Slot(
                Attribute.getAttributeAlias(slot.type).replaceFirst("(Texture|Sampler)$", ""),
                texture,
                slot.uvIndex == 1 ? 1 : 0,
                new MeshMaterial.UvTransform(slot.scaleU, 0, slot.offsetU, 0, slot.scaleV, slot.offsetV));
    }

    /**
     * Returns a number that changes with anything that {@link #describe} reads. libGDX gives no notice of a change, and the
     * material's own hash also follows colours and the names of the textures' storage.
     */
    static long fingerprint(Material material) {
        long fingerprint = mix(material.getMask(), Boolean.hashCode(hidesNothing(material)));
        for (Attribute attribute : material) {
            if (attribute instanceof TextureAttribute slot) {
                Object texture = slot.textureDescription.texture;
                fingerprint = mix(fingerprint, System.identityHashCode(texture));
                fingerprint = mix(
                        fingerprint,
                        texture instanceof StreamingTexture streaming
                                ? System.identityHashCode(streaming.streamed())
                                : 0);
                // An offset that scrolls changes in every frame, and changes no mip.
                fingerprint = mix(
                        mix(mix(fingerprint, Float.hashCode(slot.scaleU)), Float.hashCode(slot.scaleV)), slot.uvIndex);
            } else if (attribute instanceof BlendingAttribute
                    || attribute.type == FloatAttribute.AlphaTest
                    || attribute.type == IntAttribute.CullFace) {
                fingerprint = mix(fingerprint, attribute.hashCode());
            }
        }
        return fingerprint;
    }

    private static long mix(long fingerprint, int value) {
        return fingerprint * 0x9E3779B97F4A7C15L + value;
    }
}
