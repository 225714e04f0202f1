package dev.mipscope.runtime.load;

import dev.mipscope.api.Compression;
import dev.mipscope.api.MipSource;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.api.TextureSampler;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.ClosedFileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Identifies a loaded image. Two requests share a texture if they name the same bytes of the same version of a file and
 * cook to the same texels, whatever Compression the settings give them, or if they have the same {@link MipSource}.
 * They must also agree in their {@link Choices}.
 *
 * @param version the file's modification time, so that a file saved since is loaded afresh
 * @param checksum the checksum of a stream's bytes; 0 for any other image
 * @param offsetBytes where the image starts in its file
 * @param bytes the encoded image, if the request holds it in memory
 * @param kind COLOR for every kind of colour, because {@code variant} differs wherever their cooked data does
 * @param variant the cooker's key, which is equal for requests of one image that give the same texels
 */
public record ImageKey(
        Path file,
        String version,
        long checksum,
        long offsetBytes,
        Optional<ByteBuffer> bytes,
        Optional<SourceIdentity> source,
        int width,
        int height,
        TextureKind kind,
        String variant,
        Choices choices) {

    /** The options of a request that two requests must agree in to share a texture. */
    record Choices(
            boolean flipped, Optional<Boolean> srgb, Optional<Compression> compression, TextureSampler sampler) {}

    /** Compares a host's sources by identity, so that their own {@code equals} cannot put one picture in another's place. */
    record SourceIdentity(MipSource source) {
        @Override
        public boolean equals(Object other) {
            return other instanceof SourceIdentity that && that.source == source;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(source);
        }
    }

    /** Returns whether the request's file is still the one that this key was made from. It reads the disk. */
    public boolean isCurrent(TextureRequest request) {
        return equals(of(request, checksum, width, height, variant));
    }

    /** Makes the key of a request. It reads the disk, so call it on the thread that cooks. */
    static ImageKey of(TextureRequest request, long checksum, int width, int height, String variant) {
        Path file = request.file().toAbsolutePath().normalize();
        String version = "missing";
        try {
            if (request.source().isEmpty() && request.stream().isEmpty()) {
                version = Files.getLastModifiedTime(file).toString();
                file = file.toRealPath();
            }
        } catch (IOException | ClosedFileSystemException e) {
            // The cooker has reported it; requests for the same missing file share one placeholder.
        }
        boolean usesAlpha = request.kind() == TextureKind.BLENDED_COLOR
                || request.kind() == TextureKind.MASKED_COLOR
                || request.kind() == TextureKind.PACKED_COLOR;
        return new ImageKey(
                file,
                version,
                checksum,
                request.offsetBytes(),
                request.bytes().map(ByteBuffer::wrap),
                request.source().map(SourceIdentity::new),
                width,
                height,
                usesAlpha ? TextureKind.COLOR : request.kind(),
                variant,
                new Choices(
                        request.isFlipped(),
                        request.srgb(),
                        request.compression(),
                        request.sampler().orElse(TextureSampler.DEFAULT)));
    }
}
