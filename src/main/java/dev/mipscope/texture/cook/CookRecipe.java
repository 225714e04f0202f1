package dev.mipscope.texture.cook;

import dev.mipscope.api.Compression;
import dev.mipscope.api.TextureKind;
import dev.mipscope.base.EnumWords;
import dev.mipscope.texture.CompressionError;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.cache.CookedLevels;
import dev.mipscope.texture.cache.CookedMetadata;
import dev.mipscope.texture.encode.BlockEncoder;
import dev.mipscope.texture.encode.ErrorMeter;
import dev.mipscope.texture.image.Image;
import dev.mipscope.texture.image.ImageBytes;
import dev.mipscope.texture.texel.BcEncoding;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.LevelArena;
import dev.mipscope.texture.texel.MipLevelData;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The steps that cook an image into a GPU mip chain: decode it, generate the missing mips, and compress. Immutable; any
 * thread may cook it.
 *
 * @param cutoff the least alpha, out of 255, that passes the alpha test; 0 unless the kind is masked colour or opacity
 * @param omitsOwnLevels whether the result holds only the generated mips, because the image's own levels stream
 *     directly from its file
 */
public record CookRecipe(Image image, TextureKind kind, int cutoff, Compression compression, boolean omitsOwnLevels) {
    /** BC1's alpha is 0 or 1, so every cutoff gives the same holes. */
    private static final int BC1_CUTOFF = 128;

    public static CookRecipe of(Image image, CookRequest request, Compression compression) {
        int cutoff = request.cutoff();
        if (request.kind() != TextureKind.MASKED_COLOR) {
            return new CookRecipe(
                    image, request.kind(), request.kind() == TextureKind.OPACITY ? cutoff : 0, compression, false);
        }
        // A cutoff of 0 passes every texel, so the texture is cooked as opaque colour.
        return cutoff <= 0
                ? new CookRecipe(image, TextureKind.COLOR, 0, compression, /* omitsOwnLevels= */ false)
                : new CookRecipe(image, TextureKind.MASKED_COLOR, cutoff, compression, /* omitsOwnLevels= */ false);
    }

    /** Returns the recipe for only the missing mips of an image that streams in place from a file. */
    CookRecipe forMissingMips(ImageBytes file) {
        return new CookRecipe(image.lastLevel(file), kind, cutoff, compression, /* omitsOwnLevels= */ true);
    }

    /** Names the texture kind and its cutoff, such as {@code masked_color128}. */
    String use() {
        return EnumWords.of(kind) + (cutoff == 0 ? "" : cutoff);
    }

    /** Returns the part of the cache key that tells apart different cookings of the same bytes. */
    public String name() {
        MipChain own = image.chain();
        if (image.treatment() == Image.Treatment.KEEP) {
            // When only the missing mips are cooked, the key hashes just the last level's bytes, which do not say what
            // format or size it has.
            String shape = EnumWords.of(own.format()) + "_" + own.width() + "x" + own.height();
            return use() + (omitsOwnLevels ? "-below_" + shape : "-kept");
        }
        return use() + (compression == Compression.NONE ? "-rgba" : wantsBc7() ? "-bc7" : "");
    }

    /** Estimates the peak memory of cooking. */
    public long memoryBytes() {
        MipChain own = image.chain();
        return image.decodingBytes()
                + 3 * own.withFormat(own.format().decoded()).completed().sizeBytes() / 2;
    }

    /** Cooks the image. The result lies in the arena, and is valid until that is closed. */
    public CookedLevels cook(LevelArena arena) throws ImageException {
        // The argument true lets a palette stay uncompressed.
        return image.treatment() == Image.Treatment.KEEP ? complete(arena) : compress(arena, true);
    }

    /** Keeps the image's own levels, and makes the rest in their format from a decoded copy of the last. */
    private CookedLevels complete(LevelArena arena) throws ImageException {
        List<MipLevelData> own = arena.allocate(image.chain());
        image.decoder().decode(own);
        if (!image.lacksMips()) {
            return result(own, /* hasAlpha= */ false, CompressionError.NONE);
        }
        MipLevelData last = own.get(own.size() - 1);
        List<MipLevelData> decoded =
                arena.allocate(chainFrom(last, last.format().decoded()));
        for (int layer = 0; layer < layerCount(); layer++) {
            BcEncoding.of(last.format())
                    .decode(own.get(own.size() - layerCount() + layer).data(), decoded.get(layer));
        }
        MipGenerator mips = new MipGenerator(kind, image.chain());
        boolean hasAlpha = mips.hasAlpha(decoded);
        int madeCutoff = hasAlpha && last.format() == TextureFormat.BC1 ? BC1_CUTOFF : cutoff;
        mips.generate(decoded, hasAlpha, madeCutoff);
        List<MipLevelData> made = decoded.subList(layerCount(), decoded.size());
        if (!hasAlpha && kind != TextureKind.DATA) {
            made.forEach(MipLevelData::makeOpaque);
        }
        List<MipLevelData> levels = new ArrayList<>(omitsOwnLevels ? List.of() : own);
        levels.addAll(encode(made, last.format(), madeCutoff, arena));
        return result(levels, hasAlpha, CompressionError.NONE);
    }

