package dev.mipscope.app.inspector;

import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Span;
import dev.mipscope.console.text.Style;
import dev.mipscope.texture.MipChain;
import java.io.IOException;

/** The stored values of the texel at a place of a mip level. {@code u} and {@code v} run from 0 to just under 1. */
record TexelProbe(StoredTexels texels, int level, double u, double v) {
    private static final int RED_RGB = 0xff8f8f;
    private static final int GREEN_RGB = 0x7fd692;
    private static final int BLUE_RGB = 0x8fb4ff;

    /** Returns the texel's column and row, and its red, green, blue and alpha. It reads the disk. */
    Line read() throws IOException {
        MipChain chain = texels.chain();
        int x = (int) (u * chain.levelWidth(level));
        int y = (int) (v * chain.levelHeight(level));
        float[] rgba = new float[4];
        try (MipLevelReader reader = new MipLevelReader(texels, level, x, x)) {
            reader.seekRow(y);
            reader.read(x, rgba);
            return Line.of(
                    Style.DIM.of(x + "," + y),
                    Span.colored(value(rgba[0], reader), RED_RGB),
                    Span.colored(value(rgba[1], reader), GREEN_RGB),
                    Span.colored(value(rgba[2], reader), BLUE_RGB),
                    value(rgba[3], reader));
        }
    }

    private static String value(float value, MipLevelReader reader) {
        return " " + (reader.isFloat() ? Formats.decimal(value, 2) : String.valueOf(Math.round(255 * value)));
    }
}
