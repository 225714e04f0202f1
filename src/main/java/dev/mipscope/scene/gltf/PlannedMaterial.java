package dev.mipscope.scene.gltf;

import de.javagl.jgltf.impl.v2.MaterialNormalTextureInfo;
import de.javagl.jgltf.impl.v2.MaterialOcclusionTextureInfo;
import de.javagl.jgltf.impl.v2.MaterialPbrMetallicRoughness;
import de.javagl.jgltf.impl.v2.TextureInfo;
import dev.mipscope.api.TextureKind;
import dev.mipscope.base.Scalars;
import dev.mipscope.scene.gltf.data.GltfDocument;
import dev.mipscope.scene.gltf.data.GltfException;
import dev.mipscope.scene.gltf.data.Json;
import dev.mipscope.scene.gltf.data.SchemaFields;
import dev.mipscope.scene.gltf.data.SpecularGlossiness;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.mesh.Material.AlphaMode;
import dev.mipscope.scene.mesh.Material.Kind;
import dev.mipscope.scene.mesh.TextureSlot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.joml.Vector3f;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;

/** A material that has been read and checked, and waits for its textures to be loaded. */
final class PlannedMaterial {
    private record StrengthExtension(@Nullable Float emissiveStrength) {}

    private record TransmissionExtension(@Nullable Float transmissionFactor) {}

    /** The slots that have a component of their own in {@link Material}. Any other goes in its {@code otherMaps}. */
    private static final Set<String> NAMED_SLOTS =
            Set.of("baseColor", "metallicRoughness", "normal", "occlusion", "emissive", "lightmap");

    private final String name;
    private final Vector4f baseColor;
    private final Vector3f emissive;
    private final float metallic;
    private final float roughness;
    private final float normalScale;
    private final float occlusionStrength;
    private final AlphaMode alphaMode;
    private final float alphaCutoff;
    private final float transmission;
    private final boolean doubleSided;
    private final boolean unlit;
    private final MaterialExtras extras;
    private final Map<String, SlotReader.PlannedSlot> slots = new LinkedHashMap<>();

    /** Reads the material at {@code index}, or glTF's default one for null. */
    PlannedMaterial(GltfDocument document, SlotReader reader, @Nullable Integer index) {
        var source = index == null
                ? new de.javagl.jgltf.impl.v2.Material()
                : SchemaFields.element(document.gltf.getMaterials(), index, "material");
        String owner = "material " + index + "'s ";
        MaterialPbrMetallicRoughness pbr = SpecularGlossiness.read(source, owner)
                .orElse(Objects.requireNonNullElseGet(
                        source.getPbrMetallicRoughness(), MaterialPbrMetallicRoughness::new));
        MaterialNormalTextureInfo normal = source.getNormalTexture();
        MaterialOcclusionTextureInfo occlusion = source.getOcclusionTexture();
        Float strength = Json.extension(source, "KHR_materials_emissive_strength", StrengthExtension.class)
                .map(StrengthExtension::emissiveStrength)
                .orElse(null);

        name = SchemaFields.name(source, index == null ? "default" : "material" + index);
        baseColor = new Vector4f(SchemaFields.numbers(pbr.getBaseColorFactor(), owner + "baseColorFactor", 1, 1, 1, 1));
        emissive = new Vector3f(SchemaFields.numbers(source.getEmissiveFactor(), owner + "emissiveFactor", 0, 0, 0))
                .mul(SchemaFields.number(strength, 1, owner + "emissiveStrength"));
        metallic = SchemaFields.number(pbr.getMetallicFactor(), 1, owner + "metallicFactor");
        roughness = SchemaFields.number(pbr.getRoughnessFactor(), 1, owner + "roughnessFactor");
        normalScale = SchemaFields.number(normal == null ? null : normal.getScale(), 1, owner + "normal scale");
        occlusionStrength =
                SchemaFields.number(occlusion == null ? null : occlusion.getStrength(), 1, owner + "strength");
        extras = MaterialExtras.read(document, index);
        AlphaMode stated = alphaMode(source.getAlphaMode(), owner);
        alphaMode = extras.kind() == Kind.DECAL || extras.kind() == Kind.ADDITIVE ? AlphaMode.BLEND : stated;
        alphaCutoff = SchemaFields.number(source.getAlphaCutoff(), 0.5f, owner + "alphaCutoff");
        doubleSided = Boolean.TRUE.equals(source.isDoubleSided());
        // A lightmapped material may call itself unlit for the sake of viewers that know no lightmaps.
        unlit = extras.kind() == Kind.SKY
                || extras.kind() == Kind.ADDITIVE
                || (extras.lightmap() == null && SchemaFields.extension(source, "KHR_materials_unlit") != null);
        // Metal lets no light through. With a map, some parts may not be metal.
        boolean isAllMetal = metallic >= 1 && pbr.getMetallicRoughnessTexture() == null;
        transmission = unlit || isAllMetal ? 0 : transmission(source, owner);

        planTextures(document, reader, source, pbr);
    }

