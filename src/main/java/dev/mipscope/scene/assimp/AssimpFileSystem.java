package dev.mipscope.scene.assimp;

import static org.lwjgl.assimp.Assimp.aiOrigin_CUR;
import static org.lwjgl.assimp.Assimp.aiOrigin_END;
import static org.lwjgl.assimp.Assimp.aiReturn_FAILURE;
import static org.lwjgl.assimp.Assimp.aiReturn_SUCCESS;
import static org.lwjgl.system.MemoryUtil.NULL;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.lwjgl.assimp.AIFile;
import org.lwjgl.assimp.AIFileIO;
import org.lwjgl.system.MemoryUtil;

/**
 * The read-only file system that Assimp sees: the model and its material files. Assimp opens nothing itself, so no name
 * in a model can lead it to a network share, a pipe or a device.
 */
final class AssimpFileSystem implements AutoCloseable {
    private final Path model;
    private final ByteBuffer modelBytes;
    private final Set<Path> libraries = new LinkedHashSet<>();
    private final MtlMapTransforms placings = new MtlMapTransforms();
    private final List<String> missing = new ArrayList<>();
    private final Map<Long, ByteBuffer> open = new HashMap<>();

    private final AIFileIO callbacks = AIFileIO.calloc()
            .OpenProc((io, name, mode) -> open(AssimpValues.text(MemoryUtil.memByteBufferNT1(name))))
            .CloseProc((io, file) -> close(file));

    /** The template that is copied for each file that Assimp opens. */
    private final AIFile reader = AIFile.calloc()
            .ReadProc(this::read)
            .SeekProc(this::seek)
            .TellProc(file -> bytes(file).position())
            .FileSizeProc(file -> bytes(file).limit());

    AssimpFileSystem(Path model) {
        this.model = model;
        try {
            modelBytes = load(model);
        } catch (IOException e) {
            throw new ConversionException("the file cannot be read: " + e.getMessage(), e);
        }
        if (!modelBytes.hasRemaining()) {
            throw new ConversionException("the file is empty");
        }
        FbxValidator.check(modelBytes);
    }

    Path model() {
        return model;
    }

    /** Returns the name under which Assimp must open the model. */
    String modelName() {
        return String.valueOf(model.getFileName()).replace('\\', '_');
    }

    AIFileIO callbacks() {
        return callbacks;
    }

    List<Path> libraries() {
        return List.copyOf(libraries);
    }

    MtlMapTransforms placings() {
        return placings;
    }

    /** Returns the name of the missing material file, if no material file at all was found. */
    Optional<String> missingLibrary() {
        return libraries.isEmpty() ? missing.stream().findFirst() : Optional.empty();
    }

    @Override
    public void close() {
        callbacks.OpenProc().free();
        callbacks.CloseProc().free();
        callbacks.free();
        reader.ReadProc().free();
        reader.SeekProc().free();
        reader.TellProc().free();
        reader.FileSizeProc().free();
        reader.free();
    }

    private long open(String name) {
        Optional<ByteBuffer> found = name.equals(modelName()) ? Optional.of(modelBytes.duplicate()) : library(name);
        if (found.isEmpty()) {
            missing.add(name);
            return NULL;
        }
        long file = AIFile.malloc().set(reader).address();
        open.put(file, found.get());
        return file;
    }

    private Optional<ByteBuffer> library(String name) {
        Optional<Path> file = AssetPathResolver.find(model, name);
        try {
            // A failed export leaves an empty file, whose textures must not go missing without a word.
            if (file.isPresent() && Files.size(file.get()) > 0) {
                ByteBuffer bytes = load(file.get());
                if (libraries.add(file.get())) {
                    placings.read(AssimpValues.text(bytes.duplicate()));
                }
                return Optional.of(bytes);
            }
            return Optional.empty();
        } catch (IOException e) {
            // No exception can pass through Assimp, and the model can be shown without its materials.
            return Optional.empty();
        }
    }

    private void close(long file) {
        open.remove(file);
        MemoryUtil.nmemFree(file);
    }

    private ByteBuffer bytes(long file) {
        return Objects.requireNonNull(open.get(file));
    }

    private long read(long file, long target, long itemBytes, long wantedItems) {
        ByteBuffer source = bytes(file);
        long items = itemBytes <= 0 ? 0 : Math.max(0, Math.min(wantedItems, source.remaining() / itemBytes));
        int sizeBytes = (int) (items * itemBytes);
        if (sizeBytes > 0) {
            MemoryUtil.memByteBuffer(target, sizeBytes).put(0, source, source.position(), sizeBytes);
            source.position(source.position() + sizeBytes);
        }
        return items;
    }

    private int seek(long file, long offset, int origin) {
        ByteBuffer source = bytes(file);
        long target =
                offset + (origin == aiOrigin_CUR ? source.position() : origin == aiOrigin_END ? source.limit() : 0);
        if (target < 0 || target > source.limit()) {
            return aiReturn_FAILURE;
        }
        source.position((int) target);
        return aiReturn_SUCCESS;
    }

    private static ByteBuffer load(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            if (channel.size() > Integer.MAX_VALUE) {
                throw new IOException("it is past the limit of 2 GB");
            }
            return AssimpValues.withoutByteOrderMark(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
        }
    }
}
