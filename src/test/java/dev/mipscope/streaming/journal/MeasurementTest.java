package dev.mipscope.streaming.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.streaming.plan.IdealStreamer;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MeasurementTest {
    private record Read(int texture, float scale, int lod) {}

    @Property(seed = "1", tries = 30)
    void pixelsThatReadAlikeAreCountedInOneRow(@ForAll long seed) {
        Random random = new Random(seed);
        Measurement.Builder builder = new Measurement.Builder();
        Map<List<Read>, Integer> expected = new HashMap<>();
        for (int kind = 0; kind < 1500; kind++) {
            int first = random.nextInt(40);
            float scale = 1 + random.nextInt(2);
            List<Read> reads = IntStream.range(first, first + (first == 0 ? 20 : 1 + first % 3))
                    .mapToObj(texture -> new Read(texture, scale, random.nextInt(3) - 1))
                    .toList();
            reads.forEach(read -> builder.read(read.texture, read.scale, read.lod));
            // A coarser read of the same texture adds nothing.
            builder.read(first, scale, 9);
            builder.add(1 + kind);
            expected.merge(reads, 1 + kind, Integer::sum);
        }

        Map<List<Read>, Integer> rows = new HashMap<>();
        for (Measurement.Surface surface : builder.build(true).surfaces()) {
            IntStream.range(0, surface.rows())
                    .forEach(row -> rows.put(
                            IntStream.range(0, surface.columns())
                                    .mapToObj(i -> new Read(surface.texture(i), surface.scale(i), surface.lod(row, i)))
                                    .toList(),
                            surface.pixels(row)));
        }
        assertThat(rows).isEqualTo(expected);
    }

    @Test
    void theIdealIsAllSharpFromTheByteAtWhichAllFits() {
        MipChain chain = MipChain.full(TextureFormat.BC1, 256, 256);
        TextureRules rules = new TextureRules(chain, 7, 9, true, false, Force.NONE, 1, 1);
        Measurement.Builder builder = new Measurement.Builder();
        builder.read(0, 1, Measurement.QUARTERS_PER_LEVEL);
        builder.add(100);
        builder.read(0, 2, 0);
        builder.add(1);
        Measurement measurement = builder.build(true);
        IdealStreamer ideal = new IdealStreamer(texture -> rules);

        // Levels of 32768, 8192, 2048, 512, 128, 32, 8, 8 and 8 bytes. Two surfaces share the texture, which is paid
        // once.
        assertThat(ideal.sharpPixels(measurement, 43_704)).isEqualTo(101);
        assertThat(ideal.sharpPixels(measurement, 43_703)).isEqualTo(100);
        assertThat(ideal.sharpPixels(measurement, 10_935)).isZero();
    }
}
