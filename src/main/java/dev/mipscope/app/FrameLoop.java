package dev.mipscope.app;

import dev.mipscope.app.commands.TourCommands;
import dev.mipscope.app.viewer.Screen;
import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.console.Console;
import dev.mipscope.console.History;
import dev.mipscope.console.output.Origin;
import dev.mipscope.console.terminal.Stdio;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.runtime.Engine;
import dev.mipscope.runtime.FrameClock;
import java.util.concurrent.TimeUnit;

/** Handles input, runs commands, streams and draws, once a frame, until the run ends. */
final class FrameLoop {
    private static final long IDLE_FRAME_NANOS = TimeUnit.SECONDS.toNanos(1) / 60;
    /** This caps the frame rate of a window whose driver does not wait for vsync. */
    private static final long SHORTEST_WINDOW_FRAME_NANOS = TimeUnit.SECONDS.toNanos(1) / 360;

    private final Engine engine;
    private final Viewer viewer;
    private final Screen screen;
    private final Console console;
    private final Stdio stdio;
    private final FrameClock frames;

    FrameLoop(Engine engine, Viewer viewer, Console console, Stdio stdio, FrameClock frames) {
        this.engine = engine;
        this.viewer = viewer;
        this.screen = viewer.screen();
        this.console = console;
        this.stdio = stdio;
        this.frames = frames;
    }

    /**
     * Runs frames until the user quits or, in a run with no window and no terminal, until the input ends. With
     * {@code toursIfIdle}, such a run plays the scene's short tour and prints the streaming figures if it got no
     * command.
     */
    void run(History history, boolean toursIfIdle) throws InterruptedException, OutOfDeviceMemoryException {
        boolean attended = screen.hasWindow() || stdio.isInteractive();
        if (!attended && frames.isFixedStep()) {
            engine.awaitInputBetweenFrames();
        }
        if (stdio.isInteractive()) {
            console.output().info("Type Help, or start with Stat Streaming.");
        }
        stdio.startInput(history);
        runFrames(attended, toursIfIdle);
    }

    /** Runs frames until the queued commands are done, and reads no input. */
    void runQueuedCommands() throws InterruptedException, OutOfDeviceMemoryException {
        runFrames(/* attended= */ false, /* toursIfIdle= */ false);
    }

    /**
     * Runs frames until a quit is requested. Unless the run is {@code attended}, which means that it has a window or a
     * terminal, the frames also end with the last command.
     */
    private void runFrames(boolean attended, boolean toursIfIdle)
            throws InterruptedException, OutOfDeviceMemoryException {
        while (true) {
            long startNanos = System.nanoTime();
            viewer.update();
            if (!attended && console.isFinished() && !console.hasRunAny() && toursIfIdle) {
                console.submit(TourCommands.unattended(viewer.scene()), Origin.SCRIPT);
            }
            if (console.quitRequested() || (!attended && console.isFinished())) {
                return;
            }
            viewer.drawFrame();
            if (frames.isFixedStep()) {
                stdio.awaitRoom();
            }
            TimeUnit.NANOSECONDS.sleep(startNanos + shortestFrameNanos() - System.nanoTime());
        }
    }

    /**
     * Returns the least time for a frame. Frames are capped at 60 Hz, with two exceptions: a visible window in real
     * time may run at 360 Hz, and commands on a fixed step have no cap while no window is visible.
     */
    private long shortestFrameNanos() {
        if (screen.isVisible()) {
            return frames.isFixedStep() ? IDLE_FRAME_NANOS : SHORTEST_WINDOW_FRAME_NANOS;
        }
        return frames.isFixedStep() && !console.isIdle() ? 0 : IDLE_FRAME_NANOS;
    }
}
