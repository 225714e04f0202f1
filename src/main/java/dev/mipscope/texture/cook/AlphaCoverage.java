package dev.mipscope.texture.cook;

import dev.mipscope.texture.texel.MipLevelData;
import java.util.Arrays;
import java.util.List;

/** Rescales each mip's alpha to preserve alpha-test coverage. Otherwise foliage thins out with distance. */
final class AlphaCoverage {
    private AlphaCoverage() {}

    /** Matches each mip's coverage to level 0's. {@code cutoff} is the least alpha that passes, from 1 to 256. */
    static void preserve(List<MipLevelData> levels, int cutoff) {
        MipLevelData top = levels.get(0);
        double share = (double) countFrom(histogram(top), cutoff) / top.texelCount();
        for (MipLevelData level : levels.subList(1, levels.size())) {
            adjust(level, cutoff, (int) Math.round(share * level.texelCount()));
        }
    }

    private static void adjust(MipLevelData level, int cutoff, int wanted) {
        int[] histogram = histogram(level);
        if (countFrom(histogram, cutoff) == wanted) {
            return;
        }
        // Find the threshold nearest the cutoff at which the wanted number of texels can pass.
        int threshold = cutoff;
        while (threshold > 1 && countFrom(histogram, threshold) < wanted) {
            threshold--;
        }
        while (countFrom(histogram, threshold + 1) > wanted) {
            threshold++;
        }
        int passingAtThreshold = wanted - countFrom(histogram, threshold + 1);
        // Fine regular detail averages to a single alpha, so the texels at the threshold are dithered.
        long ditherError = 0;
        for (int texel = 0; texel < level.texelCount(); texel++) {
            int alpha = level.alpha(texel);
            boolean passes = alpha > threshold;
            if (alpha == threshold) {
                ditherError += passingAtThreshold;
                passes = ditherError >= histogram[threshold];
                ditherError -= passes ? histogram[threshold] : 0;
            }
            int stretched = passes
                    ? 255 - (255 - alpha) * (255 - cutoff) / Math.max(1, 255 - threshold)
                    : alpha * (cutoff - 1) / threshold;
            level.data().put(4 * texel + 3, (byte) stretched);
        }
    }

    private static int[] histogram(MipLevelData level) {
        int[] histogram = new int[256];
        for (int texel = 0; texel < level.texelCount(); texel++) {
            histogram[level.alpha(texel)]++;
        }
        return histogram;
    }

    private static int countFrom(int[] histogram, int leastAlpha) {
        return Arrays.stream(histogram, leastAlpha, histogram.length).sum();
    }
}
