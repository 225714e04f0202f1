package dev.mipscope.feedback;

import dev.mipscope.base.Scalars;
import dev.mipscope.streaming.measure.PixelCount;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A count of pixels, in bins of those that have the same {@link FeedbackTexel} in every layer. Layer 0 holds a pixel's
 * solid surface, and each later layer one blended surface over it.
 *
 * <p>The bins form a tree. A bin stores one texel and a parent bin, so the path from a bin to the root lists the texels
 * of all layers of its pixels.
 */
final class FeedbackHistogram implements PixelCount {
    /** The bin of a pixel in which nothing was drawn. In the hash table, it marks a free place. */
    static final int BLANK = 0;

    private static final int FIRST_CAPACITY = 256;

    /** The hash's multiplier, which can be any large odd number. */
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    /** The textures of each draw, in the order of the draws' numbers. */
    private final List<DrawReads> draws = new ArrayList<>();

    private int[] binParents = new int[FIRST_CAPACITY];
    private long[] binTexels = new long[FIRST_CAPACITY];
    private int[] binPixels = new int[FIRST_CAPACITY];
    private int binCount;

    /** A hash table of bins, with open addressing. It is at most half full. */
    private int[] table = new int[2 * FIRST_CAPACITY];

    /** The bin of each pixel of the target, after the layers added so far. */
    private int[] binOfPixel = {};

    private int layers;
    private boolean exact;

    /** How many pixels of the picture each counted texel stands for. */
    private int pixelsPerTexel;

    /** Starts another count in the same memory. */
    void restart(boolean isExact, int newPixelsPerTexel) {
        exact = isExact;
        pixelsPerTexel = newPixelsPerTexel;
        draws.clear();
        Arrays.fill(table, BLANK);
        binCount = BLANK + 1;
        layers = 0;
    }

    /** Gives a draw the next number, and returns it. */
    int addDraw(DrawReads reads) {
        draws.add(reads);
        return draws.size();
    }

    /** Adds one more layer of the whole target, and returns whether anything was drawn in it. */
    boolean addLayer(LongBuffer texels) {
        if (binOfPixel.length != texels.limit()) {
            binOfPixel = new int[texels.limit()];
        } else if (layers == 0) {
            Arrays.fill(binOfPixel, BLANK);
        }
        layers++;
        int last = BLANK;
        for (int pixel = 0; pixel < binOfPixel.length; pixel++) {
            long texel = texels.get(pixel);
            if (texel == 0) {
                continue;
            }
            int parent = binOfPixel[pixel];
            // Neighbouring pixels are mostly alike, which spares the hash table.
            boolean isLikeLast = texel == binTexels[last] && parent == binParents[last];
            last = isLikeLast ? move(parent, last) : add(parent, texel);
            binOfPixel[pixel] = last;
        }
        return last != BLANK;
    }

    /** Moves one pixel from the bin {@code parent} to its child bin for {@code texel}, and returns that child. */
    int add(int parent, long texel) {
        if (binCount == binTexels.length) {
            grow();
        }
        int place = place(parent, texel);
        if (table[place] == BLANK) {
            binParents[binCount] = parent;
            binTexels[binCount] = texel;
            binPixels[binCount] = 0;
            table[place] = binCount++;
        }
        return move(parent, table[place]);
    }

    /** Frees the array that is as large as the picture. No more layers can be added. */
    void trim() {
        binOfPixel = new int[0];
    }

    @Override
    public boolean isExact() {
        return exact;
    }

    @Override
    public void accept(Visitor visitor) {
        for (int bin = BLANK + 1; bin < binCount; bin++) {
            if (binPixels[bin] > 0) {
                // Peeling stops at a blended texel that covers its pixel, but layer 0 was drawn before that was known.
                boolean covered = FeedbackTexel.covers(binTexels[bin]);
                for (int layer = bin; layer != BLANK; layer = binParents[layer]) {
                    DrawReads draw = draws.get(FeedbackTexel.draw(binTexels[layer]) - 1);
                    if (draw.blended() || !covered) {
                        visitReads(draw, binTexels[layer], visitor);
                    }
                }
                visitor.add(binPixels[bin] * pixelsPerTexel);
            }
        }
    }

    private static void visitReads(DrawReads draw, long texel, Visitor visitor) {
        for (int i = 0; i < draw.reads().size(); i++) {
            DrawReads.Read read = draw.reads().get(i);
            int lod = FeedbackTexel.lod(texel, read.channel()) + read.lodOffset();
            visitor.read(
                    read.texture(),
                    draw.scale(),
                    Scalars.clamp(lod, FeedbackTexel.FINEST_LOD, FeedbackTexel.COARSEST_LOD));
        }
    }

    private int move(int fromBin, int toBin) {
        binPixels[fromBin]--;
        binPixels[toBin]++;
        return toBin;
    }

    /** Returns the index at which a bin is in the hash table, or would go. */
    private int place(int parent, long texel) {
        int bits = Integer.numberOfTrailingZeros(table.length);
        int place = (int) (((texel + parent * SPREAD) * SPREAD) >>> (Long.SIZE - bits));
        while (table[place] != BLANK && (binTexels[table[place]] != texel || binParents[table[place]] != parent)) {
            place = (place + 1) & (table.length - 1);
        }
        return place;
    }

    private void grow() {
        binParents = Arrays.copyOf(binParents, 2 * binCount);
        binTexels = Arrays.copyOf(binTexels, 2 * binCount);
        binPixels = Arrays.copyOf(binPixels, 2 * binCount);
        table = new int[4 * binCount];
        for (int bin = BLANK + 1; bin < binCount; bin++) {
            table[place(binParents[bin], binTexels[bin])] = bin;
        }
    }
}
