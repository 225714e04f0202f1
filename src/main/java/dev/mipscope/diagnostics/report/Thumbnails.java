package dev.mipscope.diagnostics.report;

import dev.mipscope.base.Scalars;
import dev.mipscope.diagnostics.shared.Raster;
import dev.mipscope.streaming.policy.UnreadableSource;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.ReservedPoolSpace;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.DecodedRows;
import dev.mipscope.texture.texel.HalfFloats;
import dev.mipscope.texture.texel.MipLevelData;
import java.io.IOException;
import java.util.Optional;

/** Makes small pictures of textures from their small mips. Any thread may call it. */
final class Thumbnails {
    private static final int SIDE = 64;

    /** A texture without mips is decoded whole, up to this size. */
    private static final int MOST_DECODED_SIDE = 2048;

    private Thumbnails() {}

    /** Returns a thumbnail, or nothing if the texture's texels cannot be read. */
    static Optional<Raster> of(MipChainSource source) {
        MipChain chain = source.chain();
        int mips = chain.fewestMipsWithSide(SIDE);
        if (source.isSimulated()
                || source instanceof UnreadableSource
                || source instanceof ReservedPoolSpace
                || chain.sideOfSmallest(mips) > MOST_DECODED_SIDE) {
            return Optional.empty();
        }
        int level = chain.mipCount() - mips;
        try (MipLevelData texels = DecodedRows.read(source, level, 0, 0, chain.levelHeight(level))) {
            return Optional.of(shrunk(texels, chain.format()));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static Raster shrunk(MipLevelData texels, TextureFormat format) {
        double step = Math.max(1, (double) Math.max(texels.width(), texels.height()) / SIDE);
        int width = Math.max(1, (int) (texels.width() / step));
        int height = Math.max(1, (int) (texels.height() / step));
        byte[] rgba = new byte[4 * width * height];
        for (int pixel = 0; pixel < width * height; pixel++) {
            int row = pixel / width;
            int texel = ((int) (row * step)) * texels.width() + (int) (pixel % width * step);
            for (int channel = 0; channel < 4; channel++) {
                rgba[4 * pixel + channel] = shown(texels, format, texel, channel);
            }
        }
        return new Raster(width, height, rgba);
    }

    /** Returns a channel as it is shown. BC4 is shown as grey, and BC5 as the normal map that it usually is. */
    private static byte shown(MipLevelData texels, TextureFormat format, int texel, int channel) {
        if (texels.format() == TextureFormat.RGBA16F) {
            float linear = HalfFloats.toFloat(texels.data().getShort(2 * (4 * texel + channel)));
            return (byte) (255 * Math.sqrt(Scalars.saturate(linear)));
        } else if (format == TextureFormat.BC4 || format == TextureFormat.BC4_SIGNED) {
            return texels.data().get(4 * texel);
        } else if ((format == TextureFormat.BC5 || format == TextureFormat.BC5_SIGNED) && channel == 2) {
            return (byte) 255;
        }
        return texels.data().get(4 * texel + channel);
    }
}
