package dev.mipscope.released;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What one release wrote and offered. Its files were made by running that release, and are never edited. */
record Release(String version) {
    static final Release V0_1_0 = new Release("0.1.0");

    List<String> lines(String file) throws IOException {
        return Files.readAllLines(root().resolve(file));
    }

    /** Copies all its files into a folder that a run may change. */
    void copyTo(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(root())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = folder.resolve(root().relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
    }

    private Path root() {
        return Path.of("src/test/resources/dev/mipscope/released", version);
    }
}
