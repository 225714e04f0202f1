package dev.mipscope.app.selftest;

import dev.mipscope.app.selftest.CheckResult.Status;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.output.Output;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Text;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.DeviceCaps;
import dev.mipscope.gpu.device.DeviceFeature;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.stream.Collectors;

/** Runs the checks on a device, and formats the results as a table and as JSON. */
public final class SelfTest {
    /** The side, in texels, of the textures whose uploads and resize are timed. */
    private static final int COST_SIDE = 2048;

    private record Row(String name, CheckResult result) {}

    private final DeviceCaps caps;
    private final List<Row> rows = new ArrayList<>();

    private SelfTest(DeviceCaps caps) {
        this.caps = caps;
    }

    /** Runs every check. An error that the driver adds to {@code driverErrors} fails the check that was running. */
    public static SelfTest run(Gpu gpu, Queue<String> driverErrors, Output progress) {
        return run(allChecks(), gpu, driverErrors, progress);
    }

    static SelfTest run(List<DriverCheck> checks, Gpu gpu, Queue<String> driverErrors, Output progress) {
        SelfTest test = new SelfTest(gpu.device().caps());
        for (DriverCheck check : checks) {
            CheckResult result = run(check, gpu);
            if (!driverErrors.isEmpty()) {
                result = CheckResult.failed(driverErrors.element());
                driverErrors.clear();
            }
            test.rows.add(new Row(check.name(), result));
            progress.progress("Checking the driver", test.rows.size(), checks.size());
        }
        return test;
    }

    /** Runs one check. Whatever it throws is its result, so that the others still run. */
    static CheckResult run(DriverCheck check, Gpu gpu) {
        CheckResult result;
        try (TestBench bench = new TestBench(gpu)) {
            result = check.run(bench);
        } catch (OutOfDeviceMemoryException e) {
            result = CheckResult.failed("the driver refused storage: " + e.getMessage());
        } catch (RuntimeException e) {
            result = CheckResult.failed(e.toString());
        }
        return gpu.device().isLost() ? CheckResult.failed("the context was lost") : result;
    }

    private static List<DriverCheck> allChecks() {
        List<DriverCheck> checks = new ArrayList<>();
        for (TextureFormat format : TextureFormat.values()) {
            checks.add(new FormatCheck(format));
        }
        checks.addAll(List.of(
                new CubeCheck(),
                new BatchCheck(),
                new MipLevelCheck(1),
                new MipLevelCheck(2),
                new MipLevelCheck(8),
                new MipLevelCheck(16),
                new FenceCheck(Duration.ofSeconds(10)),
                new TimerCheck(),
                new UploadCost(MipChain.full(TextureFormat.BC1, COST_SIDE, COST_SIDE)),
                new UploadCost(MipChain.full(TextureFormat.RGBA8, COST_SIDE, COST_SIDE)),
                new ResizeCost(MipChain.full(TextureFormat.BC1, COST_SIDE, COST_SIDE)),
                new SampleCost(1280, 720)));
        return checks;
    }

    public boolean failed() {
        return count(Status.FAILED) > 0;
    }

    /** Returns the results, headed by what a bug report needs: the program's version, the device and the system. */
    public Message.Answer answer(String version, String deviceKind) {
        String system = System.getProperty("os.name") + " " + System.getProperty("os.version") + " on "
                + System.getProperty("os.arch") + ", Java " + System.getProperty("java.version");
        List<String> features = Arrays.stream(DeviceFeature.values())
                .filter(caps::has)
                .map(DeviceFeature::label)
                .toList();
        Text text = new Text()
                .heading(version + " self-test")
                .row("Driver", caps.description())
                .row("Beyond 3.3", features.isEmpty() ? "nothing" : String.join(", ", features))
                .row("Device", deviceKind)
                .row("System", system)
                .blank();
        List<JsonFields> checks = new ArrayList<>();
        for (Row row : rows) {
            addRow(text, row);
            checks.add(new JsonFields()
                    .put("name", row.name())
                    .put("status", row.result().status())
                    .put("detail", row.result().detail())
                    .putAll(row.result().figures()));
        }
        String summary = Arrays.stream(Status.values())
                .filter(status -> count(status) > 0)
                .map(status ->
                        count(status) + " " + (status == Status.DIFFERS && count(status) > 1 ? "differ" : status))
                .collect(Collectors.joining(", "));
        text.blank().line((failed() ? Style.ERROR : Style.PLAIN).of(summary + "."));

        JsonFields fields = new JsonFields().put("command", "--self-test").put("ok", !failed());
        fields.put("frame", 0).put("time", 0);
        if (failed()) {
            fields.put("error", summary + ".");
        }
        fields.put("version", version).put("driver", caps.description()).put("features", features);
        return new Message.Answer(
                fields.put("device", deviceKind).put("system", system).put("checks", checks), text.lines());
    }

    /** A detail's later sentences, and a compiler's log, go on lines of their own, which keeps the table narrow. */
    private static void addRow(Text text, Row row) {
        Status status = row.result().status();
        String[] sentences = row.result().detail().split("(?<=\\.) (?=\\p{Lu})|\\R", -1);
        text.row(row.name(), Line.of(status.style.of(String.format("%-9s", status)), sentences[0]));
        for (int i = 1; i < sentences.length; i++) {
            text.row("", " ".repeat(9), sentences[i]);
        }
    }

    private long count(Status status) {
        return rows.stream().filter(row -> row.result().status() == status).count();
    }
}
