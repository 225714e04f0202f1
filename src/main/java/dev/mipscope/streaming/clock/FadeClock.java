package dev.mipscope.streaming.clock;

/**
 * Times the fading in of new mips, which lowers a clamp on the level of detail gradually so that they do not pop. Its
 * time stands still through a frame, so that every draw in the frame agrees.
 */
public final class FadeClock {
    /**
     * One texture's fade, during which the clamp on its level of detail falls to 0.
     *
     * @param levels the clamp at the start
     * @param epoch the number of calls of {@link FadeClock#finishAll} before the start
     */
    public record Fade(float levels, double startSeconds, long epoch) {
        public static final Fade NONE = new Fade(0, 0, -1);
    }

    /** A fade with fewer levels left than this counts as over. */
    private static final float SLACK_LEVELS = 1e-3f;

    private double nowSeconds;
    private double durationSeconds;
    private long epoch;
    private Fade latest = Fade.NONE;

    public void setNow(double seconds) {
        nowSeconds = seconds;
    }

    public void setDuration(double seconds) {
        durationSeconds = seconds;
    }

    /** Ends every fade that has begun. */
    public void finishAll() {
        epoch++;
    }

    /** Returns whether the fade that began last is still going on. */
    public boolean isFading() {
        return minLod(latest) > 0;
    }

    /** Returns a fade's present clamp on the level of detail, which is 0 once it is over. */
    public float minLod(Fade fade) {
        double elapsed = nowSeconds - fade.startSeconds();
        boolean over = fade.epoch() != epoch || elapsed >= durationSeconds;
        return over ? 0 : (float) (fade.levels() * (1 - elapsed / durationSeconds));
    }

    /** Returns how many of the resident mips have faded in completely. */
    public int shownMips(Fade fade, int residentMips) {
        return residentMips - (int) Math.ceil(minLod(fade) - SLACK_LEVELS);
    }

    /** Returns the fade that keeps the picture unchanged at the moment when a texture gains or loses levels. */
    public Fade resized(Fade fade, int gainedLevels) {
        Fade next = new Fade(Math.max(0, minLod(fade) + gainedLevels), nowSeconds, epoch);
        if (next.levels() > 0) {
            latest = next;
        }
        return next;
    }
}
