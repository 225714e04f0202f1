package dev.mipscope.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.DescriptorHeap;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.testing.WatchedDevice;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GpuTest {
    private final WatchedDevice lagging = new WatchedDevice(new NoneDevice());
    private final Gpu gpu = new Gpu(lagging, false);

    @Test
    void aReleaseWaitsForTheFramesInFlight() {
        List<String> released = new ArrayList<>();
        gpu.timeline().retire(() -> released.add("first"));
        gpu.timeline().endFrame();
        gpu.timeline().retire(() -> released.add("second"));
        gpu.timeline().endFrame();
        assertThat(released).isEmpty();

        gpu.timeline().endFrame();
        assertThat(released).containsExactly("first");
        gpu.timeline().flush();
        assertThat(released).containsExactly("first", "second");
    }

    @Test
    void aRepeatableRunReleasesOnTheSameFrameHoweverFastTheGpuIs() {
        Gpu instant = new Gpu(new NoneDevice(), true);
        List<String> released = new ArrayList<>();
        instant.timeline().retire(() -> released.add("done"));
        instant.timeline().endFrame();
        instant.timeline().endFrame();
        assertThat(released).isEmpty();
        instant.timeline().endFrame();
        assertThat(released).containsExactly("done");
    }

    @Test
    void frameDataIsNotReusedWhileTheGpuMayReadItAndThenStopsGrowing() {
        List<BufferHandle> pages = new ArrayList<>();
        for (int frame = 0; frame < 12; frame++) {
            gpu.frameData().allocate(700_000);
            pages.add(gpu.frameData().buffer());
            gpu.timeline().endFrame();
        }
        for (int frame = 2; frame < 12; frame++) {
            assertThat(pages.subList(frame - 2, frame + 1)).doesNotHaveDuplicates();
        }
        assertThat(lagging.liveResources()).isEqualTo(3);
        gpu.close();
        assertThat(lagging.liveResources()).isZero();
    }

    @Test
    void aFreedDescriptorIsCaughtEvenAfterItsSlotIsTakenAgain() throws Exception {
        TextureHandle texture = lagging.createTexture(TextureDesc.rgba8("one", 1, 1));
        DescriptorHeap<TextureHandle> heap = gpu.descriptors().shaderResources();
        Descriptor old = heap.allocate(texture);
        heap.free(old);

        assertThat(heap.allocate(texture).slot()).isEqualTo(old.slot());
        assertThatThrownBy(() -> heap.get(old)).hasMessageContaining("STALE_HANDLE");
    }
}
