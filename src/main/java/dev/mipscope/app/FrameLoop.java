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

/** Input, commands, streaming and drawing, once a frame, until there is a reason to stop. */
final class FrameLoop {
    private static final long IDLE_FRAME_NANOS = TimeUnit.SECONDS.toNanos(1) / 60;
    /** For a window whose driver does not wait for the screen. */
    private static final long SHORTEST_WINDOW_FRAME_NANOS = TimeUnit.SECONDS.toNanos(1) / 360;

    private final Engine engine;
    private final Viewer viewer;
    private final Screen screen;
    private final Console console;
    private final Stdio stdio;
    private final FrameClock frames;

    FrameLoop(Engine engine, Viewer viewer, Screen screen, Console console, Stdio stdio, FrameClock frames) {
        this.engine = engine;
        this.viewer = viewer;
        this.screen = screen;
        this.console = console;
        this.stdio = stdio;
        this.frames = frames;
    }

    /** With {@code toursIfIdle}, a run that nobody attends and whose input has no command shows what it can do. */
    void run(History history, boolean toursIfIdle) throws InterruptedException, OutOfDeviceMemoryException {
        boolean attended = screen.hasWindow() || stdio.isInteractive();
        if (!attended && frames.isFixedStep()) {
            engine.awaitInputBetweenFrames();
        }
        if (stdio.isInteractive()) {
            console.output().info("Type Help, or start with Stat Streaming.");
        }
        stdio.startInput(history);
        while (true) {
            long startNanos = System.nanoTime();
            viewer.update(frames.seconds());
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

    /** A fixed-step script runs flat out. Otherwise frames that nobody sees need not come faster than a screen's. */
    private long shortestFrameNanos() {
        if (screen.isVisible()) {
            return frames.isFixedStep() ? IDLE_FRAME_NANOS : SHORTEST_WINDOW_FRAME_NANOS;
        }
        return frames.isFixedStep() && !console.isIdle() ? 0 : IDLE_FRAME_NANOS;
    }
}
