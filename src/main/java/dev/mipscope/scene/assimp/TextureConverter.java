package dev.mipscope.scene.assimp;

import static org.lwjgl.assimp.Assimp.AI_MATKEY_NAME;
import static org.lwjgl.assimp.Assimp._AI_MATKEY_MAPPINGMODE_U_BASE;
import static org.lwjgl.assimp.Assimp._AI_MATKEY_MAPPINGMODE_V_BASE;
import static org.lwjgl.assimp.Assimp._AI_MATKEY_UVTRANSFORM_BASE;
import static org.lwjgl.assimp.Assimp._AI_MATKEY_UVWSRC_BASE;
import static org.lwjgl.assimp.Assimp.aiTextureMapMode_Clamp;
import static org.lwjgl.assimp.Assimp.aiTextureType_NONE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AITexture;
import org.lwjgl.system.MemoryUtil;

/** Converts a material's maps to glTF textures, whose images are embedded in the model or are separate files. */
final class TextureConverter {
    private static final int CLAMP_TO_EDGE = 33071;
    private static final int REPEAT = 10497;

    private final AssimpFileSystem files;
    private final GltfBuilder gltf;
    private final List<AITexture> embedded;
    private final Map<String, Integer> images = new HashMap<>();

    TextureConverter(AIScene scene, AssimpFileSystem files, GltfBuilder gltf) {
        this.files = files;
        this.gltf = gltf;
        embedded = AssimpValues.list(scene.mTextures(), AITexture::create);
    }

    ObjectNode reference(MaterialProperties map) {
        ObjectNode sampler = GltfBuilder.object()
                .put("wrapS", wrap(map, _AI_MATKEY_MAPPINGMODE_U_BASE))
                .put("wrapT", wrap(map, _AI_MATKEY_MAPPINGMODE_V_BASE));
        ObjectNode texture = GltfBuilder.object()
                .put("source", images.computeIfAbsent(map.path(), path -> gltf.add("images", image(path))))
                .put("sampler", gltf.add("samplers", sampler));
        ObjectNode reference = GltfBuilder.object()
                .put("index", gltf.add("textures", texture))
                .put("texCoord", Math.max(0, (int) map.number(_AI_MATKEY_UVWSRC_BASE, 0)));
        // The source's offset and scale are for a v that runs upwards, and glTF's runs downwards.
        String material = map.map(aiTextureType_NONE).text(AI_MATKEY_NAME);
        float[] placing =
                map.numbers(_AI_MATKEY_UVTRANSFORM_BASE, files.placings().of(material, map.path()));
        ObjectNode transform = reference.putObject("extensions").putObject("KHR_texture_transform");
        transform.set("offset", GltfBuilder.numbers(placing[0], 1 - placing[3] - placing[1]));
        transform.set("scale", GltfBuilder.numbers(placing[2], placing[3]));
        return reference;
    }

    private static int wrap(MaterialProperties map, String key) {
        return map.number(key, 0) == aiTextureMapMode_Clamp ? CLAMP_TO_EDGE : REPEAT;
    }

    private ObjectNode image(String path) {
        String name = AssetPathResolver.name(path);
        // A height of 0 means that the data is an image file, whose size in bytes is then the width.
        Optional<AITexture> inside = embedded(path).filter(texture -> texture.mHeight() == 0 && texture.mWidth() > 0);
        if (inside.isPresent()) {
            long address = MemoryUtil.memGetAddress(inside.get().address() + AITexture.PCDATA);
            return GltfBuilder.object()
                    .put(
                            "name",
                            AssetPathResolver.name(
                                            AssimpValues.text(inside.get().mFilename()))
                                    .replaceFirst("\\.[^.]*$", ""))
                    .put(
                            "bufferView",
                            gltf.view(MemoryUtil.memByteBuffer(
                                    address, inside.get().mWidth())));
        }
        String place = Stream.concat(files.libraries().stream(), Stream.of(files.model()))
                .flatMap(owner -> AssetPathResolver.find(owner, path).stream())
                .findFirst()
                .map(this::fromModel)
                .orElse(name);
        return GltfBuilder.object().put("uri", place.replace("%", "%25").replace(":", "%3A"));
    }

    /** Finds an embedded texture by its index, as in {@code *0}, by its path, or else by its file name alone. */
    private Optional<AITexture> embedded(String path) {
        if (path.matches("\\*\\d{1,9}")) {
            return embedded.stream().skip(Integer.parseInt(path.substring(1))).findFirst();
        }
        return Stream.concat(
                        embedded.stream()
                                .filter(texture ->
                                        AssimpValues.text(texture.mFilename()).equals(path)),
                        embedded.stream()
                                .filter(texture -> AssetPathResolver.name(AssimpValues.text(texture.mFilename()))
                                        .equalsIgnoreCase(AssetPathResolver.name(path))))
                .findFirst();
    }

    private String fromModel(Path image) {
        Path folder = files.model().resolveSibling("");
        return (image.startsWith(folder) ? image.subpath(folder.getNameCount(), image.getNameCount()) : image)
                .toString();
    }
}
