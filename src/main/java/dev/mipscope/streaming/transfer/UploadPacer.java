package dev.mipscope.streaming.transfer;

/**
 * Spreads a burst of transfers over several frames. A plan brings a tenth of a second's work at once, and allocating
 * and filling storage can cost the frame thread milliseconds. So each frame may spend a small share of its duration,
 * converted to bytes at the driver's recently measured speed. The share grows while work waits, so that a camera cut, a
 * long flight or a slow frame rate is soon served at the full upload cap.
 */
final class UploadPacer {
    /** The share of a frame's duration that transfers may take while no work has had to wait. */
    private static final double FIRST_SHARE = 0.015;
    /** The share is multiplied by this for each sixtieth of a second that work waits, after the first. */
    private static final double GROWTH = 1.5;
    /** Frame times are clamped to this, because longer gaps are loads or pauses. */
    private static final double LONGEST_FRAME_SECONDS = 1;
    /** The weight that earlier frames keep in the measured speed. */
    private static final double HISTORY_WEIGHT = 0.8;

    private double waitedSeconds;
    private double lastFrameSeconds;
    /** The measured speed is {@code recentBytes / recentSeconds}, and starts at a gigabyte a second. */
    private double recentBytes = 1e6;

    private double recentSeconds = 1e-3;

    /** Returns how many bytes of storage this frame may allocate or fill, which is at least one slice. */
    long beginFrame(double nowSeconds) {
        double frameSeconds = Math.min(LONGEST_FRAME_SECONDS, nowSeconds - lastFrameSeconds);
        lastFrameSeconds = nowSeconds;
        waitedSeconds += frameSeconds;
        double share = Math.min(1, FIRST_SHARE * Math.pow(GROWTH, Math.max(0, 60 * waitedSeconds - 1)));
        return Math.max(Transfer.SLICE_BYTES, (long) (share * frameSeconds * recentBytes / recentSeconds));
    }

    /** {@code heldBack} says whether work was left waiting because the frame's allowance ran out. */
    void endFrame(long spentBytes, double spentSeconds, boolean heldBack) {
        if (spentBytes > 0) {
            recentBytes = HISTORY_WEIGHT * recentBytes + spentBytes;
            recentSeconds = HISTORY_WEIGHT * recentSeconds + spentSeconds;
        }
        waitedSeconds = heldBack ? waitedSeconds : 0;
    }
}
