package dev.mipscope.scene.gltf;

import de.javagl.jgltf.impl.v2.TextureInfo;
import dev.mipscope.base.EnumWords;
import dev.mipscope.scene.gltf.data.GltfDocument;
import dev.mipscope.scene.gltf.data.SchemaFields;
import dev.mipscope.scene.mesh.Material.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A material's settings in {@code extras.mipscope}. */
record MaterialExtras(Kind kind, @Nullable TextureInfo lightmap, float lightmapIntensity) {
    private static final double MAX_INTENSITY = 1000;

    /** Reads the extras of the material at {@code index}; a null index means glTF's default material. */
    static MaterialExtras read(GltfDocument document, @Nullable Integer index) {
        if (index == null) {
            return new MaterialExtras(Kind.SURFACE, null, 1);
        }
        var material = SchemaFields.element(document.gltf.getMaterials(), index, "material");
        Extras extras = Extras.of(document, material, "materials", index, "lightmap", "decal", "sky", "additive");
        List<Kind> kinds = Stream.of(Kind.DECAL, Kind.SKY, Kind.ADDITIVE)
                .filter(kind -> extras.flag(EnumWords.of(kind)))
                .toList();
        if (kinds.size() > 1) {
            throw extras.fault(EnumWords.of(kinds.get(1)), "cannot go with " + EnumWords.of(kinds.get(0)));
        }
        Kind kind = kinds.isEmpty() ? Kind.SURFACE : kinds.get(0);
        Optional<Extras> lightmap = extras.object("lightmap", "index", "texCoord", "intensity");
        if (lightmap.isEmpty()) {
            return new MaterialExtras(kind, null, 1);
        }
        if (kind == Kind.SKY || kind == Kind.ADDITIVE) {
            throw extras.fault("lightmap", "cannot go with " + EnumWords.of(kind) + ", which is unlit");
        }
        TextureInfo info = new TextureInfo();
        info.setIndex(lightmap.get().index("index", document.gltf.getTextures(), "texture"));
        // The UV set may be 0 or 1, and is 1 by default.
        info.setTexCoord(lightmap.get().integer("texCoord", 1, 0, 1));
        return new MaterialExtras(kind, info, lightmap.get().number("intensity", 1, 0, MAX_INTENSITY));
    }
}
