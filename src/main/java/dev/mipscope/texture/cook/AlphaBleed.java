package dev.mipscope.texture.cook;

import dev.mipscope.texture.texel.MipLevelData;
import java.util.Arrays;
import java.util.List;

/**
 * Bleeds visible colours into fully transparent texels. Their own colour, often black, would be filtered into the
 * visible edge by the GPU and would use up the few colours that a compressed block has.
 */
final class AlphaBleed {
    private AlphaBleed() {}

    /**
     * Works from the smallest level up, so that a texel with no visible neighbour can take the smaller mip's colour.
     */
    static void fill(List<MipLevelData> levels) {
        int[] sums = new int[3];
        for (int level = levels.size() - 2; level >= 0; level--) {
            MipLevelData pixels = levels.get(level);
            for (int y = 0; y < pixels.height(); y++) {
                for (int x = 0; x < pixels.width(); x++) {
                    if (pixels.alpha(y * pixels.width() + x) == 0) {
                        fillTexel(pixels, levels.get(level + 1), x, y, sums);
                    }
                }
            }
        }
    }

    private static void fillTexel(MipLevelData pixels, MipLevelData smaller, int x, int y, int[] sums) {
        Arrays.fill(sums, 0);
        int weight = 0;
        for (int nearY = Math.max(0, y - 1); nearY <= Math.min(pixels.height() - 1, y + 1); nearY++) {
            for (int nearX = Math.max(0, x - 1); nearX <= Math.min(pixels.width() - 1, x + 1); nearX++) {
                int near = nearY * pixels.width() + nearX;
                int alpha = pixels.alpha(near);
                if (alpha > 0) {
                    weight += alpha;
                    for (int channel = 0; channel < 3; channel++) {
                        sums[channel] +=
                                alpha * Byte.toUnsignedInt(pixels.data().get(4 * near + channel));
                    }
                }
            }
        }
        int below = Math.min(y / 2, smaller.height() - 1) * smaller.width() + Math.min(x / 2, smaller.width() - 1);
        for (int channel = 0; channel < 3; channel++) {
            byte value = weight == 0
                    ? smaller.data().get(4 * below + channel)
                    : (byte) ((sums[channel] + weight / 2) / weight);
            pixels.data().put(4 * (y * pixels.width() + x) + channel, value);
        }
    }
}
