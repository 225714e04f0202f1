package dev.mipscope.base;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes files that appear whole or not at all: beside the target first, then moved over it. It is for the files that
 * Mipscope names itself; one that a user names is an {@link OutputFile}. Any thread may call it.
 */
public final class WholeFiles {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final Pattern TEMPORARY = Pattern.compile("\\.mipscope-(\\d{1,18})-[0-9a-f]+\\.tmp");
    /** A temporary file untouched for this long is abandoned, even if its process id is in use again. */
    private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

    /** Produces a file's bytes. It may close the stream, and must flush whatever it wraps around it. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private WholeFiles() {}

    /**
     * Writes a file, making missing folders, following a link, and keeping the permissions of a file that it replaces.
     * A device or a pipe is written to directly.
     *
     * @throws IOException with a message that names the file and the cause; an earlier file is then untouched
     */
    public static void write(Path file, Content content) throws IOException {
        try {
            if (Files.isDirectory(file)) {
                throw new IOException("it is a folder");
            } else if (!Files.exists(file)) {
                makeFolder(file.toAbsolutePath().resolveSibling(""));
                replace(file, content, true);
            } else if (!Files.isWritable(file)) {
                throw new AccessDeniedException(file.toString());
            } else if (Files.isRegularFile(file)) {
                replace(file.toRealPath(), content, true);
            } else {
                try (OutputStream out = Files.newOutputStream(file)) {
                    content.writeTo(out);
                }
            }
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    static IOException cannotWrite(Path file, IOException cause) {
        return new IOException("Cannot write " + file + ": " + FileFaults.cause(cause) + ".", cause);
    }

    /** Returns an unused name for a temporary file or folder, of the form that {@link #deleteAbandoned} cleans up. */
    public static Path temporaryBeside(Path target) {
        return target.resolveSibling(".mipscope-" + ProcessHandle.current().pid() + "-"
                + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
    }

    /** Deletes the temporary files that killed runs left in a folder. */
    public static void deleteAbandoned(Path folder) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, ".mipscope-*.tmp")) {
            for (Path file : files) {
                Matcher name = TEMPORARY.matcher(String.valueOf(file.getFileName()));
                try {
                    if (name.matches() && (!isRunning(name.group(1)) || isStale(file))) {
                        deleteTree(file);
                    }
                } catch (NoSuchFileException e) {
                    // The file's writer has just finished.
                }
            }
        }
    }

    /** Deletes a file, or a folder with all that is in it. Links are not followed. */
    public static void deleteTree(Path root) throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path each : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(each);
            }
        } catch (UncheckedIOException e) {
            throw new IOException(e);
        }
    }

    private static boolean isRunning(String processId) {
        return ProcessHandle.of(Long.parseLong(processId)).isPresent();
    }

    private static boolean isStale(Path file) throws IOException {
        return Files.getLastModifiedTime(file)
                .toInstant()
                .isBefore(Instant.now().minus(ABANDONED_AFTER));
    }

    /**
     * Makes a folder and its parents. Unlike {@link Files#createDirectories} on JDK 17, this accepts a link to a
     * folder.
     */
    public static void makeFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    /**
     * Writes a file atomically into an existing folder. Exceptions are passed on as they are.
     *
     * @param durable whether to wait for the disk, so that not even a power cut leaves a partial file
     */
    public static void replace(Path file, Content content, boolean durable) throws IOException {
        // Files.createTempFile is not used, because the finished file would keep its owner-only permissions.
        Path temporary = temporaryBeside(file);
        OutputStream created = Files.newOutputStream(temporary, StandardOpenOption.CREATE_NEW);
        try {
            try (OutputStream out = new BufferedOutputStream(created, BUFFER_BYTES)) {
                PosixFileAttributeView earlier = Files.getFileAttributeView(file, PosixFileAttributeView.class);
                if (earlier != null && Files.exists(file)) {
                    Files.setPosixFilePermissions(
                            temporary, earlier.readAttributes().permissions());
                }
                content.writeTo(out);
            }
            if (durable) {
                try (FileChannel channel = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
                    channel.force(false);
                }
            }
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }
}
