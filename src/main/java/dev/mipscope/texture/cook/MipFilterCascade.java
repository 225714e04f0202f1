package dev.mipscope.texture.cook;

import dev.mipscope.texture.texel.MipLevelData;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Generates every mip in one pass over level 0, with a box filter that covers partial texels at odd sizes. Each level
 * takes rows of floats from the level above and passes its own down, so rounding never accumulates and only a few rows
 * of floats exist. Used by one thread.
 */
final class MipFilterCascade {
    private final FilterSpace space;
    private final MipLevelData source;
    private final MipLevelData target;
    private final @Nullable MipFilterCascade next;

    /** The weighted sum of the source rows under the current target row, still at the source's width. */
    private final float[] sum;

    /** The latest target row, after it has been filtered horizontally too. */
    private final float[] finished;

    private final byte[] encoded;
    private int sourceY;
    private int targetY;

    private MipFilterCascade(List<MipLevelData> levels, int level, FilterSpace space) {
        this.space = space;
        this.source = levels.get(level - 1);
        this.target = levels.get(level);
        this.next = level + 1 < levels.size() ? new MipFilterCascade(levels, level + 1, space) : null;
        this.sum = new float[4 * source.width()];
        this.finished = new float[4 * target.width()];
        this.encoded = new byte[target.rowBytes()];
    }

    /** Generates the other levels from the first. */
    static void fill(List<MipLevelData> levels, FilterSpace space) {
        MipLevelData top = levels.get(0);
        MipFilterCascade first = levels.size() > 1 ? new MipFilterCascade(levels, 1, space) : null;
        byte[] bytes = new byte[top.rowBytes()];
        float[] row = new float[4 * top.width()];
        for (int y = 0; y < top.height(); y++) {
            top.readRow(y, bytes);
            space.decode(bytes, row);
            if (space == FilterSpace.NORMAL) {
                // Level 0 is normalised too, because the shader derives Z from X and Y.
                space.encode(row, bytes);
                top.writeRow(y, bytes);
            }
            if (first != null) {
                first.accept(row);
            }
        }
    }

    /**
     * Adds a source row to the target rows that it overlaps. Positions are in units in which a source row spans
     * {@code target.height()} and a target row spans {@code source.height()}.
     */
    private void accept(float[] row) {
        int start = sourceY * target.height();
        int end = ++sourceY * target.height();
        int boundary = (targetY + 1) * source.height();
        add(row, Math.min(end, boundary) - start);
        if (end >= boundary) {
            finishRow();
            if (end > boundary) {
                add(row, end - boundary);
            }
        }
    }

    private void add(float[] row, int overlap) {
        float weight = (float) overlap / source.height();
        for (int i = 0; i < sum.length; i++) {
            sum[i] += row[i] * weight;
        }
    }

    private void finishRow() {
        int width = target.width();
        if (source.width() == 1) {
            System.arraycopy(sum, 0, finished, 0, 4);
        } else if (source.width() == 2 * width) {
            for (int i = 0; i < finished.length; i += 4) {
                for (int c = 0; c < 4; c++) {
                    finished[i + c] = 0.5f * (sum[2 * i + c] + sum[2 * i + 4 + c]);
                }
            }
        } else {
            // With 2n + 1 source texels, each of the n targets covers one whole texel and parts of its neighbours.
            for (int i = 0; i < finished.length; i++) {
                int x = i / 4;
                int left = 2 * i - (i & 3);
                finished[i] =
                        (sum[left] * (width - x) + sum[left + 4] * width + sum[left + 8] * (x + 1)) / source.width();
            }
        }
        Arrays.fill(sum, 0);
        space.encode(finished, encoded);
        target.writeRow(targetY++, encoded);
        if (next != null) {
            next.accept(finished);
        }
    }
}
