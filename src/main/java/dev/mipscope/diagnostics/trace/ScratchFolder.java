package dev.mipscope.diagnostics.trace;

import dev.mipscope.base.FileFaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary folder for a copy of a trace and for an ini file of trial cuts. Closing it deletes all three. */
public record ScratchFolder(Path folder) implements AutoCloseable {
    static ScratchFolder create() throws IOException {
        try {
            return new ScratchFolder(Files.createTempDirectory("mipscope-trace"));
        } catch (IOException e) {
            throw new IOException(
                    "Cannot make a temporary folder in " + System.getProperty("java.io.tmpdir") + ": "
                            + FileFaults.cause(e) + ".",
                    e);
        }
    }

    Path trace() {
        return folder.resolve("now.trace");
    }

    public Path ini() {
        return folder.resolve("cuts.ini");
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(trace());
        Files.deleteIfExists(ini());
        Files.deleteIfExists(folder);
    }
}
