package dev.mipscope.texture.image;

import dev.mipscope.base.FileFaults;
import dev.mipscope.texture.FileStamp;
import dev.mipscope.texture.ImageSource;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.NativeBuffers;
import dev.mipscope.texture.texel.ImageException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryUtil;

/** Random access to the bytes of an {@link ImageSource}, as they were when it was opened. Any thread may read. */
public final class ImageBytes {
    /** How often a stream reports the end of the file before it throws, to stop a decoder that would never give up. */
    private static final int MAX_READS_AT_THE_END = 1000;

    /** Checks or decodes bytes that have been loaded. */
    @FunctionalInterface
    interface BufferReader {
        void read(ByteBuffer bytes) throws ImageException;
    }

    private final ImageSource source;
    private final @Nullable StampedFile file;
    private final long startBytes;
    private final long sizeBytes;

    private ImageBytes(ImageSource source, @Nullable StampedFile file, long startBytes, long sizeBytes) {
        this.source = source;
        this.file = file;
        this.startBytes = startBytes;
        this.sizeBytes = sizeBytes;
    }

    public static ImageBytes open(ImageSource source) throws ImageException {
        if (source instanceof ImageSource.Bytes memory) {
            return new ImageBytes(source, null, 0, memory.bytes().length);
        }
        FileStamp stamp;
        try {
            stamp = FileStamp.of(source.origin());
        } catch (IOException e) {
            throw new ImageException(FileFaults.cause(e));
        }
        StampedFile file = new StampedFile(source.origin(), stamp);
        if (!(source instanceof ImageSource.Range range)) {
            return new ImageBytes(source, file, 0, stamp.sizeBytes());
        }
        if (range.offsetBytes() < 0
                || range.sizeBytes() < 0
                || range.sizeBytes() > stamp.sizeBytes() - range.offsetBytes()) {
            throw ImageException.truncated(
                    "its " + range.sizeBytes() + " bytes do not lie within the file's " + stamp.sizeBytes());
        }
        return new ImageBytes(source, file, range.offsetBytes(), range.sizeBytes());
    }

    public ImageSource source() {
        return source;
    }

    public long sizeBytes() {
        return sizeBytes;
    }

    /** Returns the image's offset in its file. */
    public long startBytes() {
        return startBytes;
    }

    /** Returns the file's size, modified time and identity when it was opened, or empty for an image in memory. */
    public Optional<FileStamp> stamp() {
        return Optional.ofNullable(file).map(StampedFile::stamp);
    }

    /** Returns a source that streams from the file, or empty if the image is in memory or needs decoding. */
    public Optional<MipChainSource> inPlace(Image image, boolean isSrgb) {
        return file == null || image.levelOffsetsBytes().isEmpty()
                ? Optional.empty()
                : Optional.of(new FileMipSource(image.chain(), isSrgb, this, image.levelOffsetsBytes()));
    }

    /** Returns a part of an image that lies in a file. */
    ImageBytes slice(long offsetBytes, long countBytes) {
        return new ImageBytes(source, Objects.requireNonNull(file), startBytes + offsetBytes, countBytes);
    }

    /** Fills the buffer from a range that lies within the image. */
    public void read(long offsetBytes, ByteBuffer destination) throws ImageException {
        if (file == null) {
            destination.put(((ImageSource.Bytes) source).bytes(), (int) offsetBytes, destination.remaining());
            return;
        }
        try {
            file.read(startBytes + offsetBytes, destination);
        } catch (IOException e) {
            throw new ImageException(FileFaults.cause(e));
        }
    }

    /** Reads up to {@code countBytes} into a heap buffer; fewer if the image ends sooner. */
    ByteBuffer peek(long offsetBytes, int countBytes, ByteOrder order) throws ImageException {
        ByteBuffer bytes = ByteBuffer.allocate((int) Math.max(0, Math.min(countBytes, sizeBytes - offsetBytes)));
        if (bytes.hasRemaining()) {
            read(offsetBytes, bytes);
        }
        return bytes.flip().order(order);
    }

    /** Reads a range into little-endian native memory, which lasts until the decoder returns. */
    void load(long offsetBytes, int countBytes, BufferReader decoder) throws ImageException {
        ByteBuffer bytes = MemoryUtil.memAlloc(countBytes).order(ByteOrder.LITTLE_ENDIAN);
        try {
            read(offsetBytes, bytes.duplicate());
            decoder.read(bytes);
        } finally {
            NativeBuffers.free(bytes.clear());
        }
    }

    /** Reads a fixed-size header as little-endian, and throws if the image is shorter. */
    ByteBuffer header(ImageKind kind, int headerBytes) throws ImageException {
        if (sizeBytes < headerBytes) {
            throw ImageException.truncated("the " + kind + " stops inside its header");
        }
        return peek(0, headerBytes, ByteOrder.LITTLE_ENDIAN);
    }

    static long unsigned(ByteBuffer bytes, int offset) {
        return Integer.toUnsignedLong(bytes.getInt(offset));
    }

    /** Throws if the image ends before an offset. */
    void require(long endBytes, ImageKind kind) throws ImageException {
        if (endBytes > sizeBytes) {
            throw ImageException.truncated(
                    "the " + kind + " has " + sizeBytes + " of the " + endBytes + " bytes that its header promises");
        }
    }

    InputStream stream() {
        return new BufferedInputStream(new InputStream() {
            private long position;
            private int readsAtTheEnd;

            @Override
            public int read() throws ImageException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] into, int offset, int length) throws ImageException {
                // The WebP decoder reads end-of-file as zeros, and on a damaged file may never stop.
                if (position == sizeBytes && ++readsAtTheEnd > MAX_READS_AT_THE_END) {
                    throw new ImageException("the image is damaged: its data runs past the end of the file");
                }
                int count = (int) Math.min(length, sizeBytes - position);
                ImageBytes.this.read(position, ByteBuffer.wrap(into, offset, count));
                position += count;
                return count == 0 && length > 0 ? -1 : count;
            }
        });
    }
}
