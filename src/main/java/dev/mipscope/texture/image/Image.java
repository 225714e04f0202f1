package dev.mipscope.texture.image;

import dev.mipscope.api.TextureKind;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.BcEncoding;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.LevelArena;
import dev.mipscope.texture.texel.MipLevelData;
import dev.mipscope.texture.texel.TexelCorrections;
import java.util.List;
import java.util.function.Consumer;

/**
 * An image whose header has been read and checked.
 *
 * @param chain the levels that the file has, in the decoder's output format
 * @param levelOffsetsBytes where each layer of each level lies in the file, in the packed chain's order, if the GPU can
 *     use those bytes as they are, so that the image can stream in place. Otherwise it is empty
 * @param decodingBytes an estimate of the decoder's peak memory, not counting the levels
 * @param remarks warnings about what will not be shown as the file intends
 */
public record Image(
        MipChain chain,
        List<Long> levelOffsetsBytes,
        Treatment treatment,
        long decodingBytes,
        List<String> remarks,
        Decoder decoder) {
    /** What cooking may do to an image's own levels. */
    public enum Treatment {
        /** The levels are in a format that was chosen for the GPU, so they stay as they are. */
        KEEP,
        /** The levels are compressed to the format that suits their use. */
        COMPRESS,
        /** The levels are compressed, and colour gets BC7 because it was decoded from a finer format than BC1. */
        COMPRESS_FINELY
    }

    /** Decodes into one {@link MipLevelData} for each layer of each level, in that order. Any thread may call it, more than once. */
    @FunctionalInterface
    public interface Decoder {
        void decode(List<MipLevelData> levels) throws ImageException;
    }

    /**
     * Reads the header. The texture's kind, {@code use}, decides what the alpha of a DDS or KTX means, where the file
     * leaves that open.
     */
    public static Image read(ImageBytes bytes, TextureKind use) throws ImageException {
        return ImageKind.of(bytes).read(bytes, use);
    }

    /** Describes a single-level image in a format that is not meant for a GPU, such as PNG. */
    static Image picture(TextureFormat format, long width, long height, ImageBytes file, Decoder decoder)
            throws ImageException {
        ImageLimits.checkSides(width, height);
        ImageLimits.checkFile(file);
        MipChain chain = new MipChain(format, (int) width, (int) height, 1);
        ImageLimits.checkLevel(chain.levelBytes(0));
        // The decoder holds a 16-bit PNG twice, inflated and unfiltered.
        long decodingBytes = 2 * file.sizeBytes() + 4 * chain.levelBytes(0);
        return new Image(chain, List.of(), Treatment.COMPRESS, decodingBytes, List.of(), decoder);
    }

    /** Returns whether the levels stop before 1 x 1. */
    public boolean lacksMips() {
        return chain.mipCount() < MipChain.fullMipCount(chain.width(), chain.height());
    }

    /**
     * Returns the image as it is after some corrections, such as a flip or a swizzle. A compressed image that needs any
     * is decoded first.
     */
    public Image corrected(TexelCorrections wanted) throws ImageException {
        TextureFormat format = chain.format();
        // Where alpha is absent, or only ever 0 or 1, premultiplying changed nothing visible.
        boolean hasSoftAlpha =
                switch (format) {
                    case BC2, BC3, BC7, RGBA8, RGBA16F -> true;
                    default -> false;
                };
        TexelCorrections needed = wanted.withPremultiplied(hasSoftAlpha && wanted.isPremultiplied());
        if (needed.equals(TexelCorrections.NONE)) {
            return this;
        }
        // A swizzle names the stored channels, so BC4 must not be made grey before it.
        return (needed.isSwizzled() ? converted(level -> {}) : decompressed()).converted(needed::apply);
    }

    /** Returns the image decoded to what a shader would sample from it, which for BC4 is grey. */
    public Image decompressed() throws ImageException {
        boolean isGrey = chain.format() == TextureFormat.BC4 || chain.format() == TextureFormat.BC4_SIGNED;
        return converted(TexelCorrections.NONE.withSwizzle(isGrey ? "rrr1" : "rgba")::apply);
    }

    /** Returns the image with its opacity in every channel. That is its alpha if it has any, and otherwise its brightness. */
    public Image asOpacity() throws ImageException {
        if (chain.format() == TextureFormat.BC4 || chain.format().decoded() != TextureFormat.RGBA8) {
            return this;
        }
        Image decoded = converted(level -> {});
        return new Image(decoded.chain, List.of(), decoded.treatment, decoded.decodingBytes, remarks, levels -> {
            decoded.decoder.decode(levels);
            boolean hasAlpha = levels.get(0).hasAlphaOtherThan(0xFF);
            for (MipLevelData level : levels) {
                level.fillChannels(rgba -> hasAlpha ? rgba >>> 24 : brightness(rgba));
            }
        });
    }

    private static int brightness(int rgba) {
        return Math.max(rgba & 0xFF, Math.max(rgba >> 8 & 0xFF, rgba >> 16 & 0xFF));
    }

    /** Returns the image with each level decoded to RGBA8 or RGBA16F, and then changed in place. */
    Image converted(Consumer<MipLevelData> change) throws ImageException {
        TextureFormat format = chain.format();
        if (!format.isCompressed()) {
            return new Image(chain, List.of(), treatment, decodingBytes, remarks, levels -> {
                decoder.decode(levels);
                levels.forEach(change);
            });
        }
        BcEncoding encoding = new BcEncoding(format);
        MipChain decoded = chain.withFormat(encoding.target());
        ImageLimits.checkLevel(decoded.levelBytes(0));
        boolean isFine =
                format == TextureFormat.BC7 || format == TextureFormat.BC5 || format == TextureFormat.BC5_SIGNED;
        Treatment recompression = isFine ? Treatment.COMPRESS_FINELY : Treatment.COMPRESS;
        return new Image(decoded, List.of(), recompression, decodingBytes + chain.sizeBytes(), remarks, levels -> {
            try (LevelArena arena = new LevelArena()) {
                List<MipLevelData> blocks = arena.allocate(chain);
                decoder.decode(blocks);
                for (int level = 0; level < levels.size(); level++) {
                    encoding.decode(blocks.get(level).data(), levels.get(level));
                }
            }
            levels.forEach(change);
        });
    }

    /** Returns the bytes of the smallest level of an image that streams in place. */
    public ImageBytes lastLevelBytes(ImageBytes file) {
        int last = chain.mipCount() - 1;
        return file.slice(levelOffsetsBytes.get(last), chain.levelBytes(last));
    }

    /** Returns the smallest level of an image that streams in place, as an image of its own. */
    public Image lastLevel(ImageBytes file) {
        return new Image(
                chain.smallest(1),
                List.of(),
                treatment,
                0,
                remarks,
                levels -> lastLevelBytes(file).read(0, levels.get(0).data().duplicate()));
    }
}
