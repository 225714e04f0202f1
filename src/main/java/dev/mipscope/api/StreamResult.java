package dev.mipscope.api;

/** How a {@link Mipscope#streamAll} or a {@link Mipscope#streamIn} ended. */
public enum StreamResult {
    /** Every wanted mip is resident. */
    ALL_LOADED,
    /** Streaming has settled, but some wanted mips do not fit or could not be read. */
    ALL_THAT_FITS,
    /** The time ran out first, or streaming is paused. The mips that are still wanted go on loading in later updates. */
    TIMED_OUT
}
