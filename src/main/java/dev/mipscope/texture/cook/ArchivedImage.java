package dev.mipscope.texture.cook;

import dev.mipscope.api.TextureRequest;
import dev.mipscope.base.FileFaults;
import dev.mipscope.base.Units;
import dev.mipscope.texture.FileStamp;
import dev.mipscope.texture.ImageSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.nio.file.ClosedFileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.zip.CRC32C;

/**
 * An image in a jar, a zip or another file system that cannot seek, or in a host's stream. It must be read whole, so
 * its levels stream from the cache. Its bytes are needed again only if the cache entry is lost, so they are held by a
 * soft reference.
 */
public final class ArchivedImage {
    private static final int MAX_MEGABYTES = 1024;

    private final ImageSource source;
    private final Optional<TextureRequest.StreamSource> stream;
    private SoftReference<byte[]> cachedBytes = new SoftReference<>(null);
    private OptionalLong checksum = OptionalLong.empty();

    private ArchivedImage(ImageSource source, Optional<TextureRequest.StreamSource> stream) {
        this.source = source;
        this.stream = stream;
    }

    public static ArchivedImage ofStream(TextureRequest.StreamSource stream, Path origin) {
        return new ArchivedImage(new ImageSource.File(origin), Optional.of(stream));
    }

    static ImageSource wrapIfArchived(ImageSource source) {
        return source instanceof ImageSource.Bytes || !ImageSource.isArchived(source.origin())
                ? source
                : new ArchivedImage(source, Optional.empty()).asBytes();
    }

    public ImageSource asBytes() {
        return new ImageSource.Bytes(this::bytes, source.origin(), source.describe());
    }

    /**
     * Lets go of the bytes until they are next needed. Returns their length in the high 32 bits and their checksum in
     * the low 32, or empty if none were read.
     */
    public synchronized OptionalLong release() {
        cachedBytes.clear();
        return checksum;
    }

    private synchronized byte[] bytes() {
        byte[] bytes = cachedBytes.get();
        if (bytes == null) {
            try {
                bytes = checkUnchanged(read());
            } catch (IOException e) {
                throw new UncheckedIOException(FileFaults.cause(e), e);
            }
            cachedBytes = new SoftReference<>(bytes);
        }
        return bytes;
    }

    private byte[] read() throws IOException {
        try {
            if (stream.isPresent()) {
                return readWhole(stream.get());
            }
            long fileBytes = FileStamp.of(source.origin()).sizeBytes();
            ImageSource.Range range = source instanceof ImageSource.Range part
                    ? part
                    : new ImageSource.Range(source.origin(), 0, fileBytes);
            if (range.sizeBytes() > (long) MAX_MEGABYTES * Units.MB) {
                throw new IOException("the image is too large: in an archive, the limit is " + MAX_MEGABYTES + " MB");
            }
            if (range.sizeBytes() > fileBytes - range.offsetBytes()) {
                throw new IOException("the image is truncated: its " + range.sizeBytes()
                        + " bytes do not lie within the file's " + fileBytes);
            }
            try (InputStream in = Files.newInputStream(source.origin())) {
                in.skipNBytes(range.offsetBytes());
                return in.readNBytes((int) range.sizeBytes());
            }
        } catch (ClosedFileSystemException e) {
            throw new IOException("its file system has been closed", e);
        } catch (OutOfMemoryError e) {
            throw new IOException(
                    "an image in an archive or a stream is read whole, and this one does not fit in the Java heap", e);
        }
    }

    private static byte[] readWhole(TextureRequest.StreamSource stream) throws IOException {
        try (InputStream in = stream.open()) {
            byte[] bytes = in.readNBytes(MAX_MEGABYTES * Units.MB);
            if (in.read() >= 0) {
                throw new IOException("the image is too large: in a stream, the limit is " + MAX_MEGABYTES + " MB");
            }
            return bytes;
        } catch (RuntimeException e) {
            throw new IOException("its stream threw " + e, e);
        }
    }

    private byte[] checkUnchanged(byte[] bytes) throws IOException {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        long found = (long) bytes.length << Integer.SIZE | crc.getValue();
        if (checksum.orElse(found) != found) {
            throw new IOException("the file was changed or replaced after it was opened");
        }
        checksum = OptionalLong.of(found);
        return bytes;
    }
}
