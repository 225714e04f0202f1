package dev.mipscope.texture;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads a level back as 0xAARRGGBB, by the rules of the S3TC and RGTC specifications. */
public final class BlockDecoder {
    private BlockDecoder() {}

    public static int[] decode(MipChainSource source, int level) throws IOException {
        MipChain chain = source.chain();
        ByteBuffer bytes =
                ByteBuffer.allocateDirect((int) chain.levelBytes(level)).order(ByteOrder.LITTLE_ENDIAN);
        source.read(chain.levelOffsetBytes(level), bytes);
        int width = chain.levelWidth(level);
        int[] texels = new int[width * chain.levelHeight(level)];
        for (int index = 0; index < texels.length; index++) {
            int x = index % width;
            int y = index / width;
            int block = y / 4 * chain.rowBytes(level) + x / 4 * chain.format().blockBytes();
            int within = y % 4 * 4 + x % 4;
            texels[index] = switch (chain.format()) {
                case BC1 -> color(bytes, block, within, true);
                case BC3 -> value(bytes, block, within) << 24 | (color(bytes, block + 8, within, false) & 0xFFFFFF);
                case BC4 -> 0xFF000000 | value(bytes, block, within) << 16;
                case BC5 -> 0xFF000000 | value(bytes, block, within) << 16 | value(bytes, block + 8, within) << 8;
                case RGBA8 -> Integer.rotateRight(Integer.reverseBytes(bytes.getInt(4 * index)), 8);
                default -> throw new IllegalArgumentException("format=" + chain.format());
            };
        }
        return texels;
    }

    /** Channel 0 is blue and 3 is alpha. */
    static int channel(int argb, int channel) {
        return argb >> (8 * channel) & 0xFF;
    }

    private static int color(ByteBuffer bytes, int block, int within, boolean mayCutOut) {
        int first = bytes.getChar(block);
        int second = bytes.getChar(block + 2);
        int code = bytes.getInt(block + 4) >> (2 * within) & 3;
        boolean threeColors = mayCutOut && first <= second;
        if (threeColors && code == 3) {
            return 0;
        }
        double share = code < 2 ? code : threeColors ? 0.5 : (code - 1) / 3.0;
        return 0xFF000000
                | mix(first >> 11, second >> 11, 31, share) << 16
                | mix(first >> 5 & 63, second >> 5 & 63, 63, share) << 8
                | mix(first & 31, second & 31, 31, share);
    }

    private static int value(ByteBuffer bytes, int block, int within) {
        int first = Byte.toUnsignedInt(bytes.get(block));
        int second = Byte.toUnsignedInt(bytes.get(block + 1));
        int code = (int) (bytes.getLong(block) >> (16 + 3 * within) & 7);
        if (first <= second && code >= 6) {
            return code == 6 ? 0 : 255;
        }
        return mix(first, second, 255, code < 2 ? code : (code - 1) / (first > second ? 7.0 : 5.0));
    }

    private static int mix(int first, int second, int max, double share) {
        return (int) Math.round((first + (second - first) * share) * 255 / max);
    }
}
