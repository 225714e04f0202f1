package dev.mipscope.scene.assimp;

import static org.lwjgl.assimp.Assimp.aiOrigin_CUR;
import static org.lwjgl.assimp.Assimp.aiOrigin_END;
import static org.lwjgl.assimp.Assimp.aiReturn_FAILURE;
import static org.lwjgl.assimp.Assimp.aiReturn_SUCCESS;
import static org.lwjgl.system.MemoryUtil.NULL;

import dev.mipscope.scene.model.PathNames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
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
import java.util.function.Predicate;
import java.util.stream.Stream;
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

    /** The material (MTL) files that have been read. */
    private final Set<Path> libraries = new LinkedHashSet<>();

    private final MtlLibrary materials = new MtlLibrary();
    private final Optional<FbxGraph> fbx;
    private final List<String> missing = new ArrayList<>();

    /** The bytes of each file that Assimp has open, by the address of its {@link AIFile}. */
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
        boolean isFbx = FbxBinaryReader.isBinary(modelBytes)
                || PathNames.extension(model).equals("fbx");
        fbx = isFbx ? Optional.of(new FbxGraph(modelBytes)) : Optional.empty();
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

    MtlLibrary materials() {
        return materials;
    }

    /** Returns an FBX file's objects and connections, or empty for an OBJ. */
    Optional<FbxGraph> fbx() {
        return fbx;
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

    /** Reads what follows {@code mtllib}: one name that may hold spaces, or several, and perhaps a comment. */
    private Optional<ByteBuffer> library(String line) {
        List<String> readings = MtlMapLine.withoutComments(line);
        List<Path> found = readings.stream()
                .flatMap(name -> AssetPathResolver.find(model, name).stream())
                .findFirst()
                .map(List::of)
                .orElseGet(() -> Stream.of(readings.get(readings.size() - 1).split("(?i)(?<=\\.mtl\"?)\\s+", -1))
                        .flatMap(name -> AssetPathResolver.find(model, name).stream())
                        .toList());
        StringBuilder declarations = new StringBuilder();
        for (Path file : found) {
            try {
                // An empty file, which a failed export leaves, counts as missing so that it gets a warning.
                if (Files.size(file) > 0) {
                    Predicate<String> exists = path -> AssetPathResolver.find(file, path)
                            .or(() -> AssetPathResolver.find(model, path))
                            .isPresent();
                    declarations.append(materials.read(load(file), exists)).append('\n');
                    libraries.add(file);
                }
            } catch (IOException e) {
                // No exception can pass through Assimp, and the model can be shown without its materials.
            }
        }
        return Optional.of(StandardCharsets.ISO_8859_1.encode(declarations.toString()))
                .filter(ByteBuffer::hasRemaining);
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
