package dev.mipscope.scene.assimp;

import dev.mipscope.scene.gltf.GltfImporter;
import dev.mipscope.scene.model.ChildJvm;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.ModelOutline;
import dev.mipscope.scene.model.SceneException;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Reads an OBJ or FBX file by running {@link ConverterMain} in a child process. */
public final class AssimpImporter {
    private AssimpImporter() {}

    /** Converts a file to glTF and reads the result. Any thread may call this. */
    public static ModelDraft read(Path file, Consumer<String> warnings) throws SceneException {
        return convert(file).draft(file, warnings);
    }

    /** Lists the textures and object names that a file would add. Any thread may call this. */
    public static ModelOutline outline(Path file) throws SceneException {
        ConvertedModel converted = convert(file);
        return GltfImporter.outline(file, converted.json(), converted.binary());
    }

    private static ConvertedModel convert(Path file) throws SceneException {
        Process process = start(file);
        try (DataOutputStream request = new DataOutputStream(process.getOutputStream());
                DataInputStream answer = new DataInputStream(process.getInputStream())) {
            request.writeUTF(file.toAbsolutePath().toString());
            request.flush();
            return ConvertedModel.read(answer);
        } catch (ConversionException e) {
            throw new SceneException(file, String.valueOf(e.getMessage()), e);
        } catch (IOException e) {
            throw new SceneException(
                    file,
                    "Assimp crashed while reading it; it may be damaged, have a cycle among its nodes, or be too large",
                    e);
        } finally {
            process.destroyForcibly();
        }
    }

    private static Process start(Path file) throws SceneException {
        try {
            return ChildJvm.start(ConverterMain.class);
        } catch (IOException e) {
            throw new SceneException(file, "Java could not be started to read it: " + e.getMessage(), e);
        }
    }
}
