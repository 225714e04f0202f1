package dev.mipscope.gpu.device;

import java.util.OptionalDouble;

/**
 * Frame times, averaged over the last {@code frames} frames, and the last frame's counts.
 *
 * @param frameSeconds wall time from the end of one frame to the end of the next
 * @param cpuSeconds processor time of the device's thread
 * @param submitSeconds wall time spent validating lists and handing them to the driver
 * @param cpuWaitSeconds time spent signalling and waiting for fences
 * @param presentSeconds time spent swapping the window's buffers, which is where VSync waits
 * @param gpuSeconds time between the GPU's timestamps around each list; empty on a device without timers
 */
public record FrameStats(
        int frames,
        double frameSeconds,
        double cpuSeconds,
        double submitSeconds,
        double cpuWaitSeconds,
        double presentSeconds,
        OptionalDouble gpuSeconds,
        Counts last) {
    /** How many command lists, render passes, draws and state transitions one frame submitted. */
    public record Counts(int lists, int passes, int draws, int transitions) {}

    public OptionalDouble gpuIdleSeconds() {
        return gpuSeconds.stream().map(busy -> Math.max(0, frameSeconds - busy)).findFirst();
    }
}
