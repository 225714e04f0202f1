package dev.mipscope.texture.texel;

import dev.mipscope.base.Scalars;
import dev.mipscope.texture.BlockShape;
import java.nio.ByteBuffer;

/**
 * ETC1, ETC2 and EAC, as the Khronos Data Format Specification defines them. Desktop drivers accept them but hold them
 * decoded, which would make the pool's figures untrue, so they are decoded here. A block is a big-endian word whose
 * texels run down each column in turn.
 */
public enum EtcEncoding implements TexelEncoding {
    /** ETC2 RGB, which is a superset of ETC1. */
    RGB(8),
    /** ETC2 RGB with punch-through alpha, which is either 0 or 1. */
    RGB_A1(8),
    RGBA(16),
    R(8),
    SIGNED_R(8),
    RG(16),
    SIGNED_RG(16);

    private static final long OPAQUE = 0xFF000000L;
    private static final int[] SMALL_STEPS = {2, 5, 9, 13, 18, 24, 33, 47};
    private static final int[] LARGE_STEPS = {8, 17, 29, 42, 60, 80, 106, 183};
    private static final int[] DISTANCES = {3, 6, 11, 16, 23, 32, 41, 64};

    /**
     * EAC's modifier tables. Each hexadecimal digit is the size of one of a table's four negative modifiers, and the
     * matching positive modifier is one less.
     */
    private static final int[] EAC_STEPS = {
        0x369F, 0x37AD, 0x258D, 0x246D, 0x368C, 0x379B, 0x478B, 0x358B, 0x268A, 0x258A, 0x248A, 0x257A, 0x347A, 0x123A,
        0x4689, 0x3579
    };

    private final int blockBytes;

    EtcEncoding(int blockBytes) {
        this.blockBytes = blockBytes;
    }

    @Override
    public BlockShape block() {
        return new BlockShape(4, 4, blockBytes);
    }

    @Override
    public boolean isOnlyRed() {
        return this == R || this == SIGNED_R;
    }

    @Override
    public void decode(ByteBuffer stored, MipLevelData level) {
        BlockGrid.decode(level, blockBytes, (at, texels) -> {
            long first = Long.reverseBytes(stored.getLong(at));
            long last = Long.reverseBytes(stored.getLong(at + blockBytes - Long.BYTES));
            for (int i = 0; i < 16; i++) {
                int texel = 4 * (i % 4) + i / 4;
                texels[i] = switch (this) {
                    case RGB, RGB_A1 -> color(last, texel);
                    case RGBA -> (color(last, texel) & ~OPAQUE) | alpha(first, texel) << 24;
                    case R, SIGNED_R -> OPAQUE | value(first, texel);
                    case RG, SIGNED_RG -> OPAQUE | value(first, texel) | value(last, texel) << 8;
                };
            }
        });
    }

    private long color(long block, int texel) {
        int index = bits(block, 16 + texel, 1) << 1 | bits(block, texel, 1);
        // With punch-through alpha, the bit that would choose differential colours says that the block is opaque.
        boolean isDifferential = this == RGB_A1 || bits(block, 33, 1) == 1;
        boolean cutsOut = this == RGB_A1 && bits(block, 33, 1) == 0;
        int overflowing = 0;
        while (overflowing < 3 && !(isDifferential && secondBase(block, overflowing) >>> 5 != 0)) {
            overflowing++;
        }
        // ETC2 selects its three further modes by a difference that overflows in red, green or blue.
        if (overflowing == 2) {
            return planar(block, texel / 4, texel % 4);
        }
        if (cutsOut && index == 2) {
            return 0;
        }
        if (overflowing < 2) {
            return overflowing == 0 ? modeT(block, index) : modeH(block, index);
        }
        boolean isSecond = (bits(block, 32, 1) == 1 ? texel % 4 : texel / 4) >= 2;
        int table = bits(block, isSecond ? 34 : 37, 3);
        int size = index % 2 == 1 ? LARGE_STEPS[table] : cutsOut ? 0 : SMALL_STEPS[table];
        long rgba = OPAQUE;
        for (int channel = 0; channel < 3; channel++) {
            int base = isDifferential
                    ? Bc7Mode.widen(isSecond ? secondBase(block, channel) : bits(block, 59 - 8 * channel, 5), 5)
                    : 17 * bits(block, (isSecond ? 56 : 60) - 8 * channel, 4);
            rgba |= clamp(base + (index < 2 ? size : -size)) << (8 * channel);
        }
        return rgba;
    }

