package dev.mipscope.runtime.load;

import dev.mipscope.api.MipSource;
import dev.mipscope.api.TextureShape;
import dev.mipscope.base.FileFaults;
import dev.mipscope.texture.Layers;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.cook.CookOutcome;
import java.io.IOException;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;

/**
 * A host's {@link MipSource} as the streamer reads it. The host never sees staging memory, which other transfers share:
 * it fills a new array, and that is checked and copied. Anything it throws, even an {@link Error}, fails only that texture.
 */
final class HostSource implements MipChainSource {
    private static final long MOST_LEVEL_BYTES = 1 << 30;

    private final MipSource host;
    private final String origin;
    private final MipChain chain;
    private final boolean isSrgb;
    private final SlicedLevels levels;

    private HostSource(MipSource host, String origin, MipChain chain, boolean isSrgb, SlicedLevels levels) {
        this.host = host;
        this.origin = origin;
        this.chain = chain;
        this.isSrgb = isSrgb;
        this.levels = levels;
    }

    /** Returns the name that messages use for a host's source, in place of a file's name. */
    static String originOf(String textureName) {
        return "MipSource of " + textureName;
    }

    static CookOutcome open(String textureName, MipSource host, SlicedLevels levels) {
        String origin = originOf(textureName);
        int width;
        int height;
        int mipCount;
        MipSource.Format format;
        TextureShape shape;
        int layers;
        try {
            width = host.width();
            height = host.height();
            mipCount = host.mipCount();
            format = Objects.requireNonNull(host.format(), "format() is null");
            shape = Objects.requireNonNull(host.shape(), "shape() is null");
            layers = switch (shape) {
                case FLAT -> 1;
                case CUBE -> Layers.CUBE.count();
                case ARRAY -> host.layers();
            };
        } catch (Throwable e) {
            return new CookOutcome.Failed(origin + ": asked for its shape, it threw " + e + ".");
        }
        String size = width + " x " + height;
        if (Math.min(width, height) < 1 || Math.max(width, height) > MipChain.MAX_SIDE) {
            return new CookOutcome.Failed(
                    origin + ": its size is " + size + ", and a side must be from 1 to " + MipChain.MAX_SIDE + ".");
        }
        int mostMips = MipChain.fullMipCount(width, height);
        if (mipCount < 1 || mipCount > mostMips) {
            return new CookOutcome.Failed(
                    origin + ": it states " + mipCount + " mips, and " + size + " has from 1 to " + mostMips + ".");
        }
        if (shape == TextureShape.CUBE && width != height) {
            return new CookOutcome.Failed(origin + ": its size is " + size + ", and a cube map must be square.");
        }
        if (layers < 1 || layers > Layers.MAX_COUNT) {
            return new CookOutcome.Failed(
                    origin + ": it states " + layers + " layers, and an array has from 1 to " + Layers.MAX_COUNT + ".");
        }
        MipChain chain =
                new MipChain(texelFormat(format), width, height, mipCount).withLayers(new Layers(shape, layers));
        if (chain.levelBytes(0) > MOST_LEVEL_BYTES) {
            return new CookOutcome.Failed(
                    origin + ": its largest level takes " + chain.levelBytes(0) + " bytes, and the limit is 1 GB.");
        }
        // Nothing was cooked, and a host's source has no cooked variant and no warnings.
        return new CookOutcome.Ready(new HostSource(host, origin, chain, isSrgb(format), levels), false, "", List.of());
    }

    private static TextureFormat texelFormat(MipSource.Format format) {
        return switch (format) {
            case RGBA8, RGBA8_SRGB -> TextureFormat.RGBA8;
            case BC1, BC1_SRGB -> TextureFormat.BC1;
            case BC2, BC2_SRGB -> TextureFormat.BC2;
            case BC3, BC3_SRGB -> TextureFormat.BC3;
            case BC7, BC7_SRGB -> TextureFormat.BC7;
            case BC4 -> TextureFormat.BC4;
            case BC4_SIGNED -> TextureFormat.BC4_SIGNED;
            case BC5 -> TextureFormat.BC5;
            case BC5_SIGNED -> TextureFormat.BC5_SIGNED;
            case BC6H -> TextureFormat.BC6H;
            case BC6H_SIGNED -> TextureFormat.BC6H_SIGNED;
        };
    }

    private static boolean isSrgb(MipSource.Format format) {
        return switch (format) {
            case RGBA8_SRGB, BC1_SRGB, BC2_SRGB, BC3_SRGB, BC7_SRGB -> true;
            case RGBA8, BC1, BC2, BC3, BC4, BC4_SIGNED, BC5, BC5_SIGNED, BC6H, BC6H_SIGNED, BC7 -> false;
        };
    }

    @Override
    public MipChain chain() {
        return chain;
    }

    @Override
    public boolean isSrgb() {
        return isSrgb;
    }

    @Override
    public String origin() {
        return origin;
    }

    @Override
    public void read(long offsetBytes, ByteBuffer destination) throws IOException {
        Objects.checkFromIndexSize(offsetBytes, destination.remaining(), chain.sizeBytes());
        long offset = offsetBytes;
        for (int level = 0; destination.hasRemaining(); level++) {
            long withinBytes = offset - chain.levelOffsetBytes(level);
            int countBytes =
                    (int) Math.min(destination.remaining(), Math.max(0, chain.levelBytes(level) - withinBytes));
            if (countBytes > 0) {
                destination.put(levels.take(this, level, (int) withinBytes, countBytes), (int) withinBytes, countBytes);
                offset += countBytes;
            }
        }
    }

    byte[] readLevel(int level) throws IOException {
        int sizeBytes = (int) chain.levelBytes(level);
        ByteBuffer bytes;
        try {
            bytes = ByteBuffer.allocate(sizeBytes);
        } catch (OutOfMemoryError e) {
            throw failure(level, "its " + sizeBytes + " bytes do not fit in the Java heap");
        }
        try {
            host.read(level, bytes);
        } catch (IOException e) {
            throw failure(level, FileFaults.cause(e));
        } catch (BufferOverflowException e) {
            throw failure(level, "the source put more than the level's " + sizeBytes + " bytes");
        } catch (Throwable e) {
            throw failure(level, "the source threw " + e);
        }
        if (bytes.position() != sizeBytes) {
            throw failure(level, "the source put " + bytes.position() + " of its " + sizeBytes + " bytes");
        }
        return bytes.array();
    }

    private IOException failure(int level, String cause) {
        return new IOException(origin + ": level " + level + " cannot be read: " + cause);
    }
}
