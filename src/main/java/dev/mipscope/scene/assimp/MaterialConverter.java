package dev.mipscope.scene.assimp;

import static org.lwjgl.assimp.Assimp.AI_MATKEY_BASE_COLOR;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_COLOR_DIFFUSE;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_COLOR_EMISSIVE;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_METALLIC_FACTOR;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_NAME;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_OPACITY;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_ROUGHNESS_FACTOR;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_SHININESS;
import static org.lwjgl.assimp.Assimp._AI_MATKEY_TEXTURE_BASE;
import static org.lwjgl.assimp.Assimp.aiTextureType_AMBIENT_OCCLUSION;
import static org.lwjgl.assimp.Assimp.aiTextureType_BASE_COLOR;
import static org.lwjgl.assimp.Assimp.aiTextureType_DIFFUSE;
import static org.lwjgl.assimp.Assimp.aiTextureType_EMISSION_COLOR;
import static org.lwjgl.assimp.Assimp.aiTextureType_EMISSIVE;
import static org.lwjgl.assimp.Assimp.aiTextureType_HEIGHT;
import static org.lwjgl.assimp.Assimp.aiTextureType_METALNESS;
import static org.lwjgl.assimp.Assimp.aiTextureType_NONE;
import static org.lwjgl.assimp.Assimp.aiTextureType_NORMALS;
import static org.lwjgl.assimp.Assimp.aiTextureType_NORMAL_CAMERA;
import static org.lwjgl.assimp.Assimp.aiTextureType_OPACITY;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lwjgl.assimp.AIMaterial;
import org.lwjgl.assimp.AIMaterialProperty;
import org.lwjgl.assimp.AIScene;

/** Converts the materials that meshes use to the nearest glTF metallic-roughness material. */
final class MaterialConverter {
    /** OBJ has one keyword for height maps and normal maps, so only the file's name tells them apart. */
    private static final Pattern NORMAL_MAP_NAME =
            Pattern.compile("(?i)normal|(^|[^a-z])(norm|nor|nrml?|nmap|nm|ddn|n)([^a-z]|$)");

    private static final int MOST_NAMED = 3;

    private final List<AIMaterial> sources;
    private final TextureConverter textures;
    private final GltfBuilder gltf;
    private final Map<Integer, Integer> written = new HashMap<>();
    private final Set<String> named = new TreeSet<>();
    private final Set<String> drawn = new HashSet<>();

    MaterialConverter(AIScene scene, TextureConverter textures, GltfBuilder gltf) {
        this.sources = AssimpValues.list(scene.mMaterials(), AIMaterial::create);
        this.textures = textures;
        this.gltf = gltf;
    }

    /** Returns the glTF index of an Assimp material, converting it on first use. */
    int index(int source) {
        return written.computeIfAbsent(
                source,
                key -> gltf.add("materials", convert(new MaterialProperties(sources.get(key), aiTextureType_NONE))));
    }

    /** Returns a warning that names the images which the converted materials refer to but have no slot for. */
    Optional<String> leftOut() {
        List<String> names =
                named.stream().filter(name -> !drawn.contains(name)).toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of("drawn without "
                        + names.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                        + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "")
                        + ": Mipscope reads only colour, normal, emissive and occlusion maps");
    }

    private ObjectNode convert(MaterialProperties source) {
        for (AIMaterialProperty property :
                AssimpValues.list(source.material().mProperties(), AIMaterialProperty::create)) {
            if (AssimpValues.text(property.mKey()).equals(_AI_MATKEY_TEXTURE_BASE)) {
                map(source, property.mSemantic()).ifPresent(map -> named.add(AssetPathResolver.name(map.path())));
            }
        }
        // Neither OBJ nor FBX states back-face culling, and the tools that write them draw both sides.
        ObjectNode material =
                GltfBuilder.object().put("name", source.text(AI_MATKEY_NAME)).put("doubleSided", true);
        ObjectNode pbr = material.putObject("pbrMetallicRoughness");
        // Exporters leave an arbitrary grey or black colour beside a map, and do not multiply by it.
        boolean mapped = put(pbr, "baseColorTexture", map(source, aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE));
        float[] color = mapped
                ? new float[] {1, 1, 1}
                : source.numbers(AI_MATKEY_BASE_COLOR, source.numbers(AI_MATKEY_COLOR_DIFFUSE, 0.8f, 0.8f, 0.8f));
        // An opacity of 0 is taken as opaque, because some exporters write transparency in its place.
        float opacity = source.number(AI_MATKEY_OPACITY, 1);
        opacity = opacity > 0 ? Math.min(opacity, 1) : 1;
        pbr.set("baseColorFactor", GltfBuilder.numbers(color[0], color[1], color[2], opacity));
        material.put(
                "alphaMode",
                opacity < 1 ? "BLEND" : map(source, aiTextureType_OPACITY).isPresent() ? "MASK" : "OPAQUE");
        pbr.put(
                "metallicFactor",
                map(source, aiTextureType_METALNESS).isPresent()
                        ? 0
                        : clamp01(source.number(AI_MATKEY_METALLIC_FACTOR, 0)));
        // Convert the Phong exponent to the roughness that gives an equally wide highlight.
        float phongRoughness = (float) Math.pow(2 / (Math.max(0, source.number(AI_MATKEY_SHININESS, 0)) + 2), 0.25);
        pbr.put("roughnessFactor", clamp01(source.number(AI_MATKEY_ROUGHNESS_FACTOR, phongRoughness)));
        put(
                material,
                "normalTexture",
                map(source, aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA)
                        .or(() -> map(source, aiTextureType_HEIGHT)
                                .filter(map -> NORMAL_MAP_NAME
                                        .matcher(AssetPathResolver.name(map.path()))
                                        .find())));
        put(material, "occlusionTexture", map(source, aiTextureType_AMBIENT_OCCLUSION));
        boolean glows =
                put(material, "emissiveTexture", map(source, aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE));
        material.set(
                "emissiveFactor",
                GltfBuilder.numbers(glows ? new float[] {1, 1, 1} : source.numbers(AI_MATKEY_COLOR_EMISSIVE, 0, 0, 0)));
        return material;
    }

    private boolean put(ObjectNode owner, String slot, Optional<MaterialProperties> map) {
        map.ifPresent(found -> {
            drawn.add(AssetPathResolver.name(found.path()));
            owner.set(slot, textures.reference(found));
        });
        return map.isPresent();
    }

    /** Returns the map of the first of the texture types that names a file. */
    private static Optional<MaterialProperties> map(MaterialProperties material, int... types) {
        return IntStream.of(types)
                .mapToObj(material::map)
                .filter(map -> !AssetPathResolver.name(map.path()).isEmpty())
                .findFirst();
    }

    private static float clamp01(float value) {
        return Math.max(0, Math.min(1, value));
    }
}
