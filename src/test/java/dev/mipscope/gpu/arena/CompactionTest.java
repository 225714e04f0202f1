package dev.mipscope.gpu.arena;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.gpu.Bench;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.gpu.resource.BufferDesc.Placement;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CompactionTest {
    private static final double NEVER = 1;

    private final Random random = new Random(3);
    private final List<VertexAllocation> live = new ArrayList<>();
    private NoneDevice device = new NoneDevice(100);
    private Bench bench = new Bench(device);
    private BufferArena arena;

    @Test
    void meshesSlideDownUnderTheCapEvenOverThemselves() throws Exception {
        open(1024, Placement.HOST_VISIBLE, 256, NEVER);
        VertexAllocation first = add(16);
        VertexAllocation large = add(256);
        VertexAllocation middle = add(64);
        VertexAllocation small = add(32);
        free(first);
        free(middle);
        arena.defragment();

        frame();
        assertThat(List.of(large.offsetBytes(), small.offsetBytes())).containsExactly(0, 336);
        frame();
        assertThat(small.offsetBytes()).isEqualTo(256);
        assertThat(arena.ranges())
                .containsExactly(
                        new ArenaRange(0, 256, true), new ArenaRange(256, 32, true), new ArenaRange(288, 80, false));

        finish();
        assertThat(arena.stats().largestFreeBytes()).isEqualTo(1024 - 288);
        assertThat(arena.stats().movedBytes()).isEqualTo(288);
        assertContents();
    }

    @Test
    void aMeshLargerThanTheCapStaysAndThoseAboveItStillMove() throws Exception {
        open(1024, Placement.HOST_VISIBLE, 64, NEVER);
        VertexAllocation below = add(16);
        VertexAllocation large = add(128);
        VertexAllocation above = add(16);
        VertexAllocation top = add(64);
        free(below);
        free(above);
        arena.defragment();
        finish();
        assertThat(List.of(large.offsetBytes(), top.offsetBytes())).containsExactly(16, 144);
        assertContents();
    }

    @Test
    void holesCloseUnaskedAndTheOverflowComesIn() throws Exception {
        open(1024, Placement.HOST_VISIBLE, 1024, 0.25);
        List<VertexAllocation> eighths = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            eighths.add(add(128));
        }
        VertexAllocation outside = add(384);
        assertThat(outside.isInArena()).isFalse();
        List.of(1, 3, 5).forEach(i -> free(eighths.get(i)));
        for (int i = 0; i < 10; i++) {
            frame();
        }
        assertThat(outside.offsetBytes()).isEqualTo(5 * 128);
        assertThat(arena.stats().fallbackBytes()).isZero();
        assertContents();
    }

    /** The device throws if the CPU writes where a queued draw or copy reads. */
    @ParameterizedTest
    @EnumSource
    void underChurnOnALaggingGpuNothingQueuedIsOverwrittenAndNoVertexChanges(Placement placement) throws Exception {
        bench.gpu.timeline().setFramesInFlight(4);
        open(16_384, placement, 2048, 0.1);
        for (int frame = 0; frame < 1500; frame++) {
            long movedBefore = arena.stats().movedBytes();
            churn(30, 4 * (1 + random.nextInt(220)));
            frame();
            assertThat(arena.stats().movedBytes() - movedBefore).isLessThanOrEqualTo(2048);
            assertContents();
        }
        assertThat(arena.moves()).isGreaterThan(1000);
        arena.close();
        bench.gpu.timeline().flush();
        assertThat(bench.gpu.resources()).extracting("label").containsOnly("canvas", "dots");
    }

    /**
     * Six times a second, one of 300 meshes of 16 bytes to 16 KB is swapped for another, in a block that they fill to
     * about two thirds. An allocation takes a fixed number of steps, so what could slow it is only the books growing.
     */
    @Test
    void anHourOfChurnLeavesTheLargestFreeRangeAndTheBooksSteady() throws Exception {
        device = new NoneDevice();
        bench = new Bench(device);
        open(1 << 20, Placement.HOST_VISIBLE, 1 << 16, 0.25);
        List<LongSummaryStatistics> tenMinutes = new ArrayList<>();
        for (int frame = 0; frame < 60 * 3600; frame++) {
            if (frame % (60 * 600) == 0) {
                tenMinutes.add(new LongSummaryStatistics());
            }
            while (frame == 0 && live.size() < 300) {
                add(anySize());
            }
            if (frame % 10 == 0) {
                churn(300, anySize());
            }
            arena.update();
            bench.endFrames(1);
            if (frame % 61 == 0) {
                ArenaStats stats = arena.stats();
                tenMinutes.get(tenMinutes.size() - 1).accept(stats.largestFreeBytes());
                assertThat(arena.ranges()).hasSizeLessThan(310);
                assertThat(stats.fallbackBytes()).isLessThan(stats.capacityBytes() / 50);
            }
        }
        // The mean size is 16 * 1023 / ln 1024 = 2361 bytes, which leaves 340 KB free; the threshold keeps 3/4 whole.
        assertThat(tenMinutes).allSatisfy(span -> assertThat(span.getAverage()).isBetween(230_000.0, 360_000.0));
        assertContents();
    }

    private int anySize() {
        return 16 * (int) Math.round(Math.pow(1024, random.nextDouble()));
    }

    private void open(int sizeBytes, Placement placement, int capBytes, double threshold) {
        arena = new BufferArena(bench.gpu, new ArenaSettings(sizeBytes, placement, capBytes, threshold));
    }

    private void churn(int meshCount, int sizeBytes) throws OutOfDeviceMemoryException {
        if (live.size() >= meshCount) {
            free(live.get(random.nextInt(live.size())));
        }
        add(sizeBytes);
    }

    private VertexAllocation add(int sizeBytes) throws OutOfDeviceMemoryException {
        float[] vertices = new float[sizeBytes / Float.BYTES];
        float first = random.nextInt(1 << 20);
        for (int i = 0; i < vertices.length; i++) {
            vertices[i] = first + i;
        }
        VertexAllocation mesh = arena.add("mesh", vertices, Bench.STRIDE_BYTES);
        live.add(mesh);
        return mesh;
    }

    private void free(VertexAllocation mesh) {
        live.remove(mesh);
        arena.free(mesh);
    }

    private void frame() {
        arena.update();
        bench.inPass(() -> live.forEach(mesh -> {
            bench.list.setVertexBuffer(mesh.buffer(), mesh.offsetBytes(), mesh.sizeBytes(), mesh.strideBytes);
            bench.list.draw(0, mesh.vertices.length);
        }));
        bench.endFrames(1);
    }

    private void finish() {
        for (int i = 0; arena.isCompacting(); i++) {
            assertThat(i).isLessThan(20);
            frame();
        }
    }

    private void assertContents() {
        for (VertexAllocation mesh : live) {
            FloatBuffer held = device.mapped(mesh.buffer())
                    .rewind()
                    .asFloatBuffer()
                    .slice(mesh.offsetBytes() / Float.BYTES, mesh.vertices.length);
            assertThat(held.mismatch(FloatBuffer.wrap(mesh.vertices))).isEqualTo(-1);
        }
    }
}
