package dev.mipscope.scene.assimp;

import static org.lwjgl.assimp.Assimp.AI_MATKEY_NAME;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mipscope.base.Scalars;
import dev.mipscope.scene.gltf.GltfImporter;
import dev.mipscope.scene.gltf.data.GltfBuilder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.lwjgl.assimp.AIMaterial;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIScene;

/** Converts the materials that meshes use to the nearest glTF metallic-roughness material. */
final class MaterialConverter {
    private final List<AIMaterial> sources;
    private final MtlLibrary library;
    private final Optional<FbxMaterials> fbx;
    private final TextureConverter textures;
    private final GltfBuilder gltf;

    /** The glTF index of each material that has been converted, by Assimp's index. */
    private final Map<Integer, Integer> written = new HashMap<>();

    MaterialConverter(AIScene scene, AssimpFileSystem files, GltfBuilder gltf) {
        this.sources = AssimpValues.list(scene.mMaterials(), AIMaterial::create);
        this.library = files.materials();
        this.fbx = files.fbx().map(FbxMaterials::new);
        this.textures = new TextureConverter(files, gltf);
        this.gltf = gltf;
    }

    /** Returns the glTF index of a mesh's material, converting it on first use. {@code model} is the mesh's FBX node. */
    int index(AIMesh mesh, FbxRecord model) {
        return written.computeIfAbsent(mesh.mMaterialIndex(), key -> {
            MaterialProperties properties = new MaterialProperties(sources.get(key));
            String name = properties.text(AI_MATKEY_NAME);
            SourceMaterial source = fbx.map(
                            materials -> materials.read(properties, model, MeshConverter.uvSetNames(mesh)))
                    .orElseGet(() -> library.material(name));
            return gltf.add("materials", convert(name, source));
        });
    }

    private ObjectNode convert(String name, SourceMaterial source) {
        Map<String, SourceMap> maps = bySlot(source.maps);
        // Neither OBJ nor FBX states back-face culling, and the tools that write them draw both sides.
        ObjectNode material = GltfBuilder.object().put("name", name).put("doubleSided", true);
        ObjectNode pbr = material.putObject("pbrMetallicRoughness");

        // An opacity of 0 is taken as opaque, because some exporters write transparency in its place.
        float opacity = source.opacity > 0 ? Math.min(source.opacity, 1) : 1;
        SourceMap colorMap = maps.get(SourceMap.BASE_COLOR);
        SourceMap opacityMap = maps.get(SourceMap.OPACITY);
        material.put(
                "alphaMode", source.alphaMode.orElse(opacity < 1 ? "BLEND" : opacityMap != null ? "MASK" : "OPAQUE"));
        material.put("alphaCutoff", source.alphaCutoff);
        if (colorMap != null && opacityMap != null && textures.image(colorMap) == textures.image(opacityMap)) {
            // An opacity map that is the colour map stands for that map's alpha, and needs no texture of its own.
            maps.remove(SourceMap.OPACITY);
        }

        // Exporters leave an arbitrary grey or black colour beside a map, and do not multiply by it.
        float[] color = colorMap != null ? new float[] {1, 1, 1} : source.color;
        pbr.set("baseColorFactor", GltfBuilder.numbers(color[0], color[1], color[2], opacity));
        material.set(
                "emissiveFactor",
                GltfBuilder.numbers(maps.containsKey(SourceMap.EMISSIVE) ? new float[] {1, 1, 1} : source.emissive));
        pbr.put("metallicFactor", maps.containsKey("metallic") ? 0 : Scalars.saturate(source.metallic));
        // Convert the Phong exponent to the roughness that gives an equally wide highlight.
        float phongRoughness = (float) Math.pow(2 / (Math.max(0, source.shininess) + 2), 0.25);
        pbr.put("roughnessFactor", Scalars.saturate(Float.isNaN(source.roughness) ? phongRoughness : source.roughness));

        ObjectNode others = material.putObject("extensions").putObject(GltfImporter.CONVERTED_MAPS);
        maps.forEach((slot, map) -> {
            ObjectNode owner =
                    switch (slot) {
                        case SourceMap.BASE_COLOR -> pbr;
                        case SourceMap.NORMAL, SourceMap.OCCLUSION, SourceMap.EMISSIVE -> material;
                        default -> others;
                    };
            owner.set(slot + "Texture", textures.reference(map));
        });
        return material;
    }

    /** Names each map's slot. A slot's further images are numbered from 2, and one that is listed twice counts once. */
    private Map<String, SourceMap> bySlot(List<SourceMap> maps) {
        Map<String, SourceMap> named = new LinkedHashMap<>();
        Set<List<Object>> seen = new HashSet<>();
        for (SourceMap map : maps) {
            if (seen.add(List.of(map.slot(), textures.image(map), map.uvSet(), map.uvMapping()))) {
                String slot = map.slot();
                for (int number = 2; named.containsKey(slot); number++) {
                    slot = map.slot() + number;
                }
                named.put(slot, map);
            }
        }
        return named;
    }
}