    private void planTextures(
            GltfDocument document,
            SlotReader reader,
            de.javagl.jgltf.impl.v2.Material source,
            MaterialPbrMetallicRoughness pbr) {
        List<ExtensionMaps.ExtensionMap> others = ExtensionMaps.of(source, NAMED_SLOTS);
        boolean hasOpacityMap = others.stream().anyMatch(map -> map.slot().equals(Material.OPACITY_SLOT));
        plan(reader, "baseColor", pbr.getBaseColorTexture(), hasOpacityMap ? TextureKind.COLOR : baseColorKind());
        if (!unlit) {
            plan(reader, "metallicRoughness", pbr.getMetallicRoughnessTexture(), TextureKind.DATA);
            plan(reader, "normal", source.getNormalTexture(), TextureKind.NORMAL);
            plan(reader, "occlusion", source.getOcclusionTexture(), TextureKind.SCALAR);
            plan(reader, "emissive", source.getEmissiveTexture(), TextureKind.COLOR);
            plan(reader, "lightmap", extras.lightmap(), TextureKind.COLOR);
        }
        for (ExtensionMaps.ExtensionMap map : others) {
            if (map.slot().equals(Material.OPACITY_SLOT)) {
                plan(reader, map.slot(), map.info(), TextureKind.OPACITY);
            } else {
                planUnshaded(document, reader, map);
            }
        }
        slots.forEach((slot, planned) -> {
            if (isSky() || slot.equals("lightmap")) {
                planned.entry().suggestGroup(isSky() ? "Skybox" : "Lightmap");
            }
        });
    }

    UvSets uvSets() {
        return UvSets.keeping(usedSets());
    }

    boolean isSky() {
        return extras.kind() == Kind.SKY;
    }

    /** Returns which of the mesh's UV sets the material's textures read. */
    List<Integer> meshUvSets() {
        return usedSets().stream().map(uvSets()::meshSetOf).toList();
    }

    private Set<Integer> usedSets() {
        return slots.values().stream().map(SlotReader.PlannedSlot::uvSet).collect(Collectors.toSet());
    }

    void markSkinned() {
        slots.values().forEach(slot -> slot.entry().markSkinned());
    }

    /** Builds the material. The texture plan must have been bound to its textures. */
    Material resolve() {
        return new Material(
                name,
                baseColor,
                metallic,
                roughness,
                normalScale,
                occlusionStrength,
                emissive,
                alphaMode,
                alphaCutoff,
                transmission,
                doubleSided,
                unlit,
                slot("baseColor"),
                slot("metallicRoughness"),
                slot("normal"),
                slot("occlusion"),
                slot("emissive"),
                slot("lightmap"),
                extras.lightmapIntensity(),
                extras.kind(),
                slots.values().stream()
                        .filter(slot -> !NAMED_SLOTS.contains(slot.name()))
                        .map(slot -> slot.resolve(uvSets()))
                        .toList());
    }

    private void plan(SlotReader reader, String slot, @Nullable TextureInfo info, TextureKind kind) {
        // The shader tests the texel's alpha times the factor's, so the texel's cutoff is divided by the factor.
        float texelCutoff = baseColor.w > alphaCutoff ? alphaCutoff / baseColor.w : 1;
        float cutoff = kind == TextureKind.OPACITY && alphaMode != AlphaMode.MASK ? 0 : texelCutoff;
        add(reader, slot, info, (image, imageName) -> reader.plan.use(image, imageName, kind, cutoff));
    }

    /**
     * Plans a map that is streamed and counts towards measured demand, but that the viewer does not shade with. A
     * faulty one is left out with a warning, as the model is still worth seeing.
     */
    private void planUnshaded(GltfDocument document, SlotReader reader, ExtensionMaps.ExtensionMap map) {
        try {
            add(
                    reader,
                    map.slot(),
                    map.info(),
                    (image, imageName) -> reader.plan.useUnshaded(image, imageName, map.kind()));
        } catch (GltfException e) {
            document.warn("the " + map.slot() + " texture of " + name + " is left out: " + e.getMessage());
        }
    }

    private void add(SlotReader reader, String slot, @Nullable TextureInfo info, SlotReader.Planner planner) {
        reader.read(info, name, slot, usedSets(), planner).ifPresent(planned -> slots.put(slot, planned));
    }

    private @Nullable TextureSlot slot(String slot) {
        SlotReader.PlannedSlot planned = slots.get(slot);
        return planned == null ? null : planned.resolve(uvSets());
    }

    private TextureKind baseColorKind() {
        return switch (alphaMode) {
            case OPAQUE -> TextureKind.COLOR;
            case MASK -> alphaCutoff > 0 ? TextureKind.MASKED_COLOR : TextureKind.COLOR;
            case BLEND -> TextureKind.BLENDED_COLOR;
        };
    }

    private static float transmission(de.javagl.jgltf.impl.v2.Material source, String owner) {
        Float factor = Json.extension(source, "KHR_materials_transmission", TransmissionExtension.class)
                .map(TransmissionExtension::transmissionFactor)
                .orElse(null);
        return Scalars.saturate(SchemaFields.number(factor, 0, owner + "transmissionFactor"));
    }

    private static AlphaMode alphaMode(@Nullable String word, String owner) {
        for (AlphaMode mode : AlphaMode.values()) {
            if (mode.name().equalsIgnoreCase(word == null ? "OPAQUE" : word)) {
                return mode;
            }
        }
        throw new GltfException(owner + "alphaMode is " + word + ", not OPAQUE, MASK or BLEND");
    }
}
