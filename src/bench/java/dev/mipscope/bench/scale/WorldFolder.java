package dev.mipscope.bench.scale;

import dev.mipscope.app.demo.model.GltfWriter;
import dev.mipscope.base.FileFaults;
import dev.mipscope.base.WholeFiles;
import dev.mipscope.console.text.Formats;
import dev.mipscope.texture.cook.ParallelMap;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Writes a {@link City} into a new folder, which appears whole or not at all. */
final class WorldFolder {
    /** Thrown before anything is written. */
    static final class NoRoomException extends IOException {
        NoRoomException(String message) {
            super(message);
        }
    }

    private static final String SCENE = "world.gltf";
    private static final String BUFFER = "world.bin";

    /** A texture's share of the glTF, and what a file system adds to a file and its folder. */
    private static final long OVERHEAD_BYTES = 12 << 10;

    /** This much is left free, so that other programs do not find the disk full. */
    private static final long SPARE_BYTES = 256 << 20;

    private WorldFolder() {}

    /** Returns the scene of a city in the benchmarks' work folder, and writes it there on the first call. */
    static Path kept(City city, Path work) throws IOException {
        Path folder = work.resolve(
                "city-" + city.houses() + "x" + city.sideTexels() + (city.namesClash() ? "-clashing" : ""));
        return Files.exists(folder) ? folder.resolve(SCENE) : write(city, folder, done -> {});
    }

    /**
     * Returns the scene's file.
     *
     * @param progress hears how many textures have been written
     * @throws IOException with a message for the user
     */
    static Path write(City city, Path folder, IntConsumer progress) throws IOException {
        if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException(folder + " is already there. Name a folder that is not; nothing is written over.");
        }
        Path parent = folder.toAbsolutePath().normalize().getParent();
        try {
            WholeFiles.makeFolder(parent);
            WholeFiles.deleteAbandoned(parent);
            checkRoom(city, parent);
            Path draft = Files.createDirectory(WholeFiles.temporaryBeside(parent.resolve(SCENE)));
            try {
                fill(city, draft, progress);
                Files.move(draft, folder);
            } finally {
                if (Files.exists(draft)) {
                    WholeFiles.deleteTree(draft);
                }
            }
        } catch (NoRoomException e) {
            throw e;
        } catch (IOException e) {
            throw new IOException("Cannot write " + folder + ": " + FileFaults.cause(e) + ".", e);
        }
        return folder.resolve(SCENE);
    }

    private static void checkRoom(City city, Path parent) throws IOException {
        long neededBytes = city.textureBytes() + city.textureCount() * OVERHEAD_BYTES + SPARE_BYTES;
        long freeBytes = Files.getFileStore(parent).getUsableSpace();
        if (neededBytes > freeBytes) {
            throw new NoRoomException("The world needs " + Formats.megabytes(neededBytes) + " free in " + parent
                    + ", which has " + Formats.megabytes(freeBytes) + ".");
        }
    }

    private static void fill(City city, Path draft, IntConsumer progress) throws IOException {
        GltfWriter gltf = city.gltf();
        Files.write(draft.resolve(BUFFER), gltf.buffer());
        Files.write(draft.resolve(SCENE), gltf.json(BUFFER));
        TexturePainter painter = new TexturePainter(city.sideTexels());
        // A fault is handed back, not thrown, so that no thread is still writing when the draft is deleted.
        List<Optional<IOException>> faults = ParallelMap.map(
                IntStream.range(0, city.textureCount()).boxed().toList(),
                texture -> paint(painter, texture, draft.resolve(city.pathOf(texture) + ".dds")),
                progress);
        for (Optional<IOException> fault : faults) {
            if (fault.isPresent()) {
                throw fault.get();
            }
        }
    }

    private static Optional<IOException> paint(TexturePainter painter, int number, Path file) {
        try {
            WholeFiles.makeFolder(file.getParent());
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
                painter.write(number, out);
            }
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(e);
        }
    }
}
