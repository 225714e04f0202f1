package dev.mipscope.app.flight;

import dev.mipscope.base.DaemonThreads;
import dev.mipscope.base.ExitHook;
import dev.mipscope.base.OutputFile;
import dev.mipscope.console.Script;
import dev.mipscope.console.output.Output;
import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Holds a flight while it is recorded, and saves it. The frame thread extends it. A thread of its own saves it every
 * few seconds, in case the process is killed or a driver crashes, and an exit hook saves it on a signal.
 */
final class FlightRecording {
    private static final long SAVE_SECONDS = 5;

    /** The flight so far. It is guarded by its own monitor, which is never held during a write to disk. */
    private final FlightScript script;

    private final Output output;
    private final ExitHook exitHook;
    private final ScheduledExecutorService saver =
            Executors.newSingleThreadScheduledExecutor(DaemonThreads.factory("mipscope-flight"));
    private volatile OutputFile file;
    private boolean finished;

    FlightRecording(OutputFile file, FlightScript script, Output output) {
        this.file = file;
        this.script = script;
        this.output = output;
        exitHook = new ExitHook("mipscope-flight-exit", this::finishOrRescue);
        var unused = saver.scheduleWithFixedDelay(this::saveSoFar, SAVE_SECONDS, SAVE_SECONDS, TimeUnit.SECONDS);
    }

    OutputFile file() {
        return file;
    }

    void redirect(OutputFile other) {
        file = other;
    }

    void extend(Consumer<FlightScript> change) {
        synchronized (script) {
            if (script.isFull()) {
                return;
            }
            change.accept(script);
            if (script.isFull()) {
                output.warning("The flight in " + file + " ends here, at the limit of " + Script.MAX_MEGABYTES
                        + " MB for a script. StopRecording, and record the rest to another file.");
            }
        }
    }

    /** Writes the whole flight. After a failure the recording goes on. */
    synchronized void finish() throws IOException {
        if (!finished) {
            file.writeText(text());
            end();
        }
    }

    /**
     * Writes the flight at the end of the run, to a temporary file if need be. Returns whether the named file was
     * written.
     */
    synchronized boolean finishOrRescue() {
        try {
            finish();
            output.info("Wrote the flight to " + file + ".");
            return true;
        } catch (IOException e) {
            output.error(e.getMessage() + rescue());
            end();
            return false;
        }
    }

    private String rescue() {
        try {
            return " The flight is in " + file.rescue(text()) + " instead.";
        } catch (IOException e) {
            return " No temporary file could hold the flight either.";
        }
    }

    private synchronized void saveSoFar() {
        try {
            // A pipe would get the start of the flight again with each save.
            if (!finished && !file.isStream()) {
                file.writeText(text());
            }
        } catch (IOException e) {
            // The final write reports the failure, if it fails too.
        }
    }

    private void end() {
        finished = true;
        saver.shutdown();
        exitHook.close();
    }

    private String text() {
        FlightScript soFar;
        synchronized (script) {
            soFar = script.copy();
        }
        return String.join("\n", soFar.lines()) + "\n";
    }
}
