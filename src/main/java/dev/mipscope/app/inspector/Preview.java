package dev.mipscope.app.inspector;

import dev.mipscope.base.Scalars;
import dev.mipscope.overlay.paint.PixelBox;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.io.IOException;
import java.util.Arrays;

/**
 * A picture of part of one mip level. Texels that are magnified stay square, and those that are minified are averaged.
 *
 * @param isNormalMap whether blue is reconstructed from red and green, where the format stores only those
 * @param whole the rectangle that the whole level would fill, in pixels from the picture's top left
 */
record Preview(
        StoredTexels texels, int level, Channels channels, boolean isNormalMap, PixelBox whole, int width, int height) {
    /** A pixel averages no more rows than this, which bounds the time that a very large level takes. */
    private static final int MOST_ROWS_PER_PIXEL = 8;

    private static final int CHECKER_PIXELS = 8;
    private static final float CHECKER_DARK = 0.4f;
    private static final float CHECKER_LIGHT = 0.6f;

    /** The texels along one axis that a pixel covers. It covers the first and the last in part. */
    private record Footprint(double start, double end) {
        static Footprint of(int pixel, int pixels, int texels, double mostTexels) {
            double size = (double) texels / pixels;
            double center = (pixel + 0.5) * size;
            if (size <= 1) {
                return new Footprint(Math.floor(center), Math.floor(center) + 1);
            }
            double half = Math.min(size, mostTexels) / 2;
            return new Footprint(Math.max(0, center - half), Math.min(texels, center + half));
        }

        int first() {
            return (int) start;
        }

        int last() {
            return (int) Math.ceil(end) - 1;
        }

        float weight(int texel) {
            return (float) ((Math.min(end, texel + 1) - Math.max(start, texel)) / (end - start));
        }
    }

    /** Returns the picture as RGBA8, top row first. It reads the disk. */
    byte[] render() throws IOException {
        MipChain chain = texels.chain();
        Footprint[] columns = new Footprint[width];
        Arrays.setAll(
                columns, x -> Footprint.of(x - whole.x(), whole.width(), chain.levelWidth(level), Double.MAX_VALUE));
        byte[] picture = new byte[4 * width * height];
        float[] row = new float[4 * width];
        float[] sums = new float[4 * width];
        int rowY = -1;
        try (MipLevelReader reader = new MipLevelReader(texels, level, columns[0].first(), columns[width - 1].last())) {
            for (int y = 0; y < height; y++) {
                Footprint rows =
                        Footprint.of(y - whole.y(), whole.height(), chain.levelHeight(level), MOST_ROWS_PER_PIXEL);
                Arrays.fill(sums, 0);
                for (int texelY = rows.first(); texelY <= rows.last(); texelY++) {
                    if (texelY != rowY) {
                        rowY = texelY;
                        reader.seekRow(rowY);
                        filterRow(reader, chain.format(), columns, row);
                    }
                    float weight = rows.weight(texelY);
                    for (int i = 0; i < sums.length; i++) {
                        sums[i] += weight * row[i];
                    }
                }
                blendOverChecker(sums, y, picture);
            }
        }
        return picture;
    }

    /** Averages the reader's row of texels into a row of pixels. */
    private void filterRow(MipLevelReader reader, TextureFormat format, Footprint[] columns, float[] row) {
        float[] texel = new float[4];
        Arrays.fill(row, 0);
        int readX = -1;
        for (int x = 0; x < width; x++) {
            Footprint column = columns[x];
            for (int texelX = column.first(), last = column.last(); texelX <= last; texelX++) {
                if (texelX != readX) {
                    readX = texelX;
                    reader.read(texelX, texel);
                    forDisplay(texel, format, reader.isFloat());
                    channels.select(texel);
                }
                float weight = column.weight(texelX);
                for (int channel = 0; channel < 4; channel++) {
                    row[4 * x + channel] += weight * texel[channel];
                }
            }
        }
    }

    /**
     * Makes a stored texel fit to be shown: linear light becomes sRGB, one channel becomes grey, and a normal gets its
     * Z.
     */
    private void forDisplay(float[] rgba, TextureFormat format, boolean isFloat) {
        boolean isColor = channels == Channels.RGB || channels == Channels.RGBA;
        if (isFloat) {
            for (int channel = 0; channel < 4; channel++) {
                float value = Scalars.saturate(rgba[channel]);
                rgba[channel] = channel == 3 ? value : toSrgb(value);
            }
        } else if (isColor && (format == TextureFormat.BC4 || format == TextureFormat.BC4_SIGNED)) {
            rgba[1] = rgba[0];
            rgba[2] = rgba[0];
        } else if (isColor && isNormalMap && (format == TextureFormat.BC5 || format == TextureFormat.BC5_SIGNED)) {
            float x = 2 * rgba[0] - 1;
            float y = 2 * rgba[1] - 1;
            rgba[2] = 0.5f + 0.5f * (float) Math.sqrt(Math.max(0, 1 - x * x - y * y));
        }
    }

    private static float toSrgb(float linear) {
        return linear <= 0.0031308f ? 12.92f * linear : (float) (1.055 * Math.pow(linear, 1 / 2.4) - 0.055);
    }

    private void blendOverChecker(float[] premultiplied, int y, byte[] picture) {
        for (int x = 0; x < width; x++) {
            float behind = (x / CHECKER_PIXELS + y / CHECKER_PIXELS) % 2 == 0 ? CHECKER_DARK : CHECKER_LIGHT;
            int at = 4 * (y * width + x);
            for (int channel = 0; channel < 3; channel++) {
                float value = premultiplied[4 * x + channel] + (1 - premultiplied[4 * x + 3]) * behind;
                picture[at + channel] = (byte) Scalars.roundToByte(255 * value);
            }
            picture[at + 3] = (byte) 0xFF;
        }
    }
}
