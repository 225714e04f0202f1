package dev.mipscope.config;

import java.util.List;

/**
 * A block-compressed format that another platform ships its textures in. The {@code PriceAs} setting names one, so that
 * reports count bytes as that platform would. The block's size is in texels.
 */
public record PriceFormat(String name, int blockWidth, int blockHeight) {
    public static final PriceFormat BC7 = new PriceFormat("BC7", 4, 4);
    public static final PriceFormat ETC2 = new PriceFormat("ETC2", 4, 4);

    static final List<PriceFormat> ALL = List.of(
            BC7,
            ETC2,
            astc(4, 4),
            astc(5, 4),
            astc(5, 5),
            astc(6, 5),
            astc(6, 6),
            astc(8, 5),
            astc(8, 6),
            astc(8, 8),
            astc(10, 5),
            astc(10, 6),
            astc(10, 8),
            astc(10, 10),
            astc(12, 10),
            astc(12, 12));

    private static PriceFormat astc(int width, int height) {
        return new PriceFormat("ASTC" + width + "x" + height, width, height);
    }
}
