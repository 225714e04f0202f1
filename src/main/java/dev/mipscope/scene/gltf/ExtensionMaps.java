package dev.mipscope.scene.gltf;

import de.javagl.jgltf.impl.v2.Material;
import de.javagl.jgltf.impl.v2.TextureInfo;
import dev.mipscope.api.TextureKind;
import dev.mipscope.scene.gltf.data.GltfDocument;
import dev.mipscope.scene.gltf.data.Json;
import dev.mipscope.scene.gltf.data.SpecularGlossiness;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the maps that extensions add to a material. Every extension calls them {@code NAMETexture}, so even an unknown
 * extension's maps are found.
 */
final class ExtensionMaps {
    private static final String SUFFIX = "Texture";

    /** The texture kinds of the slots whose alpha holds data, which their names do not show. */
    private static final Map<String, TextureKind> KINDS = Map.of(
            "specularGlossiness", TextureKind.PACKED_COLOR,
            "specular", TextureKind.PACKED_DATA,
            "sheenRoughness", TextureKind.PACKED_DATA,
            "diffuseTransmission", TextureKind.PACKED_DATA);

    /**
     * Matches the slots that hold colours in a model converted from OBJ or FBX. There the specular map is a colour,
     * unlike glTF's.
     */
    private static final Pattern CONVERTED_COLORS = Pattern.compile("(ambient|specular|emissive|reflection|decal)\\d*");

    record ExtensionMap(String slot, TextureInfo info, TextureKind kind) {}

    private ExtensionMaps() {}

    /** Returns the maps in the file's order. No two have the same slot, and none has one of {@code taken}. */
    static List<ExtensionMap> of(Material material, Set<String> taken) {
        List<ExtensionMap> maps = new ArrayList<>();
        Set<String> slots = new HashSet<>(taken);
        Map<String, Object> extensions = Objects.requireNonNullElse(material.getExtensions(), Map.of());
        extensions.forEach((extension, value) -> {
            if (!GltfDocument.addsToMaterials(extension) || !(value instanceof Map<?, ?> properties)) {
                return;
            }
            boolean isConverted = extension.equals(GltfImporter.CONVERTED_MAPS);
            properties.forEach((key, reference) -> {
                String property = String.valueOf(key);
                // The diffuse map of specular-glossiness is the material's base colour.
                boolean isBaseColor =
                        extension.equals(SpecularGlossiness.EXTENSION) && property.equals("diffuseTexture");
                if (property.endsWith(SUFFIX) && reference instanceof Map<?, ?> && !isBaseColor) {
                    String name = property.substring(0, property.length() - SUFFIX.length());
                    String slot = name;
                    for (int number = 2; !slots.add(slot); number++) {
                        slot = name + number;
                    }
                    maps.add(new ExtensionMap(
                            slot,
                            Json.convert(reference, TextureInfo.class, extension + "." + property),
                            kind(name, isConverted)));
                }
            });
        });
        return maps;
    }

    private static TextureKind kind(String slot, boolean isConverted) {
        String words = slot.toLowerCase(Locale.ROOT);
        if (!isConverted && KINDS.containsKey(slot)) {
            return KINDS.get(slot);
        } else if (words.contains("normal")) {
            return TextureKind.NORMAL;
        } else if (words.contains("color") || CONVERTED_COLORS.matcher(slot).matches()) {
            return TextureKind.COLOR;
        }
        return TextureKind.DATA;
    }
}
