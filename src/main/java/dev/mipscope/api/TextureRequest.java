package dev.mipscope.api;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * An image to load as a texture with {@link Mipscope#loadTextures}: PNG, JPEG, DDS, KTX, WebP, TGA, HDR, BMP, GIF or TIFF,
 * told apart by content, or the host's own {@link MipSource}. Start with one of the {@code of} methods. A request is
 * immutable, so each method that sets something returns a changed copy.
 */
public final class TextureRequest {
    /** Opens an encoded image for {@link #ofStream}. */
    @FunctionalInterface
    public interface StreamSource {
        /** Returns a new stream of the same bytes each time, which Mipscope closes. Any thread may call this. */
        InputStream open() throws IOException;
    }

    /** Holds the choices. A copy is changed only before it is given to a new request. */
    private static final class Choices implements Cloneable {
        String name;
        final TextureKind kind;
        final Path file;
        long offsetBytes;
        OptionalLong sizeBytes = OptionalLong.empty();
        Optional<byte[]> bytes = Optional.empty();
        Optional<StreamSource> stream = Optional.empty();
        Optional<MipSource> source = Optional.empty();
        float alphaCutoff = 0.5f;
        Optional<String> group = Optional.empty();
        int cinematicMips;
        boolean required;
        boolean flipped;
        Optional<Boolean> srgb = Optional.empty();
        Optional<TextureSampler> sampler = Optional.empty();
        Optional<Compression> compression = Optional.empty();

        Choices(String name, TextureKind kind, Path file) {
            this.name = Objects.requireNonNull(name, "name");
            this.kind = Objects.requireNonNull(kind, "kind");
            this.file = file;
        }

        @Override
        public Choices clone() {
            try {
                return (Choices) super.clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    private final Choices choices;

    private TextureRequest(Choices choices) {
        this.choices = choices;
    }

    /**
     * Requests an image file. A file in another file system, such as a jar's, is read whole when it loads and streams from
     * the cache. Keep that file system open, as it is read again if the cache loses the image.
     */
    public static TextureRequest ofFile(String name, TextureKind kind, Path file) {
        return new TextureRequest(new Choices(name, kind, Objects.requireNonNull(file, "file")));
    }

    /** Requests an image stored inside a larger file, such as a GLB or a pack. */
    public static TextureRequest ofRange(String name, TextureKind kind, Path file, long offsetBytes, long sizeBytes) {
        if (offsetBytes < 0 || sizeBytes < 0) {
            throw new IllegalArgumentException("offsetBytes=" + offsetBytes + " sizeBytes=" + sizeBytes);
        }
        return ofFile(name, kind, file).with(copy -> {
            copy.offsetBytes = offsetBytes;
            copy.sizeBytes = OptionalLong.of(sizeBytes);
        });
    }

    /** Requests an encoded image in memory, which the caller must not change afterwards. Messages name {@code origin}. */
    public static TextureRequest ofBytes(String name, TextureKind kind, byte[] bytes, Path origin) {
        return ofFile(name, kind, Objects.requireNonNull(origin, "origin"))
                .with(copy -> copy.bytes = Optional.of(bytes));
    }

    /**
     * Requests an encoded image from a stream, such as an engine's asset. It is read when it loads and again only if the
     * cache loses it, and its bytes are not kept. Requests with the same origin and bytes share a texture. Messages name
     * {@code origin}.
     */
    public static TextureRequest ofStream(String name, TextureKind kind, StreamSource stream, Path origin) {
        return ofFile(name, kind, Objects.requireNonNull(origin, "origin"))
                .with(copy -> copy.stream = Optional.of(stream));
    }

    /**
     * Requests mips that the host reads itself. Requests with the same source, by identity, and the same kind share a
     * texture.
     */
    public static TextureRequest ofSource(String name, TextureKind kind, MipSource source) {
        return ofFile(name, kind, Path.of("")).with(copy -> copy.source = Optional.of(source));
    }

    /** Sets the name that the texture asks for. */
    public TextureRequest withName(String newName) {
        return with(copy -> copy.name = Objects.requireNonNull(newName, "name"));
    }

    /** Sets the alpha below which a {@code MASKED_COLOR} or {@code OPACITY} texel is discarded. The default is 0.5. */
    public TextureRequest withAlphaCutoff(float cutoff) {
        if (!Float.isFinite(cutoff)) {
            throw new IllegalArgumentException("cutoff=" + cutoff + " must be finite");
        }
        return with(copy -> copy.alphaCutoff = cutoff);
    }

    /**
     * Sets the texture group, such as {@code TEXTUREGROUP_Character}, unless the texture's own {@code [Texture]} section
     * does. The default is one of the World groups, by the kind. An unknown group gives a warning, and World stands in for
     * it.
     */
    public TextureRequest withGroup(String defaultGroup) {
        return with(copy -> copy.group = Optional.of(defaultGroup));
    }

    /** Sets how many of the largest mips load only for cinematics, unless {@code NumCinematicMipLevels} says otherwise. */
    public TextureRequest withCinematicMips(int mips) {
        if (mips < 0) {
            throw new IllegalArgumentException("mips=" + mips + " must not be negative");
        }
        return with(copy -> copy.cinematicMips = mips);
    }

    /**
     * Makes the image's bottom row the texture's first, as is usual in OpenGL. A file of GPU blocks is then cooked like a PNG,
     * and no longer streams in place.
     *
     * @throws IllegalStateException for a {@link MipSource}
     */
    public TextureRequest flipped() {
        return cookedWith("flipped", copy -> copy.flipped = true);
    }

    /**
     * Sets whether the GPU decodes red, green and blue from sRGB as it samples them. By default it does so for the kinds
     * of colour. Give false if the shader decodes them itself, or works without gamma correction.
     *
     * @throws IllegalStateException for a {@link MipSource}, whose format says it
     */
    public TextureRequest withSrgb(boolean decodes) {
        return cookedWith("withSrgb", copy -> copy.srgb = Optional.of(decodes));
    }

    /**
     * Sets the compression, unless the texture's own {@code [Texture]} section does. It wins over the {@code Compression}
     * of the texture's group and of the whole program.
     *
     * @throws IllegalStateException for a {@link MipSource}
     */
    public TextureRequest withCompression(Compression wanted) {
        return cookedWith("withCompression", copy -> copy.compression = Optional.of(wanted));
    }

    /**
     * Sets the wrapping and filtering, which the texture then keeps through every change of storage. Requests that differ in
     * this get a texture each, since OpenGL keeps both in the texture.
     */
    public TextureRequest withSampler(TextureSampler wanted) {
        return with(copy -> copy.sampler = Optional.of(wanted));
    }

    /**
     * Says that no placeholder will do. If the image cannot be read, its whole batch loads nothing and fails with an
     * {@link java.io.UncheckedIOException}, whose message names the file and the cause.
     */
    public TextureRequest asRequired() {
        return with(copy -> copy.required = true);
    }

    /**
     * Returns the name that was asked for. If another texture has it, the texture gets a suffix, and the same file gets
     * the same suffix at a later load.
     */
    public String name() {
        return choices.name;
    }

    /** Returns what the channels mean. */
    public TextureKind kind() {
        return choices.kind;
    }

    /**
     * Returns the file that holds the image, or the origin of {@link #bytes} or a {@link #stream}; the empty path for a
     * {@link #source}.
     */
    public Path file() {
        return choices.file;
    }

    /** Returns where in the file the image starts. */
    public long offsetBytes() {
        return choices.offsetBytes;
    }

    /** Returns the image's length, or empty for a whole file. */
    public OptionalLong sizeBytes() {
        return choices.sizeBytes;
    }

    /** Returns the encoded image, if it is in memory. */
    public Optional<byte[]> bytes() {
        return choices.bytes;
    }

    /** Returns the host's source of mips, if it has one. */
    public Optional<MipSource> source() {
        return choices.source;
    }

    /** Returns the alpha below which a masked texel is discarded. */
    public float alphaCutoff() {
        return choices.alphaCutoff;
    }

    /** Returns the default group, if one was set. */
    public Optional<String> group() {
        return choices.group;
    }

    /** Returns the default number of cinematic mips. */
    public int cinematicMips() {
        return choices.cinematicMips;
    }

    /** Returns whether {@link #asRequired} was called. */
    public boolean isRequired() {
        return choices.required;
    }

    /** Returns what opens the encoded image, if it comes from a stream. */
    public Optional<StreamSource> stream() {
        return choices.stream;
    }

    /** Returns whether {@link #flipped} was called. */
    public boolean isFlipped() {
        return choices.flipped;
    }

    /** Returns whether the GPU decodes the colours from sRGB, if that is not left to the kind. */
    public Optional<Boolean> srgb() {
        return choices.srgb;
    }

    /** Returns the wrapping and filtering, if they were set. */
    public Optional<TextureSampler> sampler() {
        return choices.sampler;
    }

    /** Returns the compression, if it is not left to the settings. */
    public Optional<Compression> compression() {
        return choices.compression;
    }

    private TextureRequest with(Consumer<Choices> change) {
        Choices copy = choices.clone();
        change.accept(copy);
        return new TextureRequest(copy);
    }

    private TextureRequest cookedWith(String call, Consumer<Choices> change) {
        if (choices.source.isPresent()) {
            throw new IllegalStateException(
                    "call=" + call + " needs an image, as a MipSource goes to the GPU as it is");
        }
        return with(change);
    }
}
