package dev.mipscope.base;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file that the user has asked for, which replaces neither a file that the run uses nor one of another kind; see
 * {@link FileGuard}. Each exception has a message that names the file and the cause, and leaves an earlier file
 * untouched. Any thread may use it.
 */
public final class OutputFile {
    private final Path path;
    private final FileKind kind;
    private final FileGuard guard;

    OutputFile(Path path, FileKind kind, FileGuard guard) {
        this.path = path;
        this.kind = kind;
        this.guard = guard;
    }

    /** Returns the path as the user spelled it. */
    public Path path() {
        return path;
    }

    /**
     * Returns whether the file is a pipe or a device, where a second write follows the first instead of replacing it.
     */
    public boolean isStream() {
        return Files.exists(path) && !Files.isRegularFile(path);
    }

    /** Throws if the file cannot be written, so that a command fails before its work and not after. */
    public void check() throws IOException {
        try {
            checkPlace();
            checkRule();
        } catch (IOException e) {
            throw WholeFiles.cannotWrite(path, e);
        }
    }

    /**
     * Writes the file whole or not at all. The content may take long, so the check of what may be replaced is made once
     * it is ready.
     */
    public void write(WholeFiles.Content content) throws IOException {
        WholeFiles.write(path, out -> {
            content.writeTo(out);
            checkRule();
        });
    }

    /** Writes a text in UTF-8, whole or not at all. */
    public void writeText(String text) throws IOException {
        write(out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    /** Opens the file for writing in place, which suits a file that is useful while it grows. */
    public OutputStream open() throws IOException {
        check();
        try {
            WholeFiles.makeFolder(path.toAbsolutePath().resolveSibling(""));
            return Files.newOutputStream(path);
        } catch (IOException e) {
            throw WholeFiles.cannotWrite(path, e);
        }
    }

    /** Saves a text that could not be written to this file in a new temporary file, and returns that file. */
    public Path rescue(String text) throws IOException {
        return Files.writeString(Files.createTempFile("mipscope-", "-" + path.getFileName()), text);
    }

    private void checkPlace() throws IOException {
        Path existing = path.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        if (Files.isDirectory(path)) {
            throw new IOException("it is a folder");
        } else if (!Files.exists(path) && !Files.isDirectory(existing)) {
            throw new IOException(existing + " is not a folder");
        } else if (!Files.isWritable(existing)) {
            throw new AccessDeniedException(existing.toString());
        }
    }

    /**
     * Throws if the path is an ordinary file that must not be replaced. A pipe or a device holds nothing that could be
     * lost.
     */
    private void checkRule() throws IOException {
        if (Files.isRegularFile(path)) {
            guard.checkReplaceable(path, kind);
        }
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
