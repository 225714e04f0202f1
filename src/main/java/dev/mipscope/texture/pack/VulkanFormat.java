package dev.mipscope.texture.pack;

import dev.mipscope.texture.TextureFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A texel format as KTX 2 states it: by its VkFormat number, and by a descriptor of the Khronos Data Format. */
record VulkanFormat(TextureFormat format, boolean isSrgb) {
    private static final int DESCRIPTOR_VERSION = 2;
    private static final int BLOCK_HEADER_BYTES = 24;
    private static final int SAMPLE_BYTES = 16;
    private static final int BT709_PRIMARIES = 1;
    private static final int LINEAR_TRANSFER = 1;
    private static final int SRGB_TRANSFER = 2;

    // A sample's channel, and the flags that share its byte.
    private static final int COLOR = 0;
    private static final int COLOR_WITH_HOLES = 1;
    private static final int RED = 0;
    private static final int GREEN = 1;
    private static final int BLUE = 2;
    private static final int ALPHA = 15;
    private static final int LINEAR = 0x10;
    private static final int SIGNED = 0x40;
    private static final int FLOAT = 0x80;

    /**
     * What KTX 2 says of a format.
     *
     * @param number the VkFormat of its linear form
     * @param colorModel its colour model in the Khronos Data Format
     * @param channels the channels among which a block's bits are shared equally
     */
    private record Description(int number, int colorModel, List<Integer> channels) {}

    /** Returns the format of a VkFormat number, if packs hold it. */
    static Optional<TextureFormat> formatOf(int number) {
        return Arrays.stream(TextureFormat.values())
                .filter(format -> number == new VulkanFormat(format, false).number()
                        || (format.hasSrgbForm() && number == new VulkanFormat(format, true).number()))
                .findFirst();
    }

    int number() {
        // An sRGB VkFormat follows its linear form directly, except that R8G8B8A8_SRGB is 6 after R8G8B8A8_UNORM.
        return description().number() + (!isSrgb ? 0 : format == TextureFormat.RGBA8 ? 6 : 1);
    }

    /** Returns the size of the words that a reader of the other byte order must swap. */
    int typeSizeBytes() {
        return format == TextureFormat.RGBA16F ? Short.BYTES : 1;
    }

    byte[] descriptor() {
        List<Integer> channels = description().channels();
        int blockBytes = BLOCK_HEADER_BYTES + channels.size() * SAMPLE_BYTES;
        byte lastTexel = (byte) (format.blockSide() - 1);
        ByteBuffer out = ByteBuffer.allocate(Integer.BYTES + blockBytes)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(Integer.BYTES + blockBytes)
                .putInt(0)
                .putShort((short) DESCRIPTOR_VERSION)
                .putShort((short) blockBytes)
                .put((byte) description().colorModel())
                .put((byte) BT709_PRIMARIES)
                .put((byte) (isSrgb ? SRGB_TRANSFER : LINEAR_TRANSFER))
                .put((byte) 0)
                .put(new byte[] {lastTexel, lastTexel, 0, 0})
                .putLong(format.blockBytes());
        int bits = Byte.SIZE * format.blockBytes() / channels.size();
        for (int i = 0; i < channels.size(); i++) {
            putSample(out, channels.get(i), i * bits, bits);
        }
        return out.array();
    }

    private void putSample(ByteBuffer out, int channel, int firstBit, int bits) {
        boolean isSigned = format.isSigned() || format == TextureFormat.RGBA16F;
        boolean isFloat =
                format == TextureFormat.BC6H || format == TextureFormat.BC6H_SIGNED || format == TextureFormat.RGBA16F;
        int flags = (isSigned ? SIGNED : 0) | (isFloat ? FLOAT : 0) | (isSrgb && channel == ALPHA ? LINEAR : 0);
        out.putShort((short) firstBit)
                .put((byte) (bits - 1))
                .put((byte) (channel | flags))
                .putInt(0);
        // The stored values that stand for the bottom and the top of the sample's range.
        if (isFloat) {
            out.putFloat(isSigned ? -1 : 0).putFloat(1);
        } else if (isSigned) {
            out.putInt(Integer.MIN_VALUE).putInt(Integer.MAX_VALUE);
        } else {
            out.putInt(0).putInt(format.isCompressed() ? 0xFFFF_FFFF : 0xFF);
        }
    }

    private Description description() {
        return switch (format) {
            case BC1_RGB -> new Description(131, 128, List.of(COLOR));
            case BC1 -> new Description(133, 128, List.of(COLOR_WITH_HOLES));
            case BC2 -> new Description(135, 129, List.of(ALPHA, COLOR));
            case BC3 -> new Description(137, 130, List.of(ALPHA, COLOR));
            case BC4 -> new Description(139, 131, List.of(RED));
            case BC4_SIGNED -> new Description(140, 131, List.of(RED));
            case BC5 -> new Description(141, 132, List.of(RED, GREEN));
            case BC5_SIGNED -> new Description(142, 132, List.of(RED, GREEN));
            case BC6H -> new Description(143, 133, List.of(COLOR));
            case BC6H_SIGNED -> new Description(144, 133, List.of(COLOR));
            case BC7 -> new Description(145, 134, List.of(COLOR));
            case RGBA8 -> new Description(37, 1, List.of(RED, GREEN, BLUE, ALPHA));
            case RGBA16F -> new Description(97, 1, List.of(RED, GREEN, BLUE, ALPHA));
        };
    }
}
