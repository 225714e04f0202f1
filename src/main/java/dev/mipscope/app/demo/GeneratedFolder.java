package dev.mipscope.app.demo;

import dev.mipscope.base.WholeFiles;
import dev.mipscope.texture.cook.CookProgress;
import dev.mipscope.texture.cook.ParallelMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A folder of generated files that appears whole or not at all. The contents must be the same on every run, so that
 * concurrent runs need no lock.
 */
final class GeneratedFolder {
    private GeneratedFolder() {}

    /**
     * Writes the {@code files} that are missing from the folder, or empty. Progress is reported on the calling thread.
     */
    static void ensure(Path folder, Map<String, Supplier<byte[]>> files, CookProgress progress) throws IOException {
        List<Map.Entry<String, Supplier<byte[]>>> missing = files.entrySet().stream()
                .filter(file -> folder.resolve(file.getKey()).toFile().length() == 0)
                .toList();
        if (missing.isEmpty()) {
            return;
        }
        Path draft = WholeFiles.temporaryBeside(folder);
        Files.createDirectories(draft);
        try {
            progress.update(0, missing.size());
            List<Optional<IOException>> faults = ParallelMap.map(
                    missing,
                    file -> write(draft.resolve(file.getKey()), file.getValue()),
                    done -> progress.update(done, missing.size()));
            for (Optional<IOException> fault : faults) {
                if (fault.isPresent()) {
                    throw fault.get();
                }
            }
            publish(draft, folder, missing.stream().map(Map.Entry::getKey).toList());
        } finally {
            if (Files.exists(draft)) {
                WholeFiles.deleteTree(draft);
            }
        }
    }

    private static Optional<IOException> write(Path file, Supplier<byte[]> content) {
        byte[] bytes = content.get();
        try {
            WholeFiles.write(file, out -> out.write(bytes));
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(e);
        }
    }

    private static void publish(Path draft, Path folder, List<String> names) throws IOException {
        try {
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            if (!Files.isDirectory(folder)) {
                throw e;
            }
            // The folder exists because only some files were missing, or because another run created it first.
            for (String name : names) {
                Files.move(draft.resolve(name), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }
}
