package dev.mipscope.gpu.device;

import java.util.ArrayDeque;

/**
 * Limits the frames in flight, and defers each release until the GPU has finished the work submitted before it. Each
 * frame and each flush ends with a fence, numbered from 1. Owned by the device's thread.
 */
public final class FenceTimeline {
    private record Retired(long fence, Runnable release) {}

    private final Device device;
    private final boolean repeatable;
    private final FrameMeter meter;
    private final ArrayDeque<Retired> retired = new ArrayDeque<>();

    /**
     * The device's own fence value for each of this timeline's fences after {@link #passed}. The two numberings differ,
     * because {@link #stall} signals the device too.
     */
    private final FenceQueue inFlight = new FenceQueue();

    private int framesInFlight = 2;

    /** The highest fence that counts as passed, or 0 before the first. */
    private long passed;

    private long frame;

    public FenceTimeline(Device device, boolean repeatable, FrameMeter meter) {
        this.device = device;
        this.repeatable = repeatable;
        this.meter = meter;
    }

    /** Returns how many finished frames the GPU may still be working on while the CPU prepares the next. */
    public int framesInFlight() {
        return framesInFlight;
    }

    public void setFramesInFlight(int frames) {
        if (frames < 0) {
            throw new IllegalArgumentException("framesInFlight=" + frames);
        }
        framesInFlight = frames;
    }

    /** Runs {@code release} once the GPU has finished everything submitted up to the end of this frame. */
    public void retire(Runnable release) {
        retired.add(new Retired(currentFence(), release));
    }

    /**
     * Runs {@code release} now if the GPU has passed the fence of the last use, and otherwise once it has finished this
     * frame.
     */
    public void retire(long lastUseFence, Runnable release) {
        if (hasPassed(lastUseFence)) {
            release.run();
        } else {
            retire(release);
        }
    }

    /** Returns the fence that will follow the commands submitted now. */
    public long currentFence() {
        return passed + inFlight.size() + 1;
    }

    public long passedFence() {
        return passed;
    }

    public boolean hasPassed(long fence) {
        return fence <= passed;
    }

    public long frame() {
        return frame;
    }

    /** Returns how many releases are waiting for a fence. */
    public int retiredCount() {
        return retired.size();
    }

    /** Fences the frame. In a repeatable run a fence passes a fixed number of frames later, however fast the GPU is. */
    public void endFrame() {
        inFlight.add(signal());
        awaitAllBut(framesInFlight);
        if (!repeatable) {
            long completed = device.completedFence();
            while (inFlight.size() > 0 && inFlight.oldest() <= completed) {
                awaitAllBut(inFlight.size() - 1);
            }
        }
        runReleases();
        frame++;
        meter.endFrame(device.busyNanos());
    }

    /** Waits until the GPU is idle, and runs every release. No recorded list may be waiting to be submitted. */
    public void flush() {
        inFlight.add(signal());
        awaitAllBut(0);
        runReleases();
    }

    /** Waits until the GPU is idle but marks no fence as passed, so it is safe in the middle of a frame. */
    public void stall() {
        await(signal());
    }

    /** Waits for the oldest fences until only {@code count} are in flight. */
    private void awaitAllBut(int count) {
        while (inFlight.size() > count) {
            await(inFlight.oldest());
            inFlight.removeOldest();
            passed++;
        }
    }

    /** Signalling counts as waiting time, because a driver with a full queue blocks here. */
    private long signal() {
        long startNanos = System.nanoTime();
        long deviceFence = device.signal();
        meter.waitedForGpu(System.nanoTime() - startNanos);
        return deviceFence;
    }

    private void await(long deviceFence) {
        long startNanos = System.nanoTime();
        device.awaitFence(deviceFence);
        meter.waitedForGpu(System.nanoTime() - startNanos);
    }

    private void runReleases() {
        while (!retired.isEmpty() && hasPassed(retired.element().fence())) {
            retired.remove().release().run();
        }
    }
}
