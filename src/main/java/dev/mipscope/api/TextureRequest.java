package dev.mipscope.api;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * An image to load as a texture: PNG, JPEG, DDS, KTX, WebP, TGA, HDR, BMP, GIF or TIFF, told apart by content, or the
 * host's own {@link MipSource}. Immutable.
 */
public final class TextureRequest {
    private record Image(
            Path file, long offsetBytes, OptionalLong sizeBytes, Optional<byte[]> bytes, Optional<MipSource> source) {
        Image {
            Objects.requireNonNull(file, bytes.isPresent() ? "origin" : "file");
        }

        Image(Path file, long offsetBytes, OptionalLong sizeBytes, Optional<byte[]> bytes) {
            this(file, offsetBytes, sizeBytes, bytes, Optional.empty());
        }
    }

    private final String name;
    private final TextureKind kind;
    private final Image image;
    private final float alphaCutoff;
    private final Optional<String> group;
    private final int cinematicMips;
    private final boolean required;

    private TextureRequest(String name, TextureKind kind, Image image) {
        this(name, kind, image, 0.5f, Optional.empty(), 0, false);
    }

    private TextureRequest(
            String name,
            TextureKind kind,
            Image image,
            float alphaCutoff,
            Optional<String> group,
            int cinematicMips,
            boolean required) {
        this.name = Objects.requireNonNull(name, "name");
        this.kind = Objects.requireNonNull(kind, "kind");
        this.image = image;
        this.alphaCutoff = alphaCutoff;
        this.group = group;
        this.cinematicMips = cinematicMips;
        this.required = required;
    }

    /**
     * An image file. One in another file system, such as a jar's, is read whole when it loads and streams from the cache.
     * Keep that file system open, as it is read again if the cache loses the image.
     */
    public static TextureRequest ofFile(String name, TextureKind kind, Path file) {
        return new TextureRequest(name, kind, new Image(file, 0, OptionalLong.empty(), Optional.empty()));
    }

    /** An image stored inside a larger file, such as a GLB or a pack. */
    public static TextureRequest ofRange(String name, TextureKind kind, Path file, long offsetBytes, long sizeBytes) {
        if (offsetBytes < 0 || sizeBytes < 0) {
            throw new IllegalArgumentException("offsetBytes=" + offsetBytes + " sizeBytes=" + sizeBytes);
        }
        return new TextureRequest(
                name, kind, new Image(file, offsetBytes, OptionalLong.of(sizeBytes), Optional.empty()));
    }

    /** An encoded image in memory, which the caller must not change afterwards. Messages name {@code origin}. */
    public static TextureRequest ofBytes(String name, TextureKind kind, byte[] bytes, Path origin) {
        return new TextureRequest(name, kind, new Image(origin, 0, OptionalLong.empty(), Optional.of(bytes)));
    }

    /** Mips that the host reads itself. Requests with the same source, by identity, and the same kind share a texture. */
    public static TextureRequest ofSource(String name, TextureKind kind, MipSource source) {
        return new TextureRequest(
                name, kind, new Image(Path.of(""), 0, OptionalLong.empty(), Optional.empty(), Optional.of(source)));
    }

    /** The same image under another name. */
    public TextureRequest withName(String newName) {
        return new TextureRequest(newName, kind, image, alphaCutoff, group, cinematicMips, required);
    }

    /** Sets the alpha below which a {@link TextureKind#MASKED_COLOR} texel is discarded; 0.5 otherwise. */
    public TextureRequest withAlphaCutoff(float cutoff) {
        if (!Float.isFinite(cutoff)) {
            throw new IllegalArgumentException("cutoff=" + cutoff + " must be finite");
        }
        return new TextureRequest(name, kind, image, cutoff, group, cinematicMips, required);
    }

    /**
     * Sets the default group, such as {@code TEXTUREGROUP_Character}; otherwise it is a World group, by kind. A name that
     * no group has gives a warning, and World.
     */
    public TextureRequest withGroup(String defaultGroup) {
        return new TextureRequest(name, kind, image, alphaCutoff, Optional.of(defaultGroup), cinematicMips, required);
    }

    /** Sets how many of the largest mips load only for cinematics, unless {@code NumCinematicMipLevels} says otherwise. */
    public TextureRequest withCinematicMips(int mips) {
        if (mips < 0) {
            throw new IllegalArgumentException("mips=" + mips + " must not be negative");
        }
        return new TextureRequest(name, kind, image, alphaCutoff, group, mips, required);
    }

    /**
     * Says that no placeholder will do. If the image cannot be read, its whole batch loads nothing and fails with an
     * {@link java.io.UncheckedIOException}, whose message names the file and the cause.
     */
    public TextureRequest asRequired() {
        return new TextureRequest(name, kind, image, alphaCutoff, group, cinematicMips, true);
    }

    /** The name asked for. One that another texture has gets a suffix, which its file gets again at a later load. */
    public String name() {
        return name;
    }

    /** What the channels mean. */
    public TextureKind kind() {
        return kind;
    }

    /** The file that holds the image, or the origin of {@link #bytes}; the empty path for a {@link #source}. */
    public Path file() {
        return image.file();
    }

    /** Where in the file the image starts. */
    public long offsetBytes() {
        return image.offsetBytes();
    }

    /** The image's length, or empty for a whole file. */
    public OptionalLong sizeBytes() {
        return image.sizeBytes();
    }

    /** The encoded image, if it is in memory. */
    public Optional<byte[]> bytes() {
        return image.bytes();
    }

    /** The host's source of mips, if it has one. */
    public Optional<MipSource> source() {
        return image.source();
    }

    /** The alpha below which a masked texel is discarded. */
    public float alphaCutoff() {
        return alphaCutoff;
    }

    /** The default group, if one was set. */
    public Optional<String> group() {
        return group;
    }

    /** The default number of cinematic mips. */
    public int cinematicMips() {
        return cinematicMips;
    }

    /** Whether {@link #asRequired} was called. */
    public boolean isRequired() {
        return required;
    }
}
