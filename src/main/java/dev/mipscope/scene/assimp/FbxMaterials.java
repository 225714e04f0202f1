package dev.mipscope.scene.assimp;

import static org.lwjgl.assimp.Assimp.AI_MATKEY_BASE_COLOR;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_COLOR_DIFFUSE;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_COLOR_EMISSIVE;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_METALLIC_FACTOR;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_NAME;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_OPACITY;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_ROUGHNESS_FACTOR;
import static org.lwjgl.assimp.Assimp.AI_MATKEY_SHININESS;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/**
 * Reads an FBX file's materials. Colours and factors come mostly from Assimp, and the maps from the file's own
 * connections.
 */
final class FbxMaterials {
    /** The alpha modes of 3ds Max's glTF material, which counts them from 1. */
    private static final List<String> ALPHA_MODES_OF_3DS_MAX = List.of("OPAQUE", "MASK", "BLEND");

    private static final int MAX_NESTING = 64;

    private final FbxGraph graph;

    /**
     * The bytes of embedded images, by path. FBX calls an image a Video, and where several name one file, only one
     * holds its bytes.
     */
    private final Map<String, ByteBuffer> embedded = new HashMap<>();

    FbxMaterials(FbxGraph graph) {
        this.graph = graph;
        graph.all("Video")
                .forEach(video -> content(video).ifPresent(bytes -> embedded.putIfAbsent(path(video), bytes)));
    }

    /**
     * Reads a material for one of the meshes that use it.
     *
     * @param model the mesh's node, which tells materials of the same name apart
     * @param uvSets the names of the mesh's UV sets
     */
    SourceMaterial read(MaterialProperties numbers, FbxRecord model, List<String> uvSets) {
        String name = numbers.text(AI_MATKEY_NAME);
        FbxRecord record = Stream.concat(graph.parts(model, "Material").stream(), graph.all("Material"))
                .filter(candidate -> candidate.objectName().equals(name))
                .findFirst()
                .orElse(FbxRecord.NONE);
        SourceMaterial material = new SourceMaterial();
        material.color =
                numbers.numbers(AI_MATKEY_BASE_COLOR, numbers.numbers(AI_MATKEY_COLOR_DIFFUSE, 0.8f, 0.8f, 0.8f));
        material.emissive = numbers.numbers(AI_MATKEY_COLOR_EMISSIVE, 0, 0, 0);
        material.opacity = numbers.number(AI_MATKEY_OPACITY, 1);
        material.metallic = record.property("3dsMax|Parameters|metalness", "3dsMax|main|metalness")
                .number(0, numbers.number(AI_MATKEY_METALLIC_FACTOR, 0));
        material.shininess = numbers.number(AI_MATKEY_SHININESS, 0);
        material.roughness = numbers.number(AI_MATKEY_ROUGHNESS_FACTOR, Float.NaN);
        // Assimp derives roughness from a Phong exponent of at most 100. 3ds Max writes up to 1024, which makes the
        // roughness negative, so it then counts as not given.
        material.roughness = material.roughness < 0 ? Float.NaN : material.roughness;
        int alphaMode = (int) record.property("3dsMax|main|alphaMode").number(0, 0);
        if (alphaMode >= 1 && alphaMode <= ALPHA_MODES_OF_3DS_MAX.size()) {
            material.alphaMode = Optional.of(ALPHA_MODES_OF_3DS_MAX.get(alphaMode - 1));
            material.alphaCutoff = record.property("3dsMax|main|alphaCutoff").number(0, material.alphaCutoff);
        }
        // A shader's own maps come first, since the standard properties only approximate them.
        graph.inputs(record).stream()
                .filter(input -> !input.property().isEmpty() && !FbxSlots.isUnused(record, input.property()))
                .sorted(Comparator.comparing(input -> !input.property().contains("|")))
                .forEach(input -> addMaps(input.object(), input.property(), uvSets, new HashSet<>(), material.maps));
        return material;
    }

