package dev.mipscope.texture;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Where the bytes of an image file are. Its format is told from those bytes, never from a name. */
public sealed interface ImageSource {
    /** Returns the image's file or, for an embedded image, the file that holds it. */
    Path origin();

    /** Names the image in a message. */
    String describe();

    /** Returns whether a file lies outside the default file system, as in a jar. */
    static boolean isArchived(Path file) {
        return !file.getFileSystem().equals(FileSystems.getDefault());
    }

    /** Returns a file's name for a message, including the archive that it lies in, if any. */
    static String nameOf(Path file) {
        return isArchived(file) ? file.getFileSystem() + "!" + file.toAbsolutePath() : file.toString();
    }

    /** A whole file. */
    record File(Path origin) implements ImageSource {
        @Override
        public String describe() {
            return nameOf(origin);
        }
    }

    /** Part of a file, such as an image inside a GLB. */
    record Range(Path origin, long offsetBytes, long sizeBytes) implements ImageSource {
        @Override
        public String describe() {
            return nameOf(origin) + " (the image at byte " + offsetBytes + ")";
        }
    }

    /** Bytes in memory, such as those of a data URI. They are not copied, and are compared by identity. */
    final class Bytes implements ImageSource {
        private final Supplier<byte[]> bytes;
        private final Path origin;
        private final String description;

        public Bytes(byte[] bytes, Path origin) {
            this(() -> bytes, origin, nameOf(origin) + " (an embedded image)");
        }

        public Bytes(Supplier<byte[]> bytes, Path origin, String description) {
            this.bytes = bytes;
            this.origin = origin;
            this.description = description;
        }

        /** Throws {@link java.io.UncheckedIOException} if the bytes lie in an archive that cannot be read. */
        public byte[] bytes() {
            return bytes.get();
        }

        @Override
        public Path origin() {
            return origin;
        }

        @Override
        public String describe() {
            return description;
        }
    }
}
