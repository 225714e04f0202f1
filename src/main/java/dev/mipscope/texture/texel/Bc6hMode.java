package dev.mipscope.texture.texel;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The layout of one of BC6H's fourteen kinds of block, and its decoding. A block has two or four endpoints, named w, x,
 * y and z. Where the later ones have fewer bits than w, they are stored as differences from it. Immutable.
 */
public final class Bc6hMode {
    /** Each mode's number, and the endpoint bits that follow it. "gy0-3" is bits 0 to 3 of y's green. */
    private static final List<Bc6hMode> ALL = List.of(
            new Bc6hMode(
                    0,
                    "gy4 by4 bz4 rw0-9 gw0-9 bw0-9 rx0-4 gz4 gy0-3 gx0-4 bz0 gz0-3 bx0-4"
                            + " bz1 by0-3 ry0-4 bz2 rz0-4 bz3"),
            new Bc6hMode(
                    1,
                    "gy5 gz4 gz5 rw0-6 bz0 bz1 by4 gw0-6 by5 bz2 gy4 bw0-6 bz3 bz5 bz4"
                            + " rx0-5 gy0-3 gx0-5 gz0-3 bx0-5 by0-3 ry0-5 rz0-5"),
            new Bc6hMode(
                    2,
                    "rw0-9 gw0-9 bw0-9 rx0-4 rw10 gy0-3 gx0-3 gw10 bz0 gz0-3 bx0-3 bw10 bz1 by0-3 ry0-4 bz2 rz0-4 bz3"),
            new Bc6hMode(
                    6,
                    "rw0-9 gw0-9 bw0-9 rx0-3 rw10 gz4 gy0-3 gx0-4 gw10 gz0-3 bx0-3 bw10"
                            + " bz1 by0-3 ry0-3 bz0 bz2 rz0-3 gy4 bz3"),
            new Bc6hMode(
                    10,
                    "rw0-9 gw0-9 bw0-9 rx0-3 rw10 by4 gy0-3 gx0-3 gw10 bz0 gz0-3 bx0-4"
                            + " bw10 by0-3 ry0-3 bz1 bz2 rz0-3 bz4 bz3"),
            new Bc6hMode(
                    14,
                    "rw0-8 by4 gw0-8 gy4 bw0-8 bz4 rx0-4 gz4 gy0-3 gx0-4 bz0 gz0-3 bx0-4"
                            + " bz1 by0-3 ry0-4 bz2 rz0-4 bz3"),
            new Bc6hMode(
                    18,
                    "rw0-7 gz4 by4 gw0-7 bz2 gy4 bw0-7 bz3 bz4 rx0-5 gy0-3 gx0-4 bz0 gz0-3"
                            + " bx0-4 bz1 by0-3 ry0-5 rz0-5"),
            new Bc6hMode(
                    22,
                    "rw0-7 bz0 by4 gw0-7 gy5 gy4 bw0-7 gz5 bz4 rx0-4 gz4 gy0-3 gx0-5 gz0-3"
                            + " bx0-4 bz1 by0-3 ry0-4 bz2 rz0-4 bz3"),
            new Bc6hMode(
                    26,
                    "rw0-7 bz1 by4 gw0-7 by5 gy4 bw0-7 bz5 bz4 rx0-4 gz4 gy0-3 gx0-4 bz0"
                            + " gz0-3 bx0-5 by0-3 ry0-4 bz2 rz0-4 bz3"),
            new Bc6hMode(
                    30,
                    "rw0-5 gz4 bz0 bz1 by4 gw0-5 gy5 by5 bz2 gy4 bw0-5 gz5 bz3 bz5 bz4"
                            + " rx0-5 gy0-3 gx0-5 gz0-3 bx0-5 by0-3 ry0-5 rz0-5"),
            new Bc6hMode(3, "rw0-9 gw0-9 bw0-9 rx0-9 gx0-9 bx0-9"),
            new Bc6hMode(7, "rw0-9 gw0-9 bw0-9 rx0-8 rw10 gx0-8 gw10 bx0-8 bw10"),
            new Bc6hMode(11, "rw0-9 gw0-9 bw0-9 rx0-7 rw11-10 gx0-7 gw11-10 bx0-7 bw11-10"),
            new Bc6hMode(15, "rw0-9 gw0-9 bw0-9 rx0-3 rw15-10 gx0-3 gw15-10 bx0-3 bw15-10"));

    private final int number;

