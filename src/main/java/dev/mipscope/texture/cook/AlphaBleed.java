package dev.mipscope.texture.cook;

import dev.mipscope.texture.texel.MipLevelData;
import java.util.List;

/**
 * Bleeds visible colours into fully transparent texels. Their own colour, often black, would be filtered into the
 * visible edge by the GPU and would use up the few colours that a compressed block has.
 */
final class AlphaBleed {
    private AlphaBleed() {}

    /** Works from the smallest level up, so that a texel with no visible neighbour can take the smaller mip's colour. */
    static void fill(List<MipLevelData> levels) {
        for (int level = levels.size() - 2; level >= 0; level--) {
            for (int y = 0; y < levels.get(level).height(); y++) {
                fillRow(levels.get(level), levels.get(level + 1), y);
            }
        }
    }

    private static void fillRow(MipLevelData level, MipLevelData smaller, int y) {
        for (int x = 0; x < level.width(); x++) {
            if (texel(level, x, y) >>> 24 == 0) {
                int fallback =
                        texel(smaller, Math.min(x / 2, smaller.width() - 1), Math.min(y / 2, smaller.height() - 1));
                level.data().putInt(4 * (y * level.width() + x), neighbourColor(level, x, y, fallback) & 0xFFFFFF);
            }
        }
    }

    /** Averages the colours around a texel, weighted by their alpha. Returns {@code fallback} if all are transparent. */
    private static int neighbourColor(MipLevelData level, int x, int y, int fallback) {
        int weight = 0;
        int red = 0;
        int green = 0;
        int blue = 0;
        for (int nearY = Math.max(0, y - 1); nearY < Math.min(level.height(), y + 2); nearY++) {
            for (int nearX = Math.max(0, x - 1); nearX < Math.min(level.width(), x + 2); nearX++) {
                int rgba = texel(level, nearX, nearY);
                int alpha = rgba >>> 24;
                weight += alpha;
                red += alpha * (rgba & 0xFF);
                green += alpha * (rgba >> 8 & 0xFF);
                blue += alpha * (rgba >> 16 & 0xFF);
            }
        }
        int half = weight / 2;
        return weight == 0
                ? fallback
                : (red + half) / weight | ((green + half) / weight) << 8 | ((blue + half) / weight) << 16;
    }

    private static int texel(MipLevelData level, int x, int y) {
        return level.data().getInt(4 * (y * level.width() + x));
    }
}
