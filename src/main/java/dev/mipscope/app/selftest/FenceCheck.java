package dev.mipscope.app.selftest;

import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/**
 * Checks that a fence passes only after the work before it. It reuses one staging buffer and one readback buffer as
 * soon as a fence has passed, as the streamer and its pixel counts do. Fences are waited for and polled in turn.
 *
 * @param patience how long a polled fence may take
 */
record FenceCheck(Duration patience) implements DriverCheck {
    private static final int ROUNDS = 16;
    private static final long POLL_NANOS = 100_000;
    private static final MipChain CHAIN = new MipChain(TextureFormat.RGBA8, 256, 256, 1);

    @Override
    public String name() {
        return "Fences";
    }

    @Override
    public CheckResult run(TestBench bench) throws OutOfDeviceMemoryException {
        Device device = bench.gpu.device();
        PipelineHandle probe = bench.fullScreenPipeline("texels.frag");
        byte[] bytes = new byte[(int) CHAIN.sizeBytes()];
        BufferHandle staging = bench.buffer(bytes.length, BufferDesc.Placement.SYSTEM);
        long previous = device.signal();
        for (int round = 1; round <= ROUNDS; round++) {
            Arrays.fill(bytes, (byte) round);
            device.mapped(staging).put(0, bytes);
            TextureHandle texture = bench.texture(CHAIN, /* srgb= */ false);
            bench.upload(texture, CHAIN, staging);
            Descriptor view = bench.view(texture);
            bench.submitPass(probe, () -> bench.drawTexels(view, /* level= */ 0));
            long fence = device.signal();
            if (fence != previous + 1) {
                return CheckResult.failed("fence " + fence + " follows fence " + previous);
            }
            previous = fence;
            if (round % 2 == 0) {
                device.awaitFence(fence);
            }
            if (!passesInTime(device, fence)) {
                return CheckResult.failed("a fence that is only polled does not pass");
            }
            if (!allAre(bench.copiedWords(), round)) {
                return CheckResult.failed("a fence passed before its upload, draw and readback were done");
            }
        }
        return CheckResult.passed("polled or waited for, they pass only after their work");
    }

    private boolean passesInTime(Device device, long fence) {
        long startNanos = System.nanoTime();
        while (device.completedFence() < fence) {
            if (System.nanoTime() - startNanos > patience.toNanos()) {
                return false;
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
        return true;
    }

    private static boolean allAre(int[] floatBits, int unorm8) {
        return Arrays.stream(floatBits).allMatch(bits -> Math.round(255 * Float.intBitsToFloat(bits)) == unorm8);
    }
}