    /**
     * Where each stored bit belongs, as 16 times its field plus its bit position in that field. A field is one channel
     * of one endpoint, and is numbered 3 * endpoint + channel.
     */
    private final int[] layout;

    private final int[] fieldBits = new int[12];

    private Bc6hMode(int number, String runs) {
        this.number = number;
        IntStream.Builder places = IntStream.builder();
        for (String run : runs.split(" ", -1)) {
            int field = 3 * "wxyz".indexOf(run.charAt(1)) + "rgb".indexOf(run.charAt(0));
            String[] ends = run.substring(2).split("-", -1);
            int first = Integer.parseInt(ends[0]);
            int last = Integer.parseInt(ends[ends.length - 1]);
            for (int step = 0; step <= Math.abs(last - first); step++) {
                places.add(16 * field + first + step * Integer.signum(last - first));
                fieldBits[field]++;
            }
        }
        this.layout = places.build().toArray();
    }

    public static List<Bc6hMode> all() {
        return ALL;
    }

    public int subsetCount() {
        return fieldBits[6] == 0 ? 1 : 2;
    }

    public int endpointBits() {
        return fieldBits[0];
    }

    /** Returns how many bits a channel of x, y and z has. */
    public int deltaBits(int channel) {
        return fieldBits[3 + channel];
    }

    public boolean storesDeltas() {
        return deltaBits(0) < endpointBits();
    }

    public int indexBits() {
        return subsetCount() == 1 ? 4 : 3;
    }

    /** Writes everything before the indices. The endpoints are whole values, as r, g and b of each in turn. */
    public void write(BlockBits bits, int[] endpoints, int partition) {
        bits.write(number, number < 2 ? 2 : 5);
        for (int place : layout) {
            int field = place / 16;
            int stored = endpoints[field] - (field >= 3 && storesDeltas() ? endpoints[field % 3] : 0);
            bits.write(stored >> (place % 16), 1);
        }
        bits.write(partition, 5 * (subsetCount() - 1));
    }

    /** Widens an endpoint to the 16 bits in which texels are interpolated. */
    public int unquantize(int value, boolean isSigned) {
        int bits = endpointBits() - (isSigned ? 1 : 0);
        int size = Math.abs(value);
        if (endpointBits() == 16 || size == 0) {
            return value;
        }
        int range = isSigned ? 0x8000 : 0x10000;
        return Integer.signum(value) * (size >= (1 << bits) - 1 ? range - 1 : (size * range + range / 2) >> bits);
    }

    static void decode(BlockBits bits, boolean isSigned, long[] texels) {
        int number = bits.read(2);
        number |= number < 2 ? 0 : bits.read(3) << 2;
        // A reserved mode is black.
        Arrays.fill(texels, (long) HalfFloats.ONE << 48);
        for (Bc6hMode mode : ALL) {
            if (mode.number == number) {
                mode.addColors(bits, isSigned, texels);
            }
        }
    }

    private void addColors(BlockBits bits, boolean isSigned, long[] texels) {
        int[] endpoints = new int[6 * subsetCount()];
        for (int place : layout) {
            endpoints[place / 16] |= bits.read(1) << (place % 16);
        }
        // The loop runs downwards, so that the first endpoint is still as stored when the differences are added to it.
        for (int field = endpoints.length - 1; field >= 0; field--) {
            int value = endpoints[field];
            if (field >= 3 && storesDeltas()) {
                value = (endpoints[field % 3] + signed(value, fieldBits[field])) & ((1 << endpointBits()) - 1);
            }
            endpoints[field] = unquantize(isSigned ? signed(value, endpointBits()) : value, isSigned);
        }
        int partition = bits.read(5 * (subsetCount() - 1));
        int[] weights = Bptc.readWeights(bits, subsetCount(), partition, indexBits());
        for (int i = 0; i < 16; i++) {
            int at = 6 * Bptc.subset(subsetCount(), partition, i);
            for (int channel = 0; channel < 3; channel++) {
                int value = Bptc.interpolate(endpoints[at + channel], endpoints[at + 3 + channel], weights[i]);
                long half = ((Math.abs(value) * 31L) >> (isSigned ? 5 : 6)) | (value < 0 ? 0x8000 : 0);
                texels[i] |= half << (16 * channel);
            }
        }
    }

    private static int signed(int value, int bits) {
        return value << (Integer.SIZE - bits) >> (Integer.SIZE - bits);
    }
}
