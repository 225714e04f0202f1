package dev.mipscope.gpu.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.arena.ArenaStats.Mode;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.gpu.resource.BufferDesc.Placement;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.testing.WatchedDevice;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BufferArenaTest {
    private final WatchedDevice device = new WatchedDevice(new NoneDevice(100));
    private final Gpu gpu = new Gpu(device, false);

    @Test
    void meshesShareOneBufferAndTheRestOverflows() throws Exception {
        BufferArena arena = Arenas.open(gpu, 1024);
        VertexAllocation first = arena.add("first", new float[] {1, 2, 3, 4, 5}, 4);
        VertexAllocation second = arena.add("second", new float[] {6, 7}, 4);
        VertexAllocation large = arena.add("large", new float[250], 4);

        assertThat(second.buffer()).isEqualTo(first.buffer()).isNotEqualTo(large.buffer());
        assertThat(second.offsetBytes()).isEqualTo(20);
        assertThat(floatAt(second, 1)).isEqualTo(7);
        assertThat(arena.stats())
                .isEqualTo(new ArenaStats(Mode.HOST_VISIBLE, 1024, 1024, 28, 0, 996, 2, 1000, 1, 0, 1028, 0, 0));
    }

    @Test
    void indicesThatWereExpectedTogetherShareAPage() throws Exception {
        BufferArena arena = Arenas.open(gpu, 1024);
        Set<BufferHandle> pages = new HashSet<>();
        arena.expectIndices(3 * 200_000);
        for (int i = 0; i < 4; i++) {
            ManagedMesh mesh = new ManagedMesh(arena, "mesh", new float[1], 4, new int[200_000]);
            mesh.use();
            pages.add(mesh.indexBuffer());
            assertThat(pages).hasSize(i < 3 ? 1 : 2);
        }
    }

    @Test
    void freedRoomComesBackOnlyAfterItsFence() throws Exception {
        BufferArena arena = Arenas.open(gpu, 64);
        arena.free(arena.add("old", new float[16], 4));
        gpu.timeline().endFrame();
        assertThat(arena.stats().largestFreeBytes()).isZero();
        assertThat(arena.stats().waitingBytes()).isEqualTo(64);
        gpu.timeline().flush();
        assertThat(arena.stats().largestFreeBytes()).isEqualTo(64);
    }

    @Test
    void aRefusedBlockIsAskedForAgainAtHalfTheSize() {
        device.largestBufferBytes = 5 << 20;
        assertThat(Arenas.open(gpu, 32 << 20).stats().capacityBytes()).isEqualTo(4 << 20);
    }

    @Test
    void verticesThatAreNoWholeNumberOfStridesAreRefused() {
        assertThatThrownBy(() -> Arenas.open(gpu, 64).add("torn", new float[4], 12))
                .hasMessageContainingAll("VERTEX_FORMAT", "torn");
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0, 0.5, HOST_VISIBLE",
        "0, 0, 0.75, HOST_VISIBLE",
        "0.25, 0.25, 1, DEVICE_LOCAL",
        "0, 0.3, 1, HOST_VISIBLE",
        "0.3, 0, 1, SYSTEM"
    })
    void theHintsChooseTheStorage(double read, double write, double priority, Placement expected) {
        assertThat(ArenaSettings.placementFor(read, write, priority)).isEqualTo(expected);
    }

    @Test
    void deviceLocalStorageIsFilledThroughTheRingAndStallsWhenThatIsFull() throws Exception {
        BufferArena arena = new BufferArena(gpu, settings(16 << 20, Placement.DEVICE_LOCAL));
        float[] nineMegabytes = new float[9 << 18];
        for (int i = 0; i < nineMegabytes.length; i++) {
            nineMegabytes[i] = i;
        }
        VertexAllocation mesh = arena.add("terrain", nineMegabytes, 4);
        gpu.timeline().flush();
        assertThat(floatAt(mesh, 5)).isEqualTo(5);
        assertThat(floatAt(mesh, 2_300_000)).isEqualTo(2_300_000);
        // The ring of 4 MB fills twice.
        assertThat(arena.stats().stalls()).isEqualTo(2);
        arena.add("pebble", new float[4], 4);
        assertThat(arena.stats().stalls()).isEqualTo(2);
    }

    @Test
    void newSettingsMoveTheVerticesAndLeaveNothingBehind() throws Exception {
        BufferArena arena = Arenas.open(gpu, 0);
        VertexAllocation mesh = arena.add("mesh", new float[] {1, 2, 3, 4}, 4);
        arena.configure(settings(256, Placement.DEVICE_LOCAL));
        assertThat(floatAt(mesh, 3)).isEqualTo(4);
        assertThat(arena.stats())
                .isEqualTo(new ArenaStats(Mode.DEVICE_LOCAL, 256, 256, 16, 0, 240, 1, 0, 0, 0, 32, 0, 0));

        arena.close();
        gpu.timeline().flush();
        assertThat(device.liveResources()).isZero();
    }

    @Test
    void aResizeThatIsRefusedChangesNothing() throws Exception {
        BufferArena arena = Arenas.open(gpu, 1024);
        arena.add("small", new float[4], 4);
        arena.add("large", new float[100], 4);
        ArenaStats before = arena.stats();
        device.largestBufferBytes = 100;

        assertThatThrownBy(() -> arena.configure(settings(0, Placement.HOST_VISIBLE)))
                .isInstanceOf(OutOfDeviceMemoryException.class);
        gpu.timeline().flush();
        assertThat(arena.stats()).isEqualTo(before);
        assertThat(device.liveResources()).isEqualTo(1);
    }

    private static ArenaSettings settings(int sizeBytes, Placement placement) {
        return new ArenaSettings(sizeBytes, placement, 1 << 20, 1);
    }

    private float floatAt(VertexAllocation block, int index) {
        return device.mapped(block.buffer()).getFloat(block.offsetBytes() + index * Float.BYTES);
    }
}
