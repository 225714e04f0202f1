package dev.mipscope.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.config.Config;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.output.Output;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.arena.ArenaSettings;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.gpu.arena.ManagedMesh;
import dev.mipscope.gpu.device.ContextRecreator;
import dev.mipscope.gpu.device.DeviceGoneException;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.device.MemoryReport;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.testing.WatchedDevice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class GpuUpkeepTest {
    private final WatchedDevice device = new WatchedDevice(new NoneDevice());
    private final Gpu gpu = new Gpu(device, true);
    private final List<String> log = new ArrayList<>();

    @Test
    void aLossThatTheDriverReportsRemakesTheContextOnce() {
        GpuUpkeep upkeep = open(() -> log.add("remade"));
        upkeep.update(0);
        device.lost = true;
        upkeep.update(1);
        upkeep.update(2);
        assertThat(log).containsExactly("The driver reports that the device was lost. Making it again.", "remade");
    }

    @Test
    void aContextThatCannotBeRemadeEndsTheRunWithTheReason() {
        GpuUpkeep upkeep = open(() -> {
            throw new DeviceUnavailableException("unplugged");
        });
        device.lost = true;
        assertThatThrownBy(() -> upkeep.update(0))
                .isInstanceOf(DeviceGoneException.class)
                .hasMessageContaining("unplugged");
    }

    /** By default the pool is 64 MB and the meshes' budget 256 MB. */
    @Test
    void budgetsThatPassWhatTheDriverReportsEarnOneWarning() {
        device.memoryReport = Optional.of(new MemoryReport(320 << 20, 0));
        open(() -> {});
        assertThat(log).isEmpty();

        device.memoryReport = Optional.of(new MemoryReport(319 << 20, 0));
        open(() -> {}).configure(Config.defaults());
        assertThat(log).singleElement().asString().contains("PoolSize", "ResidencyBudget", "319.00 MB");
    }

    @Test
    void anArenaThatIsSmallerThanWasAskedIsReported() {
        device.largestBufferBytes = 20 << 20;
        open(() -> {});
        assertThat(log).singleElement().asString().contains("64.00 MB", "16.00 MB");
    }

    @Test
    void aMeshThatIsRefusedIsNamedOnceAndComesInWhenThereIsRoom() {
        device.largestBufferBytes = 0;
        GpuUpkeep upkeep = open(() -> {});
        log.clear();
        ManagedMesh mesh = new ManagedMesh(upkeep.openArena(), "statue", new float[3], 4, new int[3]);
        assertThatThrownBy(mesh::use).isInstanceOf(OutOfDeviceMemoryException.class);

        upkeep.update(1);
        upkeep.update(2);
        device.largestBufferBytes = Long.MAX_VALUE;
        upkeep.update(3);
        upkeep.update(4);

        assertThat(log).singleElement().asString().contains("Out of GPU memory", "statue");
        assertThat(mesh.isResident()).isTrue();
    }

    /** There is room for a page of indices and for one of the two meshes. */
    @Test
    void aRefusedMeshTakesTheRoomOfAnotherOnlyWhenThatIsOutOfThePicture() throws Exception {
        device.roomForBuffersBytes = 0;
        GpuUpkeep upkeep = open(() -> {});
        device.roomForBuffersBytes = (1 << 20) + 12;
        gpu.timeline().setFramesInFlight(0);
        ManagedMesh drawn = new ManagedMesh(upkeep.openArena(), "drawn", new float[3], 4, new int[3]);
        ManagedMesh waiting = new ManagedMesh(upkeep.openArena(), "waiting", new float[3], 4, new int[3]);
        drawn.use();
        assertThatThrownBy(waiting::use).isInstanceOf(OutOfDeviceMemoryException.class);

        gpu.timeline().endFrame();
        upkeep.update(1);
        assertThat(gpu.residency().refused()).containsExactly(waiting);

        gpu.timeline().endFrame();
        upkeep.update(2);
        assertThat(List.of(drawn.isResident(), waiting.isResident())).containsExactly(false, true);
    }

    @Test
    void whatIsLeftAtExitIsNamed() throws Exception {
        GpuUpkeep upkeep = open(() -> {});
        gpu.device().createBuffer(BufferDesc.dynamic("forgotten", 4, BufferDesc.Placement.SYSTEM));
        upkeep.openArena().close();
        gpu.close();
        upkeep.reportLeaks();
        assertThat(log).containsExactly("Still allocated at exit (1): forgotten");
    }

    private GpuUpkeep open(ContextRecreator context) {
        Output output = new Output();
        output.addSink(message -> log.add(((Message.Log) message).text()));
        BufferArena arena = new BufferArena(gpu, ArenaSettings.of(Config.defaults()));
        GpuUpkeep upkeep = new GpuUpkeep(gpu, arena, Config.defaults(), output, context);
        upkeep.openArena();
        return upkeep;
    }
}
