package dev.mipscope.scene.gltf.data;

import de.javagl.jgltf.impl.v2.Material;
import de.javagl.jgltf.impl.v2.MaterialPbrMetallicRoughness;
import de.javagl.jgltf.impl.v2.TextureInfo;
import dev.mipscope.base.Scalars;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Converts a specular-glossiness material to a non-metal in its diffuse colour. Jackson fills the fields. */
public final class SpecularGlossiness {
    public static final String EXTENSION = "KHR_materials_pbrSpecularGlossiness";

    /**
     * The value that stands in for a glossiness map, which the viewer does not shade with. The material's factor alone
     * would make most surfaces mirrors.
     */
    private static final float MAPPED_GLOSSINESS = 0.4f;

    float @Nullable [] diffuseFactor;

    @Nullable
    Float glossinessFactor;

    @Nullable
    TextureInfo diffuseTexture;

    @Nullable
    TextureInfo specularGlossinessTexture;

    /** Converts a material, or returns empty if it does not use the extension. {@code owner} names it in errors. */
    public static Optional<MaterialPbrMetallicRoughness> read(Material material, String owner) {
        return Json.extension(material, EXTENSION, SpecularGlossiness.class).map(found -> found.convert(owner));
    }

    private MaterialPbrMetallicRoughness convert(String owner) {
        float[] color = SchemaFields.numbers(diffuseFactor, owner + "diffuseFactor", 1, 1, 1, 1);
        for (int i = 0; i < color.length; i++) {
            color[i] = Scalars.saturate(color[i]);
        }
        float glossiness = SchemaFields.number(glossinessFactor, 1, owner + "glossinessFactor")
                * (specularGlossinessTexture == null ? 1 : MAPPED_GLOSSINESS);
        MaterialPbrMetallicRoughness pbr = new MaterialPbrMetallicRoughness();
        pbr.setBaseColorFactor(color);
        pbr.setBaseColorTexture(diffuseTexture);
        pbr.setMetallicFactor(0f);
        pbr.setRoughnessFactor(Scalars.saturate(1 - glossiness));
        return pbr;
    }
}
