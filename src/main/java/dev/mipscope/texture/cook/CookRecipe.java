package dev.mipscope.texture.cook;

import dev.mipscope.api.TextureKind;
import dev.mipscope.base.WholeFiles;
import dev.mipscope.config.Compression;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.image.Image;
import dev.mipscope.texture.texel.MipLevelData;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The steps that cook an image into a GPU mip chain: decode it, generate the missing mips, and compress. Immutable; any
 * thread may cook it.
 *
 * @param cutoff the least alpha, out of 255, that passes the alpha test; 0 unless the kind is masked colour
 */
public record CookRecipe(Image image, TextureKind kind, int cutoff, boolean compresses) {
    /** Receives the cooked chain. It may write {@code levels} more than once, but only before it returns. */
    @FunctionalInterface
    public interface Sink<T> {
        T take(MipChain chain, WholeFiles.Content levels) throws IOException;
    }

    public static CookRecipe of(Image image, CookRequest request, Compression compression) {
        boolean compresses = image.isCompressible() && compression == Compression.BC;
        if (request.kind() != TextureKind.MASKED_COLOR) {
            return new CookRecipe(image, request.kind(), 0, compresses);
        }
        // The epsilon keeps a cutoff such as 0.2, which is 51 of 255, from rounding up to 52.
        int cutoff = (int) Math.min(256, Math.ceil(request.alphaCutoff() * 255.0 - 1e-3));
        // A cutoff of 0 passes every texel, so the texture is cooked as opaque colour.
        return cutoff <= 0
                ? new CookRecipe(image, TextureKind.COLOR, 0, compresses)
                : new CookRecipe(image, TextureKind.MASKED_COLOR, cutoff, compresses);
    }

    /** Returns the part of the cache key that tells apart different cookings of the same image. */
    public String name() {
        if (!dependsOnRole()) {
            return "converted";
        }
        return kind.name().toLowerCase(Locale.ROOT) + (cutoff == 0 ? "" : cutoff) + (compresses ? "" : "-rgba");
    }

    /** Estimates the peak memory of cooking. */
    public long memoryBytes() {
        return image.decodingBytes() + decodedChain().sizeBytes();
    }

    /**
     * Cooks the image. An {@link dev.mipscope.texture.texel.ImageException} is the image's fault; any other exception
     * is the sink's.
     */
    public <T> T cook(Sink<T> sink) throws IOException {
        MipChain decoded = decodedChain();
        List<MipLevelData> levels = new ArrayList<>();
        try {
            for (int level = 0; level < decoded.mipCount(); level++) {
                levels.add(MipLevelData.allocate(decoded, level));
            }
            int ownMips = image.chain().mipCount();
            image.decoder().decode(levels.subList(0, ownMips));
            boolean hasAlpha = dependsOnRole()
                    && (kind == TextureKind.BLENDED_COLOR || kind == TextureKind.MASKED_COLOR)
                    && levels.get(0).hasAlphaOtherThan(0xFF);
            if (image.wantsMips()) {
                filter(levels.subList(ownMips - 1, levels.size()), hasAlpha);
            }
            TextureFormat format = compresses ? blockFormat(hasAlpha) : decoded.format();
            if (format == TextureFormat.RGBA8 && dependsOnRole() && !hasAlpha) {
                levels.forEach(CookRecipe::makeOpaque);
            }
            return sink.take(new MipChain(format, decoded.width(), decoded.height(), decoded.mipCount()), out -> {
                for (MipLevelData level : levels) {
                    if (compresses) {
                        BlockEncoder.encode(level, format, cutoff, out);
                    } else {
                        Channels.newChannel(out).write(level.data().duplicate());
                    }
                }
            });
        } finally {
            levels.forEach(MipLevelData::close);
        }
    }

    private boolean dependsOnRole() {
        return image.chain().format() == TextureFormat.RGBA8 && (image.isCompressible() || image.wantsMips());
    }

    private MipChain decodedChain() {
        MipChain own = image.chain();
        return image.wantsMips() ? MipChain.full(own.format(), own.width(), own.height()) : own;
    }

    private void filter(List<MipLevelData> levels, boolean hasAlpha) {
        MipFilterCascade.fill(levels, dependsOnRole() ? space(hasAlpha) : FilterSpace.HALF_FLOAT);
        if (hasAlpha) {
            AlphaBleed.fill(levels);
            if (kind == TextureKind.MASKED_COLOR) {
                AlphaCoverage.keep(levels, cutoff);
            }
        }
    }

    /** Sets alpha to 255, to match the compressed form. */
    private static void makeOpaque(MipLevelData level) {
        for (int texel = 0; texel < level.texelCount(); texel++) {
            level.data().put(4 * texel + 3, (byte) 0xFF);
        }
    }

    private TextureFormat blockFormat(boolean hasAlpha) {
        return switch (kind) {
            case COLOR, BLENDED_COLOR, MASKED_COLOR, DATA -> hasAlpha ? TextureFormat.BC3 : TextureFormat.BC1;
            case NORMAL -> TextureFormat.BC5;
            case SCALAR -> TextureFormat.BC4;
        };
    }

    private FilterSpace space(boolean hasAlpha) {
        return switch (kind) {
            case COLOR, BLENDED_COLOR, MASKED_COLOR -> hasAlpha ? FilterSpace.WEIGHTED_LIGHT : FilterSpace.LIGHT;
            case NORMAL -> FilterSpace.DIRECTION;
            case DATA, SCALAR -> FilterSpace.VALUE;
        };
    }
}
