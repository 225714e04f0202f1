package dev.mipscope.texture.cook;

import dev.mipscope.texture.texel.MipLevelData;

/**
 * Prepares normals for BC5 when the shader reads three channels. Each normal is scaled until its Z is 1, which a
 * swizzle can supply, so normalising in the shader gives it back. A normal that is too steep for that is flattened, and
 * keeps its direction in X and Y.
 */
final class NormalSlopes {
    private NormalSlopes() {}

    /** Converts an RGBA8 level of normals in place. */
    static void convert(MipLevelData level) {
        byte[] row = new byte[level.rowBytes()];
        for (int line = 0; line < level.height(); line++) {
            level.readRow(line, row);
            for (int at = 0; at < row.length; at += 4) {
                float x = signed(row[at]);
                float y = signed(row[at + 1]);
                // A two-channel normal map leaves blue at 0.
                float z = row[at + 2] == 0 ? (float) Math.sqrt(Math.max(0, 1 - x * x - y * y)) : signed(row[at + 2]);
                float longest = Math.max(z, Math.max(Math.abs(x), Math.abs(y)));
                row[at] = unsigned(x / longest);
                row[at + 1] = unsigned(y / longest);
                row[at + 2] = (byte) 0xFF;
            }
            level.writeRow(line, row);
        }
    }

    /** Maps a byte to the range from -1 to 1. No byte gives exactly 0, so the result is safe to divide by. */
    private static float signed(byte value) {
        return Byte.toUnsignedInt(value) / 127.5f - 1;
    }

    private static byte unsigned(float value) {
        return (byte) (int) ((value + 1) * 127.5f + 0.5f);
    }
}
