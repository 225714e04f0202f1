package dev.mipscope.texture.image;

import dev.mipscope.api.TextureKind;
import dev.mipscope.texture.BlockShape;
import dev.mipscope.texture.Layers;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.AstcEncoding;
import dev.mipscope.texture.texel.BcEncoding;
import dev.mipscope.texture.texel.EtcEncoding;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.MipLevelData;
import dev.mipscope.texture.texel.TexelCorrections;
import dev.mipscope.texture.texel.TexelEncoding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds an {@link Image} from a DDS or KTX file. The format's reader describes the file to this class, which decides
 * whether the levels can stream in place, directly from the file, or must be decoded.
 */
final class ContainerImageBuilder {
    private static final int SAMPLE_BYTES = 4096;

    private final ImageBytes file;
    private final ImageKind kind;
    private final int width;
    private final int height;
    private final List<String> remarks = new ArrayList<>();
    private TexelEncoding encoding;
    private final TextureKind use;
    private TexelCorrections corrections = TexelCorrections.NONE;
    private Layers layers = Layers.FLAT;
    private boolean ignoresAlpha;
    private boolean isMarkedAsNormals;
    private int rowAlignmentBytes = 1;

    /** The size of the big-endian words whose bytes must be swapped, or 1 if there are none. */
    private int swappedWordBytes = 1;

    ContainerImageBuilder(
            ImageBytes file, ImageKind kind, long width, long height, TexelEncoding encoding, TextureKind use)
            throws ImageException {
        ImageLimits.checkSides(width, height);
        this.file = file;
        this.kind = kind;
        this.width = (int) width;
        this.height = (int) height;
        this.encoding = encoding;
        this.use = use;
        ImageLimits.checkLevel(Math.max(storedBytes(0), chain(1).levelBytes(0)));
    }

    /** Clamps a header's mip count: 0 means one level, and some writers count levels past 1 x 1. */
    int mipCount(int claimed) {
        return (int) Math.max(1, Math.min(Integer.toUnsignedLong(claimed), MipChain.fullMipCount(width, height)));
    }

    /** Returns the size in the file of one layer or face of a level. */
    long storedBytes(int level) {
        return storedBytes(level, encoding.block());
    }

    long storedBytes(int level, BlockShape block) {
        return (long) pitchBytes(block, Math.max(1, width >> level)) * block.rows(Math.max(1, height >> level));
    }

    /** Returns whether both sides of a level are shorter than a block's width. */
    boolean isWithinOneBlock(int level) {
        return Math.max(width, height) >> level < encoding.block().width();
    }

    void padRowsTo(int alignmentBytes) {
        rowAlignmentBytes = alignmentBytes;
    }

    void swapWordsOf(int wordBytes) {
        swappedWordBytes = wordBytes;
    }

    /** Notes that the file's fourth channel is not opacity, so that a colour texture must read it as 1. */
    void ignoreAlpha() {
        if (encoding.target() == TextureFormat.BC1) {
            encoding = new TexelEncoding.AsIs(TextureFormat.BC1_RGB);
        } else {
            ignoresAlpha = true;
        }
    }

    void markAsNormals() {
        isMarkedAsNormals = true;
    }

    void remark(String remark) {
        remarks.add(remark);
    }

    /**
     * Notes the file's faces and layers.
     *
     * @param elements the length of the array, or 0 if the texture is not an array
     * @param faces 1, or how many faces of a cube each element has
     */
    void setLayers(long elements, int faces) throws ImageException {
        long count = Math.max(1, elements) * faces;
        if (count > Layers.MAX_COUNT) {
            throw new ImageException(
                    "the image is too large: " + count + " layers, and the limit is " + Layers.MAX_COUNT);
        }
        if (faces == Layers.CUBE_FACES && width != height) {
            throw kind.damaged("it is a cube map whose faces are " + width + " x " + height + ", not square");
        }
        if (count == Layers.CUBE_FACES && faces == count) {
            layers = Layers.CUBE;
        } else if (count > 1 || elements > 0) {
            layers = Layers.array((int) count);
        }
        ImageLimits.checkLevel(Math.max(count * storedBytes(0), chain(1).levelBytes(0)));
    }

    int layerCount() {
        return layers.count();
    }

    /** Notes the flips, swizzle and premultiplication that the header states, which decoding must undo. */
    void correct(TexelCorrections wanted) {
        // Writers store a grey picture as one channel, and seldom add the swizzle that says so.
        boolean isGrey = encoding.isOnlyRed() && !wanted.isSwizzled();
        corrections = isGrey ? wanted.withSwizzle("rrr1") : wanted;
    }

