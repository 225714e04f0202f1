package dev.mipscope.texture.image;

import dev.mipscope.texture.texel.ImageException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Checks the four Huffman tables with which ETC1S slices are coded. libktx carries on when one of them is damaged, and
 * then follows a null pointer, which would end the whole program.
 */
final class BasisTables {
    /** The four tables together always fit in this many bytes. */
    static final int MAX_BYTES = 1 << 17;

    private static final int MAX_CODE_BITS = 16;
    /** The order in which a table stores the lengths of its code-length code. Symbols past 16 stand for runs. */
    private static final int[] ORDER = {17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16};
    /** Indexed by run symbol: a short and a long run of zeros, then a short and a long repeat of the last length. */
    private static final int[] MIN_RUN = {3, 11, 3, 7};

    private static final int[] RUN_BITS = {3, 7, 2, 7};

    private final ByteBuffer bytes;
    private int position;

    private BasisTables(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    static void check(ByteBuffer bytes) throws ImageException {
        BasisTables tables = new BasisTables(bytes);
        for (int table = 0; table < 4; table++) {
            requireComplete(tables.codeLengths());
        }
        int selectorHistorySize = tables.bits(13);
        require(selectorHistorySize > 0);
    }

    private int[] codeLengths() throws ImageException {
        int[] lengths = new int[bits(14)];
        int[] codeLengthCode = new int[ORDER.length];
        int count = bits(5);
        require(count <= ORDER.length);
        for (int i = 0; i < count; i++) {
            codeLengthCode[ORDER[i]] = bits(3);
        }
        requireComplete(codeLengthCode);
        for (int at = 0; at < lengths.length; ) {
            int symbol = symbol(codeLengthCode);
            if (symbol <= MAX_CODE_BITS) {
                lengths[at++] = symbol;
                continue;
            }
            int kind = symbol - MAX_CODE_BITS - 1;
            int end = at + MIN_RUN[kind] + bits(RUN_BITS[kind]);
            boolean repeats = kind >= 2;
            require(end <= lengths.length && (!repeats || (at > 0 && lengths[at - 1] > 0)));
            Arrays.fill(lengths, at, end, repeats ? lengths[at - 1] : 0);
            at = end;
        }
        return lengths;
    }

    /** Reads one symbol of a canonical Huffman code, in which codes are ordered by length and then by symbol. */
    private int symbol(int[] lengths) throws ImageException {
        int rank = 0;
        for (int length = 1; length <= MAX_CODE_BITS; length++) {
            rank = 2 * rank + bits(1);
            for (int symbol = 0; symbol < lengths.length; symbol++) {
                if (lengths[symbol] == length && rank-- == 0) {
                    return symbol;
                }
            }
        }
        throw damaged();
    }

    private int bits(int count) throws ImageException {
        require(position + count <= 8 * bytes.limit());
        int value = 0;
        for (int bit = 0; bit < count; bit++, position++) {
            value |= (bytes.get(position / 8) >> position % 8 & 1) << bit;
        }
        return value;
    }

    /** Requires a complete prefix code, in which every bit string starts with one code. A lone code also passes. */
    private static void requireComplete(int[] lengths) throws ImageException {
        int[] used = Arrays.stream(lengths).filter(length -> length > 0).toArray();
        long codeSpace = Arrays.stream(used)
                .mapToLong(length -> 1L << (MAX_CODE_BITS - length))
                .sum();
        require(used.length == 1 || codeSpace == 1L << MAX_CODE_BITS);
    }

    private static void require(boolean condition) throws ImageException {
        if (!condition) {
            throw damaged();
        }
    }

    private static ImageException damaged() {
        return Ktx2.damaged("its Basis tables are not valid");
    }
}
