package dev.mipscope.scene.load;

import dev.mipscope.api.TextureRequest;
import dev.mipscope.scene.assimp.AssimpImporter;
import dev.mipscope.scene.gltf.GltfImporter;
import dev.mipscope.scene.model.FreeHeap;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.ModelFiles;
import dev.mipscope.scene.model.ModelOutline;
import dev.mipscope.scene.model.PathNames;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.texture.image.ImageKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads a model, an image or a folder of images, on any thread. */
public final class SceneLoader {
    private static final List<String> GLTF = List.of("gltf", "glb");

    /** The extensions of the formats that Assimp converts to glTF. */
    private static final List<String> CONVERTED = List.of("obj", "fbx");

    private SceneLoader() {}

    public static ModelDraft read(Path path, Consumer<String> warnings) throws SceneException {
        checkReadable(path);
        try {
            Instant start = Instant.now();
            ModelDraft draft = readByKind(path, warnings);
            ModelFiles files = new ModelFiles(draft.files(), start);
            return new ModelDraft(
                    draft.requests(),
                    draft.files(),
                    textures -> draft.finisher().finish(textures).withFiles(files));
        } catch (OutOfMemoryError e) {
            // Reading changes nothing, and all that it allocated is garbage by now.
            throw new SceneException(path, FreeHeap.NOT_ENOUGH, e);
        }
    }

    /**
     * Lists what a file would add to the world. It is much quicker than {@link #read} for a large glTF, and gives no
     * warnings.
     */
    public static ModelOutline outline(Path path) throws SceneException {
        checkReadable(path);
        if (Files.isDirectory(path) || Gallery.isImage(path)) {
            List<TextureRequest> images = read(path, warning -> {}).requests();
            return new ModelOutline(
                    images,
                    images.stream().map(TextureRequest::name).toList(),
                    images.stream().map(TextureRequest::file).toList());
        }
        return CONVERTED.contains(PathNames.extension(path))
                ? AssimpImporter.outline(path)
                : GltfImporter.outline(path);
    }

    private static ModelDraft readByKind(Path path, Consumer<String> warnings) throws SceneException {
        if (Files.isDirectory(path)) {
            return Gallery.ofFolder(path);
        }
        if (Gallery.isImage(path)) {
            return Gallery.ofImage(path);
        }
        return CONVERTED.contains(PathNames.extension(path))
                ? AssimpImporter.read(path, warnings)
                : GltfImporter.read(path, warnings);
    }

    /** Checks what can be checked without reading the file: that it exists, is readable and has a known extension. */
    public static void checkReadable(Path path) throws SceneException {
        if (Files.notExists(path)) {
            throw new SceneException(path, "no such file or folder");
        }
        if (!Files.isReadable(path)) {
            throw new SceneException(path, "cannot be read; check the path and its permissions");
        }
        if (Files.isDirectory(path)) {
            return;
        }
        if (!Files.isRegularFile(path)) {
            throw new SceneException(path, "not a regular file");
        }
        if (!Gallery.isImage(path) && !isModel(path)) {
            String extension = PathNames.extension(path);
            String cause = extension.isEmpty()
                    ? "its name has no extension"
                    : "Mipscope does not read ." + extension + " files";
            throw new SceneException(
                    path,
                    cause + "; a scene is a .gltf, .glb, .obj or .fbx file, an image (" + ImageKind.NAMES
                            + ") or a folder of images");
        }
    }

    /** Returns whether a name has a model's extension. The name need not be a valid path. */
    public static boolean isModelName(String file) {
        return Stream.concat(GLTF.stream(), CONVERTED.stream())
                .anyMatch(extension -> file.toLowerCase(Locale.ROOT).endsWith("." + extension));
    }

    static boolean isModel(Path path) {
        return isModelName(PathNames.name(path));
    }
}
