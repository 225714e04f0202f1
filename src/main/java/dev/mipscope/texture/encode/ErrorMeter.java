package dev.mipscope.texture.encode;

import dev.mipscope.texture.CompressionError;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.BcEncoding;
import dev.mipscope.texture.texel.HalfFloats;
import dev.mipscope.texture.texel.MipLevelData;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Measures what compression loses. Any thread may call it. */
public final class ErrorMeter {
    /** The most rows of blocks that are compressed as a trial of BC7. */
    private static final int TRIAL_STRIPS = 16;

    /**
     * A large level is judged by a sample of at least this many of its blocks, and at most about twice as many, since
     * decoding all would slow every cook.
     */
    private static final int LEAST_SAMPLED_BLOCKS = 64 * 64;

    private final MipLevelData source;
    private final int channels;
    private long squares;
    private long count;
    private int worst;

    private ErrorMeter(MipLevelData source, int channels) {
        this.source = source;
        this.channels = channels;
    }

    /**
     * Returns the error of the worst layer of a level. If the error is visible in BC1 or BC3, it also tries BC7.
     *
     * @param layers the level's layers before compression
     * @param compressed a list that starts with the same layers after compression
     */
    public static CompressionError measure(
            List<MipLevelData> layers, List<MipLevelData> compressed, boolean hasAlpha, int cutoff) {
        TextureFormat format = compressed.get(0).format();
        int channels =
                switch (format) {
                    case BC4 -> 1;
                    case BC5 -> 2;
                    default -> hasAlpha ? 4 : 3;
                };
        CompressionError error = IntStream.range(0, layers.size())
                .mapToObj(layer -> compare(layers.get(layer), compressed.get(layer), channels))
                .max(Comparator.comparingDouble(CompressionError::rms))
                .orElseThrow();
        boolean isCuredByBc7 = (format == TextureFormat.BC1 || format == TextureFormat.BC3)
                && error.isVisible()
                && layers.stream().allMatch(layer -> suitsBc7(layer, channels, cutoff));
        return new CompressionError(error.rms(), error.worst(), isCuredByBc7);
    }

    /** Compares the first {@code channels} of each texel, in a sample of the blocks. */
    private static CompressionError compare(MipLevelData source, MipLevelData compressed, int channels) {
        ErrorMeter meter = new ErrorMeter(source, channels);
        BcEncoding decoder = new BcEncoding(compressed.format());
        int blockBytes = compressed.format().blockBytes();
        int blockCount = compressed.data().limit() / blockBytes;
        int columns = (source.width() + 3) / 4;
        long[] decoded = new long[16];
        // One block in each run is taken, at a random place so that no regular pattern can hide between the samples.
        int run = Math.max(1, source.texelCount() / 16 / LEAST_SAMPLED_BLOCKS);
        SplittableRandom random = new SplittableRandom(0);
        for (int first = 0; first < blockCount; first += run) {
            int block = first + random.nextInt(run);
            if (block < blockCount) {
                int at = block * blockBytes;
                decoder.decodeBlock(
                        compressed.data().getLong(at),
                        compressed.data().getLong(at + blockBytes - Long.BYTES),
                        decoded);
                meter.addBlock(block % columns * 4, block / columns * 4, decoded);
            }
        }
        return new CompressionError((float) Math.sqrt((double) meter.squares / meter.count), meter.worst, false);
    }

    private void addBlock(int left, int top, long[] decoded) {
        for (int i = 0; i < 16; i++) {
            int x = left + i % 4;
            int y = top + i / 4;
            if (x < source.width() && y < source.height()) {
                int texel = y * source.width() + x;
                if (source.format() == TextureFormat.RGBA16F) {
                    addTexel(toneMapped(source.data().getLong(8 * texel)), toneMapped(decoded[i]));
                } else {
                    addTexel(source.data().getInt(4 * texel), (int) decoded[i]);
                }
            }
        }
    }

    private void addTexel(int expected, int actual) {
        boolean isTransparent = channels == 4 && expected >>> 24 == 0;
        for (int c = isTransparent ? 3 : 0; c < channels; c++) {
            int miss = Math.abs((expected >> (8 * c) & 0xFF) - (actual >> (8 * c) & 0xFF));
            squares += (long) miss * miss;
            count++;
            worst = Math.max(worst, miss);
        }
    }

    /** Returns whether an RGBA8 level would have no visible error in BC7, judged by rows of blocks from all over it. */
    private static boolean suitsBc7(MipLevelData source, int channels, int cutoff) {
        int blockRows = (source.height() + 3) / 4;
        int strips = Math.min(TRIAL_STRIPS, blockRows);
        double squares = 0;
        for (int strip = 0; strip < strips; strip++) {
            int top = 4 * ((2 * strip + 1) * blockRows / (2 * strips));
            int rows = Math.min(4, source.height() - top);
            ByteBuffer texels = source.data()
                    .slice(top * source.rowBytes(), rows * source.rowBytes())
                    .order(ByteOrder.LITTLE_ENDIAN);
            MipLevelData part = new MipLevelData(source.format(), source.width(), rows, texels);
            try (MipLevelData blocks =
                    MipLevelData.allocate(new MipChain(TextureFormat.BC7, source.width(), rows, 1), 0)) {
                BlockEncoder.encode(part, blocks, cutoff);
                double rms = compare(part, blocks, channels).rms();
                squares += rms * rms;
            }
        }
        return !new CompressionError((float) Math.sqrt(squares / strips), 0, false).isVisible();
    }

    /** Tone-maps RGBA16F to RGB8, as x / (1 + x) with a gamma of 2. */
    private static int toneMapped(long halves) {
        int rgb = 0;
        for (int c = 0; c < 3; c++) {
            float light = Math.abs(HalfFloats.toFloat((int) (halves >> (16 * c))));
            rgb |= (int) (255 * Math.sqrt(light / (1 + light)) + 0.5) << (8 * c);
        }
        return rgb;
    }
}
