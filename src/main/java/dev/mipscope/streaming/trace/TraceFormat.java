package dev.mipscope.streaming.trace;

import dev.mipscope.base.Units;
import java.nio.charset.StandardCharsets;

/**
 * The outer layout of a trace: the magic, the version as an int, and then chunks. A chunk is an int that gives its
 * length, and a zlib stream of whole entries, whose checksum tells a damaged one. Numbers are big-endian.
 */
final class TraceFormat {
    static final int VERSION = 2;

    /** The limit holds for a chunk both before and after compression. */
    static final int MOST_CHUNK_BYTES = 256 * Units.MB;

    private TraceFormat() {}

    static byte[] magic() {
        return "MIPTRACE".getBytes(StandardCharsets.US_ASCII);
    }
}