    /** Builds the image from levels that are stored without supercompression. Each layer of each level has an offset. */
    Image withLevelsAt(List<Long> offsetsBytes) throws ImageException {
        boolean isPadded = false;
        for (int i = 0; i < offsetsBytes.size(); i++) {
            int level = i / layers.count();
            file.require(offsetsBytes.get(i) + storedBytes(level), kind);
            isPadded |= encoding.block().rowBytes(Math.max(1, width >> level)) % rowAlignmentBytes != 0;
        }
        boolean streamsInPlace = encoding instanceof TexelEncoding.AsIs && !isPadded && swappedWordBytes == 1;
        if ((use == TextureKind.NORMAL || use == TextureKind.NORMAL_XYZ)
                && !corrections.isSwizzled()
                && hasXInAlpha(offsetsBytes)) {
            corrections = corrections.withSwizzle("ag01");
        }
        return image(
                offsetsBytes.size() / layers.count(),
                streamsInPlace ? offsetsBytes : List.of(),
                /* isBasis= */ false,
                storedBytes(0),
                levels -> {
                    for (int i = 0; i < levels.size(); i++) {
                        MipLevelData level = levels.get(i);
                        file.load(
                                offsetsBytes.get(i),
                                (int) storedBytes(i / layers.count()),
                                stored -> decode(stored, level));
                    }
                });
    }

    /** Builds the image from a KTX 2 file that only libktx can unpack. */
    Image supercompressed(Ktx2Descriptor descriptor, int mipCount, boolean isBasis, long unpackedBytes)
            throws ImageException {
        ImageLimits.checkFile(file);
        ImageLimits.checkUnpacked(unpackedBytes);
        long decodingBytes = 2 * (file.sizeBytes() + unpackedBytes);
        return image(
                mipCount,
                List.of(),
                isBasis,
                decodingBytes,
                levels -> Ktx2Decoder.decode(file, descriptor, encoding, layers.count(), levels));
    }

    private Image image(int mipCount, List<Long> offsetsBytes, boolean isBasis, long decodingBytes, Image.Decoder raw)
            throws ImageException {
        // A compression that desktop GPUs lack is cooked like a PNG.
        boolean isTranscoded = isBasis || encoding instanceof EtcEncoding || encoding instanceof AstcEncoding;
        Image.Treatment treatment = isTranscoded ? Image.Treatment.COMPRESS : Image.Treatment.KEEP;
        // Dropping alpha from compressed blocks means compressing them again, so it is done only if the use reads
        // alpha.
        boolean dropsAlpha = ignoresAlpha
                && (use == TextureKind.BLENDED_COLOR
                        || use == TextureKind.MASKED_COLOR
                        || (use == TextureKind.COLOR && !encoding.target().isCompressed()));
        Image stored = new Image(
                chain(mipCount), List.copyOf(offsetsBytes), treatment, decodingBytes, List.copyOf(remarks), raw);
        String opaqueSwizzle = corrections.swizzle().substring(0, 3) + "1";
        return stored.corrected(dropsAlpha ? corrections.withSwizzle(opaqueSwizzle) : corrections);
    }

    /**
     * Returns whether a normal map has X in alpha, which is the layout called DXT5nm. The header's flag for it is
     * unreliable: it is also set on ordinary normal maps, and many writers omit it. So the smallest level is sampled. A
     * real map's X never averages to 1 or -1, so a channel at either extreme is only padding.
     */
    private boolean hasXInAlpha(List<Long> offsetsBytes) throws ImageException {
        TextureFormat format = encoding.target();
        if (format != TextureFormat.BC3 && format != TextureFormat.BC7) {
            return false;
        }
        int last = offsetsBytes.size() - 1;
        ByteBuffer blocks = file.peek(
                offsetsBytes.get(last),
                (int) Math.min(SAMPLE_BYTES, storedBytes(last / layers.count())),
                ByteOrder.LITTLE_ENDIAN);
        boolean redIsUnused = true;
        boolean alphaIsUnused = true;
        long[] texels = new long[16];
        while (blocks.hasRemaining()) {
            new BcEncoding(format).decodeBlock(blocks.getLong(), blocks.getLong(), texels);
            redIsUnused &= isNearZeroOrOne(texels[0] & 0xFF);
            alphaIsUnused &= isNearZeroOrOne(texels[0] >> 24);
        }
        return !alphaIsUnused && (redIsUnused || isMarkedAsNormals);
    }

    private static boolean isNearZeroOrOne(long value) {
        return value < 4 || value > 251;
    }

    private MipChain chain(int mipCount) {
        return new MipChain(encoding.target(), width, height, mipCount).withLayers(layers);
    }

    private int pitchBytes(BlockShape block, int levelWidth) {
        return (block.rowBytes(levelWidth) + rowAlignmentBytes - 1) / rowAlignmentBytes * rowAlignmentBytes;
    }

    /** Decodes one layer of a level, after undoing the file's byte order and row padding in place. */
    private void decode(ByteBuffer stored, MipLevelData level) throws ImageException {
        int sizeBytes = stored.limit();
        for (int at = 0; swappedWordBytes == 2 && at + 2 <= sizeBytes; at += 2) {
            stored.putShort(at, Short.reverseBytes(stored.getShort(at)));
        }
        for (int at = 0; swappedWordBytes == 4 && at + 4 <= sizeBytes; at += 4) {
            stored.putInt(at, Integer.reverseBytes(stored.getInt(at)));
        }
        int pitchBytes = pitchBytes(encoding.block(), level.width());
        byte[] row = new byte[encoding.block().rowBytes(level.width())];
        for (int y = 1; pitchBytes > row.length && y < sizeBytes / pitchBytes; y++) {
            stored.get(y * pitchBytes, row).put(y * row.length, row);
        }
        encoding.decode(stored, level);
    }
}
