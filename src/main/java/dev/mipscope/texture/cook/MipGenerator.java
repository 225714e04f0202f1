package dev.mipscope.texture.cook;

import dev.mipscope.api.TextureKind;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.MipLevelData;
import java.util.ArrayList;
import java.util.List;

/**
 * Generates mips in the way that suits a texture's kind. A list of levels has every layer of the largest level first,
 * and then those of each smaller one, in RGBA8 or RGBA16F.
 *
 * @param source the format, size and layers of the image's own levels, before any block compression is decoded
 */
record MipGenerator(TextureKind kind, MipChain source) {
    /** Returns whether the kind reads alpha, and some texel of the largest level is not opaque. */
    boolean hasAlpha(List<MipLevelData> levels) {
        boolean readsAlpha = kind == TextureKind.BLENDED_COLOR || kind == TextureKind.MASKED_COLOR || isPacked();
        return readsAlpha
                && !levels.subList(0, source.layers().count()).stream().allMatch(MipLevelData::isOpaque);
    }

    /** Fills the smaller levels from the largest. A {@code cutoff} above 0 preserves the coverage of that alpha test. */
    void generate(List<MipLevelData> levels, boolean hasAlpha, int cutoff) {
        int layerCount = source.layers().count();
        for (int layer = 0; layer < layerCount; layer++) {
            List<MipLevelData> chain = new ArrayList<>();
            for (int index = layer; index < levels.size(); index += layerCount) {
                chain.add(levels.get(index));
            }
            MipFilterCascade.fill(chain, filterSpace(hasAlpha));
            if (source.format().decoded() == TextureFormat.RGBA8) {
                correctAlpha(chain, hasAlpha, cutoff);
            }
        }
    }

    private void correctAlpha(List<MipLevelData> chain, boolean hasAlpha, int cutoff) {
        if (kind == TextureKind.OPACITY && cutoff > 0) {
            // An opacity map keeps its value in red, and coverage is preserved in alpha.
            chain.forEach(level -> level.fillChannels(rgba -> rgba & 0xFF));
            AlphaCoverage.preserve(chain, cutoff);
            chain.forEach(level -> level.fillChannels(rgba -> rgba >>> 24));
        } else if (hasAlpha && !isPacked()) {
            AlphaBleed.fill(chain);
            if (cutoff > 0) {
                AlphaCoverage.preserve(chain, cutoff);
            }
        }
    }

    private FilterSpace filterSpace(boolean hasAlpha) {
        if (source.format().decoded() == TextureFormat.RGBA16F) {
            return FilterSpace.HALF_FLOAT;
        }
        return switch (kind) {
            case COLOR, BLENDED_COLOR, MASKED_COLOR, PACKED_COLOR ->
                source.format().isSigned() ? FilterSpace.DATA : colorSpace(hasAlpha);
            case NORMAL, NORMAL_XYZ -> FilterSpace.NORMAL;
            case DATA, PACKED_DATA, SCALAR, OPACITY -> FilterSpace.DATA;
        };
    }

    private FilterSpace colorSpace(boolean hasAlpha) {
        if (!hasAlpha) {
            return FilterSpace.COLOR;
        }
        return isPacked() ? FilterSpace.COLOR_AND_DATA : FilterSpace.PREMULTIPLIED_COLOR;
    }

    /** Returns whether alpha holds data that has nothing to do with opacity. */
    private boolean isPacked() {
        return kind == TextureKind.PACKED_COLOR || kind == TextureKind.PACKED_DATA;
    }
}
