package dev.mipscope.scene.gltf.data;

import de.javagl.jgltf.impl.v2.Buffer;
import de.javagl.jgltf.impl.v2.BufferView;
import de.javagl.jgltf.impl.v2.GlTF;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An open glTF file: its JSON, and its buffers and accessors, each checked when it is first used. */
public final class GltfDocument {
    public static final String NODE_VISIBILITY = "KHR_node_visibility";

    private static final Set<String> KNOWN_EXTENSIONS = Set.of(
            Draco.EXTENSION,
            GpuInstancing.EXTENSION,
            Meshopt.EXT,
            Meshopt.KHR,
            SpecularGlossiness.EXTENSION,
            ImageLocator.BASIS,
            ImageLocator.DDS,
            ImageLocator.WEBP,
            NODE_VISIBILITY,
            "KHR_materials_emissive_strength",
            "KHR_materials_transmission",
            "KHR_materials_unlit",
            "KHR_mesh_quantization",
            "KHR_texture_transform");

    public final Path file;
    public final GlTF gltf;
    public final MemoryBudget budget;
    private final @Nullable Blob binaryChunk;
    private final Consumer<String> warnings;
    private final Map<Integer, Blob> buffers = new HashMap<>();
    private final Map<Integer, Blob> decodedViews = new HashMap<>();
    private final Map<Integer, AccessorData> accessors = new HashMap<>();

    private int adoptedAccessors;

    public GltfDocument(Path file, GltfChunks container, MemoryBudget budget, Consumer<String> warnings) {
        this.file = file;
        this.budget = budget;
        this.warnings = warnings;
        budget.spendOnJson(container.json().sizeBytes());
        gltf = Json.parse(container.json().bytes());
        binaryChunk = container.binary();
        List<String> required = unknown(gltf.getExtensionsRequired());
        if (!required.isEmpty()) {
            throw new GltfException("it requires " + String.join(" and ", required) + ", which Mipscope does not read");
        }
        List<String> unshaded = SchemaFields.list(gltf.getExtensionsUsed()).stream()
                .filter(name -> !KNOWN_EXTENSIONS.contains(name) && addsToMaterials(name))
                .distinct()
                .toList();
        if (!unshaded.isEmpty()) {
            warn("drawn without the shading of " + String.join(" and ", unshaded)
                    + "; any maps are streamed and counted all the same");
        }
        List<String> optional = unknown(gltf.getExtensionsUsed());
        if (!optional.isEmpty()) {
            warn("drawn without " + String.join(" and ", optional) + ", which Mipscope does not read");
        }
    }

    /** Returns whether an extension gives a material more properties, among which any {@code NAMETexture} is a map. */
    public static boolean addsToMaterials(String extension) {
        return extension.contains("_materials_") && !extension.endsWith("_variants");
    }

    /** Passes on a warning with the file's name. */
    public void warn(String message) {
        warnings.accept(file + ": " + message);
    }

    /** Returns the glTF file, the buffer files that have been read so far, and every image file, drawn or not. */
    public List<Path> files() {
        Stream<Path> images = Stream.ofNullable(gltf.getImages())
                .flatMap(List::stream)
                .filter(Objects::nonNull)
                .flatMap(image -> localFile(image.getUri()).stream());
        return Stream.of(Stream.of(file), buffers.values().stream().map(Blob::file), images)
                .flatMap(paths -> paths)
                .distinct()
                .toList();
    }

    private Optional<Path> localFile(@Nullable String uri) {
        try {
            return uri == null || uri.isEmpty() || Uris.isData(uri) || Uris.isRemote(uri)
                    ? Optional.empty()
                    : Optional.of(Uris.file(file, uri));
        } catch (GltfException notAFileName) {
            // No file has that name, and it is a fault only in an image that is drawn.
            return Optional.empty();
        }
    }

    public AccessorData accessor(int index) {
        return accessors.computeIfAbsent(index, key -> new AccessorData(this, key));
    }

    /** Registers decoded data as an accessor, and returns its index, which follows those of the file's own. */
    int adopt(AccessorData data) {
        int index = SchemaFields.list(gltf.getAccessors()).size() + adoptedAccessors++;
        accessors.put(index, data);
        return index;
    }

    Blob bufferView(@Nullable Integer index) {
        BufferView view = SchemaFields.element(gltf.getBufferViews(), index, "bufferView");
        String what = "bufferView " + index;
        return Meshopt.of(view)
                .map(packed -> decodedViews.computeIfAbsent(index, key -> packed.decode(this, what)))
                .orElseGet(() -> range(view.getBuffer(), view.getByteOffset(), view.getByteLength(), what));
    }

    /** Returns a checked range of a buffer. Error messages call it {@code what}. */
    Blob range(@Nullable Integer index, @Nullable Integer offset, @Nullable Integer length, String what) {
        Buffer buffer = SchemaFields.element(gltf.getBuffers(), index, "buffer");
        return buffers.computeIfAbsent(index, key -> open(buffer, "buffer " + key))
                .slice(
                        SchemaFields.offset(offset, what + "'s byteOffset"),
                        SchemaFields.size(length, what + "'s byteLength"),
                        what,
                        "buffer " + index);
    }

    private Blob open(Buffer buffer, String what) {
        int sizeBytes = SchemaFields.size(buffer.getByteLength(), what + "'s byteLength");
        String uri = buffer.getUri();
        if (uri == null) {
            if (binaryChunk == null) {
                throw new GltfException(what + " has no uri, and the file has no binary chunk");
            }
            return binaryChunk.slice(0, sizeBytes, what, "the binary chunk");
        }
        if (Uris.isData(uri)) {
            return Blob.decoded(file, Uris.data(uri, what)).slice(0, sizeBytes, what, "its data URI");
        }
        if (Uris.isRemote(uri)) {
            throw new GltfException(what + " is at " + uri + ", and Mipscope reads only local files");
        }
        Path bin = Uris.file(file, uri);
        return Blob.map(bin, "its buffer " + bin).slice(0, sizeBytes, what, bin.toString());
    }

    private static List<String> unknown(@Nullable List<String> extensions) {
        return SchemaFields.list(extensions).stream()
                .filter(name -> !KNOWN_EXTENSIONS.contains(name) && !addsToMaterials(name))
                .distinct()
                .toList();
    }
}
