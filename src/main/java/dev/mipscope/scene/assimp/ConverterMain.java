package dev.mipscope.scene.assimp;

import dev.mipscope.base.Units;
import dev.mipscope.scene.gltf.data.GltfException;
import dev.mipscope.scene.model.ChildJvm;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The child process in which Assimp runs. It reads a path from standard input, and writes the result to standard
 * output.
 */
final class ConverterMain {
    /** The time limit is this, plus one second for every {@link #BYTES_PER_FURTHER_SECOND} bytes of the file. */
    private static final long BASE_SECONDS = 60;

    private static final long BYTES_PER_FURTHER_SECOND = 1 << 19;

    /** Assimp walks nodes recursively, and a stack of this size lets it go some thousands deep. */
    private static final long STACK_BYTES = 64 * Units.MB;

    private ConverterMain() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path file = Path.of(new DataInputStream(System.in).readUTF());
        long limitSeconds = BASE_SECONDS + file.toFile().length() / BYTES_PER_FURTHER_SECOND;
        FutureTask<ConvertedModel> work = new FutureTask<>(() -> SceneConverter.convert(file));
        new Thread(null, work, "mipscope-assimp", STACK_BYTES).start();
        new Thread(ConverterMain::endWithParent, "mipscope-parent").start();
        try (DataOutputStream out = ChildJvm.openAnswerStream()) {
            try {
                work.get(limitSeconds, TimeUnit.SECONDS).write(out);
            } catch (TimeoutException e) {
                ConvertedModel.writeRefusal(
                        out, "Assimp did not finish reading it within the limit of " + limitSeconds + " s");
            } catch (ExecutionException e) {
                ConvertedModel.writeRefusal(out, describe(e.getCause()));
            }
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private static String describe(@Nullable Throwable fault) {
        if (fault instanceof ConversionException || fault instanceof GltfException) {
            return String.valueOf(fault.getMessage());
        }
        return fault instanceof OutOfMemoryError
                ? SceneConverter.NEEDS_MEMORY
                : "it could not be converted (" + fault + ")";
    }

    /** Halts when standard input closes, which happens however the parent ends. */
    private static void endWithParent() {
        try {
            System.in.readAllBytes();
        } catch (IOException e) {
            // A broken pipe also means that the parent has ended.
        }
        Runtime.getRuntime().halt(1);
    }
}
