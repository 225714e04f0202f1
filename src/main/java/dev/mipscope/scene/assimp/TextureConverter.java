package dev.mipscope.scene.assimp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mipscope.scene.gltf.data.GltfBuilder;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Converts a material's maps to glTF textures, whose images are embedded in the model or are separate files. */
final class TextureConverter {
    private static final int CLAMP_TO_EDGE = 33071;
    private static final int REPEAT = 10497;

    private final AssimpFileSystem files;
    private final GltfBuilder gltf;
    private final Map<String, Integer> images = new HashMap<>();

    TextureConverter(AssimpFileSystem files, GltfBuilder gltf) {
        this.files = files;
        this.gltf = gltf;
    }

    /**
     * Adds a texture and a sampler for a map, and returns the glTF {@code textureInfo} by which a material uses them.
     */
    ObjectNode reference(SourceMap map) {
        SourceMap.UvMapping uvMapping = map.uvMapping();
        ObjectNode sampler = GltfBuilder.object()
                .put("wrapS", uvMapping.clampsU() ? CLAMP_TO_EDGE : REPEAT)
                .put("wrapT", uvMapping.clampsV() ? CLAMP_TO_EDGE : REPEAT);
        ObjectNode texture =
                GltfBuilder.object().put("source", image(map)).put("sampler", gltf.add("samplers", sampler));
        ObjectNode reference =
                GltfBuilder.object().put("index", gltf.add("textures", texture)).put("texCoord", map.uvSet());
        // The source's transform is for a v that runs upwards, and glTF's runs downwards from the top left corner.
        ObjectNode transform = reference.putObject("extensions").putObject("KHR_texture_transform");
        float topU = -uvMapping.scaleV() * (float) Math.sin(uvMapping.radians());
        float topV = uvMapping.scaleV() * (float) Math.cos(uvMapping.radians());
        transform.set("offset", GltfBuilder.numbers(topU + uvMapping.offsetU(), 1 - topV - uvMapping.offsetV()));
        transform.put("rotation", uvMapping.radians());
        transform.set("scale", GltfBuilder.numbers(uvMapping.scaleU(), uvMapping.scaleV()));
        return reference;
    }

    /** Returns the index of a map's image, which is the same for every spelling of one file's path. */
    int image(SourceMap map) {
        String name = AssetPathResolver.name(map.path());
        if (map.content().isPresent()) {
            return images.computeIfAbsent(
                    map.path(), path -> addEmbedded(name, map.content().get()));
        }
        String path = Stream.concat(files.libraries().stream(), Stream.of(files.model()))
                .flatMap(owner -> AssetPathResolver.find(owner, map.path()).stream())
                .findFirst()
                .map(this::relativeToModel)
                .orElse(name);
        return images.computeIfAbsent(path, this::addExternal);
    }

    private int addEmbedded(String fileName, ByteBuffer content) {
        ObjectNode image = GltfBuilder.object().put("name", fileName.replaceFirst("\\.[^.]*$", ""));
        return gltf.add("images", image.put("bufferView", gltf.view(content.duplicate())));
    }

    private int addExternal(String path) {
        String uri = path.replace("%", "%25").replace(":", "%3A");
        return gltf.add("images", GltfBuilder.object().put("uri", uri));
    }

    private String relativeToModel(Path image) {
        Path folder = files.model().resolveSibling("");
        return (image.startsWith(folder) ? image.subpath(folder.getNameCount(), image.getNameCount()) : image)
                .toString();
    }
}
