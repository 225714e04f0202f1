package dev.mipscope.scene.assimp;

import dev.mipscope.scene.gltf.GltfImporter;
import dev.mipscope.scene.model.ChildJvm;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.SceneException;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A model converted to glTF, and the protocol that sends it, or an error, from the child process to its parent.
 *
 * @param libraries the material files that were read
 */
record ConvertedModel(ByteBuffer json, ByteBuffer binary, List<String> libraries, List<String> warnings) {
    /** The first word of an answer that holds a model: "MODL" in ASCII. */
    private static final int MODEL = 0x4D4F444C;

    /** The first word of an answer that holds an error message: "REFU" in ASCII. */
    private static final int REFUSAL = 0x52454655;

    static ConvertedModel read(DataInputStream in) throws IOException {
        int kind = in.readInt();
        if (kind == REFUSAL) {
            throw new ConversionException(readText(in));
        }
        if (kind != MODEL) {
            throw new IOException("the answer starts with " + Integer.toHexString(kind));
        }
        return new ConvertedModel(readBytes(in), readBytes(in), readTexts(in), readTexts(in));
    }

    static void writeRefusal(DataOutputStream out, String cause) throws IOException {
        out.writeInt(REFUSAL);
        ChildJvm.writeBytes(out, StandardCharsets.UTF_8.encode(cause));
    }

    void write(DataOutputStream out) throws IOException {
        out.writeInt(MODEL);
        ChildJvm.writeBytes(out, json);
        ChildJvm.writeBytes(out, binary);
        for (List<String> texts : List.of(libraries, warnings)) {
            out.writeInt(texts.size());
            for (String text : texts) {
                ChildJvm.writeBytes(out, StandardCharsets.UTF_8.encode(text));
            }
        }
    }

    ModelDraft draft(Path file, Consumer<String> listener) throws SceneException {
        warnings.forEach(warning -> listener.accept(file + ": " + warning));
        ModelDraft draft = GltfImporter.read(file, json, binary, listener);
        List<Path> files =
                Stream.concat(Stream.of(file), libraries.stream().map(Path::of)).toList();
        return new ModelDraft(draft.requests(), files, draft.finisher());
    }

    private static ByteBuffer readBytes(DataInputStream in) throws IOException {
        int sizeBytes = in.readInt();
        if (sizeBytes > Runtime.getRuntime().maxMemory() / 4) {
            throw new ConversionException(SceneConverter.NEEDS_MEMORY);
        }
        return ChildJvm.readBytes(in, sizeBytes);
    }

    private static String readText(DataInputStream in) throws IOException {
        return StandardCharsets.UTF_8.decode(readBytes(in)).toString();
    }

    private static List<String> readTexts(DataInputStream in) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
            texts.add(readText(in));
        }
        return texts;
    }
}
