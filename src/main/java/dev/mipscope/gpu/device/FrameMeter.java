package dev.mipscope.gpu.device;

import dev.mipscope.gpu.command.CommandAllocator;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayDeque;
import java.util.OptionalDouble;

/** Gathers the times and counts of recent frames for {@link FrameStats}. Owned by the device's thread. */
public final class FrameMeter {
    private static final int WINDOW_FRAMES = 30;

    /** The running totals, in nanoseconds, at the end of a frame. {@link FrameStats} says what each time is. */
    private static final class Totals {
        long wall;
        long cpu;
        long submitting;
        long waited;
        long presented;
        long gpu;
    }

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final ArrayDeque<Totals> window = new ArrayDeque<>();
    private long submittingNanos;
    private long waitedNanos;
    private long presentedNanos;
    private int lists;
    private int passes;
    private int draws;
    private int transitions;
    private int lastLists;
    private int lastPasses;
    private int lastDraws;
    private int lastTransitions;

    /** Adds the time that swapping the window's buffers took. */
    public void presented(long nanos) {
        presentedNanos += nanos;
    }

    /** Returns the statistics of recent frames. The first frame includes loading, so it is not timed. */
    public FrameStats stats() {
        FrameStats.Counts last = new FrameStats.Counts(lastLists, lastPasses, lastDraws, lastTransitions);
        int frames = window.size() - 1;
        if (frames < 1) {
            return new FrameStats(0, 0, 0, 0, 0, 0, OptionalDouble.empty(), last);
        }
        Totals from = window.getFirst();
        Totals to = window.getLast();
        double scale = 1e-9 / frames;
        return new FrameStats(
                frames,
                (to.wall - from.wall) * scale,
                (to.cpu - from.cpu) * scale,
                (to.submitting - from.submitting) * scale,
                (to.waited - from.waited) * scale,
                (to.presented - from.presented) * scale,
                to.gpu == Device.UNTIMED ? OptionalDouble.empty() : OptionalDouble.of((to.gpu - from.gpu) * scale),
                last);
    }

    /** Adds a list to this frame, with the time that submitting it took. */
    public void submitted(CommandAllocator recording, long nanos) {
        submittingNanos += nanos;
        lists++;
        passes += recording.passes();
        draws += recording.draws();
        transitions += recording.transitions();
    }

    void waitedForGpu(long nanos) {
        waitedNanos += nanos;
    }

    void endFrame(long gpuBusyNanos) {
        Totals now = window.size() > WINDOW_FRAMES ? window.remove() : new Totals();
        now.wall = System.nanoTime();
        now.cpu = threads.getCurrentThreadCpuTime();
        now.submitting = submittingNanos;
        now.waited = waitedNanos;
        now.presented = presentedNanos;
        now.gpu = gpuBusyNanos;
        window.add(now);
        lastLists = lists;
        lastPasses = passes;
        lastDraws = draws;
        lastTransitions = transitions;
        lists = 0;
        passes = 0;
        draws = 0;
        transitions = 0;
    }
}
