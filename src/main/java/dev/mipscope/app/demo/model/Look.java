package dev.mipscope.app.demo.model;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** Builds a non-metallic glTF material. Textures are given by name, and each method returns this builder. */
public final class Look {
    final int index;

    private final GltfWriter file;
    private final ObjectNode json;
    private final ObjectNode pbr;

    Look(GltfWriter file, int index, ObjectNode json) {
        this.file = file;
        this.index = index;
        this.json = json;
        pbr = json.putObject("pbrMetallicRoughness").put("metallicFactor", 0);
    }

    public Look color(String texture) {
        pbr.putObject("baseColorTexture").put("index", file.texture(texture));
        return this;
    }

    public Look normalMap(String texture) {
        json.putObject("normalTexture").put("index", file.texture(texture + "_normal"));
        return this;
    }

    public Look detail(String texture, int repeats) {
        normalMap(texture);
        file.extension(json.withObjectProperty("normalTexture"), "KHR_texture_transform")
                .putArray("scale")
                .add(repeats)
                .add(repeats);
        return this;
    }

    public Look masked() {
        json.put("alphaMode", "MASK");
        return this;
    }

    public Look blended() {
        json.put("alphaMode", "BLEND");
        return this;
    }

    public Look unlit() {
        file.extension(json, "KHR_materials_unlit");
        return this;
    }

    /** Sets one of Mipscope's boolean extras, such as {@code decal}. */
    public Look flag(String extra) {
        GltfWriter.extras(json).put(extra, true);
        return this;
    }

    public Look lightmap(String texture, double intensity) {
        GltfWriter.extras(json)
                .putObject("lightmap")
                .put("index", file.texture(texture))
                .put("texCoord", 0)
                .put("intensity", intensity);
        return this;
    }
}
