package dev.mipscope.feedback;

/**
 * The 64 bits that {@code feedback.glsl} writes for a pixel. From the lowest: six levels of detail of 7 bits each, a
 * bit for hiding what lies behind, and the draw's number. Draws are numbered from 1, so an untouched texel is 0.
 */
final class FeedbackTexel {
    static final int CHANNELS = 6;
    private static final int LOD_BITS = 7;
    private static final int COVERS_SHIFT = CHANNELS * LOD_BITS;
    private static final int DRAW_SHIFT = COVERS_SHIFT + 1;

    /** The least level of detail that a channel holds. Channels count in quarters of a level, and 0 is mip 0. */
    static final int FINEST_LOD = -(1 << (LOD_BITS - 1));

    static final int COARSEST_LOD = -FINEST_LOD - 1;
    static final int MOST_DRAWS = (1 << (Long.SIZE - DRAW_SHIFT)) - 1;

    private FeedbackTexel() {}

    /** Returns the texel of a draw that reads channel 0 alone. */
    static long of(int draw, int lod) {
        return (long) draw << DRAW_SHIFT | (lod - FINEST_LOD);
    }

    static int draw(long texel) {
        return (int) (texel >>> DRAW_SHIFT);
    }

    /** Returns whether the texel's fragment is opaque enough to hide what lies behind it. */
    static boolean covers(long texel) {
        return (texel >>> COVERS_SHIFT & 1) != 0;
    }

    static int lod(long texel, int channel) {
        return (int) (texel >>> (channel * LOD_BITS) & ((1 << LOD_BITS) - 1)) + FINEST_LOD;
    }
}