    /**
     * Decodes the image's own levels, generates the rest, and compresses them all to the format that suits the kind.
     *
     * @param maySkipCompression whether a small image stays uncompressed if compression would ruin it
     */
    CookedLevels compress(LevelArena arena, boolean maySkipCompression) throws ImageException {
        MipChain own = image.chain();
        List<MipLevelData> levels = arena.allocate(own.completed());
        image.decoder().decode(levels.subList(0, own.mipCount() * layerCount()));
        MipGenerator mips = new MipGenerator(kind, own);
        boolean hasAlpha = mips.hasAlpha(levels);
        mips.generate(levels.subList((own.mipCount() - 1) * layerCount(), levels.size()), hasAlpha, cutoff);
        if (!hasAlpha) {
            // Every use without alpha then gets the same texels.
            levels.forEach(MipLevelData::makeOpaque);
        }
        List<MipLevelData> tops = levels.subList(0, layerCount());
        TextureFormat format = compression == Compression.NONE ? own.format() : blockFormat(tops, hasAlpha);
        if (kind == TextureKind.NORMAL_XYZ && format == TextureFormat.BC5) {
            levels.forEach(NormalSlopes::convert);
        }
        if (format.isCompressed()) {
            int testedCutoff = hasAlpha ? cutoff : 0;
            List<MipLevelData> blocks = encode(levels, format, testedCutoff, arena);
            CompressionError error = ErrorMeter.measure(tops, blocks, hasAlpha, testedCutoff);
            if (!maySkipCompression || !Palettes.isBetterUncompressed(tops.get(0), error)) {
                return result(blocks, hasAlpha, error);
            }
        }
        return result(levels, hasAlpha, CompressionError.NONE);
    }

    private List<MipLevelData> encode(List<MipLevelData> levels, TextureFormat format, int cutoff, LevelArena arena) {
        if (!format.isCompressed()) {
            return levels;
        }
        List<MipLevelData> blocks = arena.allocate(chainFrom(levels.get(0), format));
        for (int level = 0; level < levels.size(); level++) {
            BlockEncoder.encode(levels.get(level), blocks.get(level), cutoff);
        }
        return blocks;
    }

    private CookedLevels result(List<MipLevelData> levels, boolean hasAlpha, CompressionError error) {
        MipLevelData top = levels.get(0);
        return new CookedLevels(new CookedMetadata(chainFrom(top, top.format()), hasAlpha, error), levels);
    }

    private int layerCount() {
        return image.chain().layers().count();
    }

    /** Returns the full chain that starts at a level's size, with the image's layers. */
    private MipChain chainFrom(MipLevelData top, TextureFormat format) {
        return MipChain.full(format, top.width(), top.height())
                .withLayers(image.chain().layers());
    }

    private boolean wantsBc7() {
        boolean isAsked = compression == Compression.BC7 || image.treatment() == Image.Treatment.COMPRESS_FINELY;
        return isAsked
                && kind != TextureKind.NORMAL
                && kind != TextureKind.SCALAR
                && (kind != TextureKind.NORMAL_XYZ || compression == Compression.BC7)
                && kind != TextureKind.OPACITY
                && image.chain().format().decoded() == TextureFormat.RGBA8;
    }

    private TextureFormat blockFormat(List<MipLevelData> tops, boolean hasAlpha) {
        if (image.chain().format().decoded() == TextureFormat.RGBA16F) {
            if (hasAlpha) {
                return TextureFormat.RGBA16F;
            }
            return tops.stream().anyMatch(CookRecipe::hasNegativeHalves)
                    ? TextureFormat.BC6H_SIGNED
                    : TextureFormat.BC6H;
        }
        return switch (kind) {
            case COLOR, BLENDED_COLOR, MASKED_COLOR, DATA, PACKED_COLOR, PACKED_DATA ->
                wantsBc7() ? TextureFormat.BC7 : hasAlpha ? TextureFormat.BC3 : TextureFormat.BC1;
            case NORMAL -> TextureFormat.BC5;
            case NORMAL_XYZ -> compression == Compression.BC7 ? TextureFormat.BC7 : TextureFormat.BC5;
            case SCALAR, OPACITY -> TextureFormat.BC4;
        };
    }

    private static boolean hasNegativeHalves(MipLevelData level) {
        return IntStream.range(0, 4 * level.texelCount())
                .anyMatch(at -> level.data().getShort(2 * at) < 0);
    }
}