    /** Adds every image that feeds a texture: its own, its layers', and those of the maps nested in it. */
    private void addMaps(
            FbxRecord texture, String property, List<String> uvSets, Set<Long> seen, List<SourceMap> maps) {
        if (!texture.name().endsWith("Texture") || seen.size() > MAX_NESTING || !seen.add(texture.id(0))) {
            return;
        }
        List<FbxRecord> videos = graph.parts(texture, "Video");
        String path = Stream.concat(Stream.of(texture), videos.stream())
                .map(FbxMaterials::path)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
        if (!AssetPathResolver.name(path).isEmpty()) {
            Optional<ByteBuffer> content = Stream.concat(videos.stream().map(FbxMaterials::path), Stream.of(path))
                    .map(embedded::get)
                    .filter(Objects::nonNull)
                    .findFirst();
            int uvSet = Math.max(0, uvSets.indexOf(texture.property("UVSet").text(0)));
            maps.add(new SourceMap(FbxSlots.of(property, path), path, content, uvSet, uvMapping(texture)));
        }
        for (FbxGraph.Input input : graph.inputs(texture)) {
            // 3ds Max's Normal Bump holds a normal map and a height map, whichever property it feeds.
            boolean namesItsUse = input.property().matches("(?i).*\\|(normal|bump)_map");
            addMaps(input.object(), namesItsUse ? input.property() : property, uvSets, seen, maps);
        }
    }

    /** A texture transforms UVs as a node does positions: it scales and turns them, each about a pivot, and moves them. */
    private SourceMap.UvMapping uvMapping(FbxRecord texture) {
        Vector3d offset =
                vector(texture.property("Translation"), vector(texture.child("ModelUVTranslation"), new Vector3d()));
        Vector3d scale = vector(texture.property("Scaling"), vector(texture.child("ModelUVScaling"), new Vector3d(1)));
        // FBX's angles are degrees, but Blender writes a texture's as radians.
        Vector3d radians = vector(texture.property("Rotation"), new Vector3d())
                .mul(graph.creator().startsWith("Blender") ? 1 : Math.PI / 180);
        Vector3d rotationPivot = vector(texture.property("TextureRotationPivot"), new Vector3d());
        Vector3d scalingPivot = vector(texture.property("TextureScalingPivot"), new Vector3d());
        Matrix4d matrix = new Matrix4d();
        if (texture.property("UVSwap").number(0, 0) != 0) {
            matrix.mapYXZ();
        }
        matrix.translate(offset)
                .translate(rotationPivot)
                .rotateZYX(radians)
                .translate(rotationPivot.negate())
                .scaleAround(scale.x, scale.y, 1, scalingPivot.x, scalingPivot.y, 0);
        // glTF cannot shear, so the V axis is taken at right angles to the U axis. Only a map that is tilted about both
        // of them differs.
        double angle = Math.atan2(matrix.m01(), matrix.m00());
        return new SourceMap.UvMapping(
                (float) matrix.m30(),
                (float) matrix.m31(),
                (float) Math.hypot(matrix.m00(), matrix.m01()),
                (float) (matrix.m11() * Math.cos(angle) - matrix.m10() * Math.sin(angle)),
                (float) angle,
                texture.property("WrapModeU").number(0, 0) == 1,
                texture.property("WrapModeV").number(0, 0) == 1);
    }

    private static Vector3d vector(FbxRecord values, Vector3d fallback) {
        return new Vector3d(
                values.number(0, (float) fallback.x), values.number(1, (float) fallback.y), values.number(2, (float)
                        fallback.z));
    }

    /** Returns the file of a texture or a video, or "". 3ds Max's OSL bitmaps have theirs as a property. */
    private static String path(FbxRecord object) {
        return Stream.concat(
                        Stream.of(object.child("RelativeFilename"), object.child("FileName")),
                        object.properties().filter(property -> property.name().endsWith("|Filename")))
                .map(found -> found.text(0).strip())
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** Returns a video's bytes, which the text form holds as Base64 in one or more strings. */
    private static Optional<ByteBuffer> content(FbxRecord video) {
        ByteArrayOutputStream decoded = new ByteArrayOutputStream();
        try {
            for (Object value : video.child("Content").values()) {
                if (value instanceof ByteBuffer bytes) {
                    return Optional.of(bytes).filter(ByteBuffer::hasRemaining);
                }
                decoded.writeBytes(Base64.getMimeDecoder().decode(value.toString()));
            }
        } catch (IllegalArgumentException damaged) {
            // The file of that name is looked for instead, and a warning says so if it is missing too.
            return Optional.empty();
        }
        return Optional.of(ByteBuffer.wrap(decoded.toByteArray())).filter(ByteBuffer::hasRemaining);
    }
}
