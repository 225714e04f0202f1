package dev.mipscope.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.config.Config;
import dev.mipscope.gpu.arena.ArenaSettings;
import dev.mipscope.render.cull.RadixSort;
import dev.mipscope.scene.model.SceneObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Many draws, which go to the driver in batches and are culled and recorded in shares. */
class BatchingTest {
    private static final int PIXELS = Studio.SIDE * Studio.SIDE;

    private final Studio studio = new Studio();

    @AfterEach
    void close() {
        studio.close();
    }

    /** A quad for each pixel, in rows from the top, with that pixel's bits as its colour: red, green and blue. */
    private static List<SceneObject> mosaic(int[] bits, float z) {
        List<SceneObject> tiles = new ArrayList<>();
        for (int pixel = 0; pixel < PIXELS; pixel++) {
            Quad quad = Quad.unlit(1, 1, 1);
            quad.vertexColor.set(bits[pixel] >> 2 & 1, bits[pixel] >> 1 & 1, bits[pixel] & 1, 0.5f);
            int row = pixel / Studio.SIDE;
            quad.world
                    .translate(0, 0, z)
                    .scale((1 - z) / Studio.SIDE)
                    .translate(2 * (pixel % Studio.SIDE) + 1 - Studio.SIDE, Studio.SIDE - 1 - 2 * row, 0);
            tiles.add(quad.build());
        }
        return tiles;
    }

    private static int[] randomBits(long seed) {
        return new Random(seed).ints(PIXELS, 0, 8).toArray();
    }

    private static int[] rgb(int[] bits) {
        return Arrays.stream(bits)
                .map(bit -> (bit >> 2 & 1) * 0xFF0000 + (bit >> 1 & 1) * 0xFF00 + (bit & 1) * 0xFF)
                .toArray();
    }

    @Test
    void eachDrawOfABatchHasItsOwnVerticesAndPlace() throws Exception {
        studio.arena.configure(ArenaSettings.of(Config.defaults()));
        int[] bits = randomBits(1);

        assertThat(studio.shoot(Studio.scene(mosaic(bits, 0)))).containsExactly(rgb(bits));
        // Depth and then colour.
        assertThat(studio.spy.batchSizes).containsExactly(128, 128, 128, 128);
    }

    @Test
    void meshesThatAnotherFormatHasPushedOutOfStepAreDrawnApart() throws Exception {
        studio.arena.configure(ArenaSettings.of(Config.defaults()));
        int[] bits = randomBits(2);
        List<SceneObject> tiles = mosaic(bits, 0);
        FakeWorld world = Studio.scene(tiles.subList(0, PIXELS / 2));
        try (Renderer renderer = studio.renderer(world)) {
            studio.arena.add("wedge", new float[5], Float.BYTES);
            world.show(tiles.toArray(SceneObject[]::new));

            assertThat(studio.shoot(renderer, world)).containsExactly(rgb(bits));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void theNearestOfManyLayersShowsWhateverTheThreads(int threads) throws Exception {
        studio.arena.configure(ArenaSettings.of(Config.defaults()));
        studio.gpu.parallelRecorder().setThreads(threads);
        List<SceneObject> tiles = new ArrayList<>();
        for (int layer = 0; layer < 10; layer++) {
            tiles.addAll(mosaic(randomBits(layer), -layer));
        }
        tiles.addAll(mosaic(randomBits(10), 2));
        Collections.shuffle(tiles, new Random(3));

        assertThat(studio.shoot(Studio.scene(tiles))).containsExactly(rgb(randomBits(0)));
        assertThat(studio.spy.vertexBuffers).hasSize(2 * 10 * PIXELS);
    }

    @Test
    void theRadixSortAgreesWithAStableSortOfTheKeys() {
        Random random = new Random(4);
        RadixSort sort = new RadixSort();
        for (int size : new int[] {0, 1, 2, 100, 5000}) {
            // Few bits are set, so that many keys are equal.
            long[] values = LongStream.generate(() -> random.nextLong() & 0xC010_0840_7FFF_FFFFL)
                    .limit(size)
                    .toArray();
            List<Long> expected = Arrays.stream(values)
                    .boxed()
                    .sorted(Comparator.comparing(value -> value >>> 30))
                    .toList();
            long[] sorted = new long[size];
            sort.sort(values, size, sorted);

            assertThat(Arrays.stream(sorted).boxed().toList()).isEqualTo(expected);
        }
    }
}
