package dev.mipscope.base;

/** Converts between the units that users read and those that the code counts in. */
public final class Units {
    /** The bytes in a megabyte, which is 2^20 in every setting and figure. */
    public static final int MB = 1 << 20;

    private static final double NANOS_PER_SECOND = 1e9;
    private static final double NANOS_PER_MILLI = 1e6;

    private Units() {}

    public static double toMegabytes(long bytes) {
        return (double) bytes / MB;
    }

    /** Converts megabytes to whole bytes, rounding down. */
    public static long toBytes(double megabytes) {
        return (long) (megabytes * MB);
    }

    public static double toSeconds(long nanos) {
        return nanos / NANOS_PER_SECOND;
    }

    public static double toMillis(long nanos) {
        return nanos / NANOS_PER_MILLI;
    }

    public static long toNanos(double seconds) {
        return (long) (seconds * NANOS_PER_SECOND);
    }

    /** Returns the time that has passed since a reading of {@link System#nanoTime}. */
    public static double secondsSince(long startNanos) {
        return toSeconds(System.nanoTime() - startNanos);
    }
}
