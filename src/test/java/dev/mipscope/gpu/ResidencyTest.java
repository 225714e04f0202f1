package dev.mipscope.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.gpu.arena.Arenas;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.gpu.arena.ManagedMesh;
import dev.mipscope.gpu.device.EvictableResource;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.device.ResidencyManager;
import dev.mipscope.gpu.device.ResidencyStats;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.testing.WatchedDevice;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each mesh is 1000 bytes, and each frame a second. */
class ResidencyTest {
    private final WatchedDevice device = new WatchedDevice(new NoneDevice(100));
    private final Gpu gpu = new Gpu(device, false);
    private final ResidencyManager residency = gpu.residency();
    private final BufferArena arena = Arenas.open(gpu, 0);
    private final ManagedMesh oak = mesh("oak");
    private final ManagedMesh fern = mesh("fern");
    private final ManagedMesh rock = mesh("rock");
    private int seconds;

    @Test
    void theLeastRecentlyUsedLeavesOnceItsGraceTimeIsOver() throws Exception {
        residency.configure(2000, 5);
        frame(fern);
        frame(oak);
        for (int i = 0; i < 2; i++) {
            frame(rock);
        }
        assertThat(resident()).containsExactly("oak", "fern", "rock");
        frame(rock);
        assertThat(resident()).containsExactly("oak", "rock");
        for (int i = 0; i < 20; i++) {
            frame(rock);
        }
        assertThat(residency.stats()).isEqualTo(new ResidencyStats(2000, 2000, 2, 1000, 1, 3, 1));
    }

    @Test
    void aLowerPriorityLeavesFirstHoweverRecentlyItWasUsed() throws Exception {
        frame(oak);
        frame(fern, rock);
        rock.setPriority(-1);
        frame();
        frame();
        residency.configure(2000, 0);
        frame();
        assertThat(resident()).containsExactly("oak", "fern");
    }

    @Test
    void whatTheGpuStillReadsStaysEvenWithNoGraceTime() throws Exception {
        gpu.timeline().setFramesInFlight(4);
        residency.configure(1, 0);
        frame(oak);
        for (int i = 0; i < 3; i++) {
            frame();
        }
        assertThat(resident()).containsExactly("oak");
        frame();
        assertThat(resident()).isEmpty();
    }

    @Test
    void lookingToAndFroOverBudgetLoadsNothingTwice() throws Exception {
        residency.configure(1000, 10);
        for (int i = 0; i < 60; i++) {
            frame(i / 6 % 2 == 0 ? oak : fern);
        }
        assertThat(residency.stats().loads()).isEqualTo(2);
        assertThat(residency.isViewOverBudget()).isFalse();
    }

    @Test
    void aViewThatPassesTheBudgetIsKeptAndReported() throws Exception {
        gpu.timeline().setFramesInFlight(0);
        residency.configure(1000, 0);
        for (int i = 0; i < 10; i++) {
            frame(oak, fern);
        }
        assertThat(residency.stats().loads()).isEqualTo(2);
        assertThat(residency.isViewOverBudget()).isTrue();
    }

    @Test
    void aDormantMeshLeavesUnderBudgetAndReturnsWithItsVertices() throws Exception {
        residency.configure(0, 4);
        frame(oak, fern);
        oak.setDormant(true);
        for (int i = 0; i < 3; i++) {
            frame();
        }
        assertThat(resident()).containsExactly("fern");
        frame(oak);
        assertThat(device.mapped(oak.vertices().buffer()).getFloat(4 * 199)).isEqualTo(7);
        assertThat(device.mapped(oak.indexBuffer()).getInt(4 * (oak.firstIndex() + 49)))
                .isEqualTo(9);
    }

    @Test
    void aMeshEvictedByHandKeepsItsStorageUntilItsFence() throws Exception {
        frame(oak);
        oak.evict();
        frame();
        assertThat(device.liveResources()).isEqualTo(2);
        gpu.timeline().flush();
        assertThat(device.liveResources()).isZero();
    }

    @Test
    void aDefaultAllocationThatDoesNotFitEvictsOnlyWhatItMustAndNothingInUse() throws Exception {
        residency.configure(0, 100);
        frame(oak);
        frame(fern);
        frame(rock);
        frame(rock);
        frame(rock);
        device.roomForBuffersBytes = device.bufferBytes() + 100;
        gpu.device().createBuffer(BufferDesc.dynamic("sparks", 900, BufferDesc.Placement.HOST_VISIBLE));
        assertThat(resident()).containsExactly("fern", "rock");

        assertThatThrownBy(() ->
                        gpu.device().createBuffer(BufferDesc.dynamic("smoke", 1500, BufferDesc.Placement.HOST_VISIBLE)))
                .isInstanceOf(OutOfDeviceMemoryException.class);
        assertThat(resident()).containsExactly("rock");
    }

    private ManagedMesh mesh(String label) {
        float[] vertices = new float[200];
        int[] indices = new int[50];
        vertices[199] = 7;
        indices[49] = 9;
        return new ManagedMesh(arena, label, vertices, 4, indices);
    }

    private void frame(EvictableResource... drawn) throws OutOfDeviceMemoryException {
        for (EvictableResource mesh : drawn) {
            mesh.use();
        }
        gpu.timeline().endFrame();
        residency.update(++seconds);
    }

    private List<String> resident() {
        return residency.all().stream()
                .filter(EvictableResource::isResident)
                .map(EvictableResource::label)
                .toList();
    }
}
