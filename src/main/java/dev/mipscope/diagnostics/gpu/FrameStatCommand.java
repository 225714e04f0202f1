package dev.mipscope.diagnostics.gpu;

import static dev.mipscope.console.text.Formats.count;
import static dev.mipscope.diagnostics.shared.PanelCells.padded;
import static dev.mipscope.diagnostics.shared.PanelCells.remark;

import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Text;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.FrameStats;
import dev.mipscope.overlay.Panels;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stat Frame: where the time of recent frames went, and what the last one submitted. */
public final class FrameStatCommand {
    private FrameStatCommand() {}

    public static Command of(Gpu gpu, Supplier<Panels> panels) {
        return Command.named("Stat Frame", "Shows CPU and GPU time, what each waited, and the draws and lists")
                .help("In a window it also toggles the live panel. Times are means over the last 30 frames, and null"
                        + " until two have ended; counts are of the last frame. CPU is the processor time of the frame's"
                        + " thread, and GPU the time between the GPU's own timestamps around each list. Frames that"
                        + " nobody sees are held to 60 a second, and --fixed-step waits for the disk, so judge speed"
                        + " in a window, with UseVsync=False.")
                .runs(args -> {
                    panels.get().toggle("Frame", () -> result(gpu).lines());
                    return result(gpu);
                });
    }

    private static Result result(Gpu gpu) {
        FrameStats stats = gpu.meter().stats();
        FrameStats.Counts last = stats.last();
        Double frameMs = milliseconds(stats, stats.frameSeconds());
        Double cpuMs = milliseconds(stats, stats.cpuSeconds());
        Double submitMs = milliseconds(stats, stats.submitSeconds());
        Double cpuWaitMs = milliseconds(stats, stats.cpuWaitSeconds());
        Double presentMs = milliseconds(stats, stats.presentSeconds());
        Double gpuMs = milliseconds(stats.gpuSeconds());
        Double gpuWaitMs = milliseconds(stats.gpuIdleSeconds());
        int framesInFlight = gpu.timeline().framesInFlight();
        int threads = gpu.parallelRecorder().threads();
        JsonFields fields = new JsonFields()
                .put("frameMs", frameMs)
                .put("cpuMs", cpuMs)
                .put("submitMs", submitMs)
                .put("cpuWaitMs", cpuWaitMs)
                .put("presentMs", presentMs)
                .put("gpuMs", gpuMs)
                .put("gpuWaitMs", gpuWaitMs)
                .put("draws", last.draws())
                .put("passes", last.passes())
                .put("lists", last.lists())
                .put("transitions", last.transitions())
                .put("recordingThreads", threads)
                .put("framesInFlight", framesInFlight);
        Text text = new Text()
                .heading("Frame")
                .row("Frame", time(frameMs), remark(frameMs == null ? "" : Formats.decimal(1000 / frameMs, 1) + " fps"))
                .row("CPU", time(cpuMs), remark("on the frame's thread"))
                .row("Submit", time(submitMs), remark("in validation and the driver"))
                .row(
                        "CPU waits",
                        time(cpuWaitMs),
                        remark("for the GPU, " + count(framesInFlight, "frame") + " in flight"))
                .row("Present", time(presentMs), remark("swapping the window's buffers"))
                .row("GPU", time(gpuMs))
                .row("GPU waits", time(gpuWaitMs), remark("for commands"))
                .row("Draws", padded(last.draws()), remark(count(last.transitions(), "transition")))
                .row("Passes", padded(last.passes()))
                .row("Lists", padded(last.lists()), remark("from up to " + count(threads, "thread")));
        return Result.of(fields, text);
    }

    private static @Nullable Double milliseconds(FrameStats stats, double seconds) {
        return stats.frames() == 0 ? null : seconds * 1000;
    }

    private static @Nullable Double milliseconds(OptionalDouble seconds) {
        return seconds.isEmpty() ? null : seconds.getAsDouble() * 1000;
    }

    private static String time(@Nullable Double milliseconds) {
        return padded(milliseconds == null ? "-" : Formats.decimal(milliseconds, 2) + " ms");
    }
}