    private static int secondBase(long block, int channel) {
        return bits(block, 59 - 8 * channel, 5) + (bits(block, 56 - 8 * channel, 3) << 29 >> 29);
    }

    private static long modeT(long block, int index) {
        int distance = DISTANCES[bits(block, 34, 2) << 1 | bits(block, 32, 1)];
        return index == 0
                ? paint(bits(block, 59, 2) << 10 | bits(block, 48, 10), 0)
                : paint(bits(block, 36, 12), (2 - index) * distance);
    }

    private static long modeH(long block, int index) {
        int first = bits(block, 56, 7) << 5 | bits(block, 51, 2) << 3 | bits(block, 47, 3);
        int second = bits(block, 35, 12);
        int distance = DISTANCES[bits(block, 34, 1) << 2 | bits(block, 32, 1) << 1 | (first >= second ? 1 : 0)];
        return paint(index < 2 ? first : second, index % 2 == 0 ? distance : -distance);
    }

    /** Adds a step to each channel of a 0xRGB colour. */
    private static long paint(int rgb, int step) {
        return OPAQUE
                | clamp(17 * (rgb >> 8) + step)
                | clamp(17 * (rgb >> 4 & 0xF) + step) << 8
                | clamp(17 * (rgb & 0xF) + step) << 16;
    }

    private static long planar(long block, int x, int y) {
        int green = bits(block, 56, 1) << 6 | bits(block, 49, 6);
        int blue = bits(block, 48, 1) << 5 | bits(block, 43, 2) << 3 | bits(block, 39, 3);
        int rightRed = bits(block, 34, 5) << 1 | bits(block, 32, 1);
        return OPAQUE
                | slope(bits(block, 57, 6), rightRed, bits(block, 13, 6), 6, x, y)
                | slope(green, bits(block, 25, 7), bits(block, 6, 7), 7, x, y) << 8
                | slope(blue, bits(block, 19, 6), bits(block, 0, 6), 6, x, y) << 16;
    }

    private static long slope(int origin, int right, int below, int bits, int x, int y) {
        int sum = (4 - x - y) * Bc7Mode.widen(origin, bits)
                + x * Bc7Mode.widen(right, bits)
                + y * Bc7Mode.widen(below, bits);
        return clamp((sum + 2) >> 2);
    }

    private static long alpha(long block, int texel) {
        return clamp(bits(block, 56, 8) + eacStep(block, texel) * bits(block, 52, 4));
    }

    /** Decodes an 11-bit value to 8 bits. A signed one maps -1 to 0 and 1 to 255. */
    private long value(long block, int texel) {
        int step = eacStep(block, texel) * Math.max(1, 8 * bits(block, 52, 4));
        return this == SIGNED_R || this == SIGNED_RG
                ? clamp(Math.round((8 * Math.max(-127, (int) (block >> 56)) + step + 1023) * (255f / 2046)))
                : clamp(Math.round((8 * bits(block, 56, 8) + 4 + step) * (255f / 2047)));
    }

    private static int eacStep(long block, int texel) {
        int index = bits(block, 45 - 3 * texel, 3);
        int size = EAC_STEPS[bits(block, 48, 4)] >> (12 - 4 * (index % 4)) & 0xF;
        return index < 4 ? -size : size - 1;
    }

    private static int bits(long block, int lowest, int count) {
        return (int) (block >>> lowest) & ((1 << count) - 1);
    }

    private static long clamp(int value) {
        return Scalars.clamp(value, 0, 255);
    }
}
