package dev.mipscope.scene.assimp;

import java.util.Locale;
import java.util.Map;

/**
 * Maps the properties of FBX materials to texture slots. Each tool, and each of its shaders, has its own names for
 * them.
 */
final class FbxSlots {
    /**
     * The slots, keyed by a property's name in lower case, without the prefix up to its last "|", its underscores,
     * "TEX" or "map".
     */
    private static final Map<String, String> SLOTS = Map.ofEntries(
            Map.entry("basecolor", SourceMap.BASE_COLOR),
            Map.entry("diffusecolor", SourceMap.BASE_COLOR),
            Map.entry("diffuse", SourceMap.BASE_COLOR),
            Map.entry("color", SourceMap.BASE_COLOR),
            Map.entry("norm", SourceMap.NORMAL),
            Map.entry("geometrynormal", SourceMap.NORMAL),
            Map.entry("normalcamera", SourceMap.NORMAL),
            Map.entry("ao", SourceMap.OCCLUSION),
            Map.entry("ambientocclusion", SourceMap.OCCLUSION),
            Map.entry("emissivecolor", SourceMap.EMISSIVE),
            Map.entry("emissioncolor", SourceMap.EMISSIVE),
            Map.entry("emitcolor", SourceMap.EMISSIVE),
            Map.entry("transparentcolor", SourceMap.OPACITY),
            Map.entry("transparencyfactor", SourceMap.OPACITY),
            Map.entry("geometryopacity", SourceMap.OPACITY),
            Map.entry("cutout", SourceMap.OPACITY),
            Map.entry("alpha", SourceMap.OPACITY),
            Map.entry("metalness", "metallic"),
            Map.entry("shininessexponent", "shininess"));

    private FbxSlots() {}

    /**
     * Returns the slot for a property such as {@code 3dsMax|Parameters|base_color_map}. The image's {@code path} only
     * tells whether a bump map holds heights or normals.
     */
    static String of(String property, String path) {
        String[] words = property.substring(property.lastIndexOf('|') + 1)
                .replaceFirst("^TEX_", "")
                .replaceFirst("(?<=.)(_map|Map)$", "")
                .split("[_ ]+|(?<=[a-z])(?=[A-Z])", -1);
        StringBuilder name = new StringBuilder();
        for (String word : words) {
            String lower = word.toLowerCase(Locale.ROOT);
            name.append(
                    name.isEmpty() || lower.isEmpty()
                            ? lower
                            : Character.toUpperCase(lower.charAt(0)) + lower.substring(1));
        }
        String key = name.toString().toLowerCase(Locale.ROOT);
        if (key.equals("bump")) {
            return SourceMap.bumpSlot(path);
        }
        // These two properties are emissive colours, whereas the "emission" of other materials is only a weight.
        boolean isEmissiveColor = property.equals("3dsMax|main|emissionMap") || property.equals("EmissiveFactor");
        return isEmissiveColor ? SourceMap.EMISSIVE : SLOTS.getOrDefault(key, name.isEmpty() ? "map" : name.toString());
    }

    /** Returns whether a material's property holds a map that the material does not read. */
    static boolean isUnused(FbxRecord material, String property) {
        // Maya's Stingray shader lists the images that light its viewport.
        if (property.startsWith("Maya|TEX_global_") || property.equals("Maya|TEX_brdf_lut")) {
            return true;
        }
        String switchName = property.startsWith("Maya|TEX_") ? property.replace("|TEX_", "|use_") : property + "_on";
        return material.property(switchName).number(0, 1) == 0;
    }
}
