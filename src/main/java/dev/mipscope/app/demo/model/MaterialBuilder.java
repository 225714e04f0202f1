package dev.mipscope.app.demo.model;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** Builds a non-metallic glTF material. Textures are given by name, and each method returns this builder. */
public final class MaterialBuilder {
    final int index;

    private final GltfWriter file;
    private final ObjectNode json;
    private final ObjectNode pbr;

    MaterialBuilder(GltfWriter file, int index, ObjectNode json) {
        this.file = file;
        this.index = index;
        this.json = json;
        pbr = json.putObject("pbrMetallicRoughness").put("metallicFactor", 0);
    }

    public MaterialBuilder color(String texture) {
        pbr.putObject("baseColorTexture").put("index", file.texture(texture));
        return this;
    }

    /**
     * Uses the normal map that goes with a colour texture, whose name is the colour texture's followed by
     * {@code _normal}.
     */
    public MaterialBuilder normalMap(String texture) {
        json.putObject("normalTexture").put("index", file.texture(texture + "_normal"));
        return this;
    }

    /** Uses a {@link #normalMap} as a detail map, tiled {@code repeats} times along both U and V. */
    public MaterialBuilder detail(String texture, int repeats) {
        normalMap(texture);
        file.extension(json.withObjectProperty("normalTexture"), "KHR_texture_transform")
                .putArray("scale")
                .add(repeats)
                .add(repeats);
        return this;
    }

    public MaterialBuilder masked() {
        json.put("alphaMode", "MASK");
        return this;
    }

    public MaterialBuilder blended() {
        json.put("alphaMode", "BLEND");
        return this;
    }

    public MaterialBuilder unlit() {
        file.extension(json, "KHR_materials_unlit");
        return this;
    }

    /** Sets a flag, such as {@code decal}, in the material's {@code extras.mipscope} object. */
    public MaterialBuilder flag(String extra) {
        GltfWriter.extras(json).put(extra, true);
        return this;
    }

    public MaterialBuilder lightmap(String texture, double intensity) {
        GltfWriter.extras(json)
                .putObject("lightmap")
                .put("index", file.texture(texture))
                .put("texCoord", 0)
                .put("intensity", intensity);
        return this;
    }
}
