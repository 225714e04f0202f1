package dev.mipscope.bench.sponza;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Decides whether the operating system holds a folder's files in memory. */
final class FileCache {
    private FileCache() {}

    static void fill(Path folder) throws IOException {
        for (Path file : files(folder)) {
            Files.readAllBytes(file);
        }
    }

    /** Drops the files from the cache through GNU dd, because Java has no call for that. */
    static void evict(Path folder) throws IOException {
        for (Path file : files(folder)) {
            try (FileChannel channel = FileChannel.open(file)) {
                // Pages that are not yet written would stay.
                channel.force(false);
            }
            Process dd = new ProcessBuilder("dd", "if=" + file, "iflag=nocache", "count=0", "status=none")
                    .redirectError(Redirect.INHERIT)
                    .start();
            if (dd.onExit().join().exitValue() != 0) {
                throw new IOException("dd could not drop " + file + " from the file cache");
            }
        }
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }
}
