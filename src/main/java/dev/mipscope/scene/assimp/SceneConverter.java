package dev.mipscope.scene.assimp;

import static org.lwjgl.assimp.Assimp.AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS;
import static org.lwjgl.assimp.Assimp.AI_CONFIG_IMPORT_FBX_READ_CAMERAS;
import static org.lwjgl.assimp.Assimp.AI_CONFIG_IMPORT_FBX_READ_LIGHTS;
import static org.lwjgl.assimp.Assimp.aiCreatePropertyStore;
import static org.lwjgl.assimp.Assimp.aiGetErrorString;
import static org.lwjgl.assimp.Assimp.aiImportFileExWithProperties;
import static org.lwjgl.assimp.Assimp.aiProcess_JoinIdenticalVertices;
import static org.lwjgl.assimp.Assimp.aiProcess_LimitBoneWeights;
import static org.lwjgl.assimp.Assimp.aiProcess_SortByPType;
import static org.lwjgl.assimp.Assimp.aiProcess_Triangulate;
import static org.lwjgl.assimp.Assimp.aiReleaseImport;
import static org.lwjgl.assimp.Assimp.aiReleasePropertyStore;
import static org.lwjgl.assimp.Assimp.aiSetImportPropertyInteger;

import dev.mipscope.scene.gltf.data.GltfBuilder;
import dev.mipscope.scene.model.FreeHeap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.lwjgl.assimp.AIPropertyStore;
import org.lwjgl.assimp.AIScene;

/** Imports a file with Assimp and converts the scene to glTF. */
final class SceneConverter {
    static final String NEEDS_MEMORY = "the model needs more memory than it may have; " + FreeHeap.ADVICE;

    private static final int STEPS = aiProcess_Triangulate
            | aiProcess_JoinIdenticalVertices
            | aiProcess_SortByPType
            | aiProcess_LimitBoneWeights;

    private SceneConverter() {}

    /** Converts the file at a path, which must be absolute. */
    static ConvertedModel convert(Path file) {
        List<String> warnings = new ArrayList<>();
        try (AssimpFileSystem files = new AssimpFileSystem(file)) {
            AIScene scene = load(files);
            try {
                files.missingLibrary()
                        .ifPresent(name -> warnings.add(
                                "its material file " + name + " is missing or empty, so it is drawn plain"));
                GltfBuilder gltf = new GltfBuilder();
                MaterialConverter materials = new MaterialConverter(scene, files, gltf);
                new NodeConverter(scene, files.fbx(), materials, gltf).write();
                if (!files.libraries().isEmpty()) {
                    files.materials().warning().ifPresent(warnings::add);
                }
                return new ConvertedModel(
                        gltf.json(),
                        gltf.binary(),
                        files.libraries().stream().map(Path::toString).toList(),
                        warnings);
            } finally {
                aiReleaseImport(scene);
            }
        }
    }

    private static AIScene load(AssimpFileSystem files) {
        AIPropertyStore options = Objects.requireNonNull(aiCreatePropertyStore());
        for (String off : List.of(
                AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS,
                AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
                AI_CONFIG_IMPORT_FBX_READ_LIGHTS)) {
            aiSetImportPropertyInteger(options, off, 0);
        }
        AIScene scene = aiImportFileExWithProperties(files.modelName(), STEPS, files.callbacks(), options);
        aiReleasePropertyStore(options);
        if (scene == null) {
            throw new ConversionException("Assimp cannot read it: "
                    + String.valueOf(aiGetErrorString()).strip());
        }
        return scene;
    }
}
