package dev.mipscope.diagnostics.gpu;

import static dev.mipscope.console.text.Formats.count;
import static dev.mipscope.console.text.Formats.megabytes;
import static dev.mipscope.diagnostics.shared.PanelCells.amount;
import static dev.mipscope.diagnostics.shared.PanelCells.meshes;
import static dev.mipscope.diagnostics.shared.PanelCells.padded;
import static dev.mipscope.diagnostics.shared.PanelCells.remark;

import dev.mipscope.base.EnumWords;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Text;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.DeviceCaps;
import dev.mipscope.gpu.device.DeviceFeature;
import dev.mipscope.gpu.device.FenceTimeline;
import dev.mipscope.gpu.device.MemoryReport;
import dev.mipscope.gpu.device.ResidencyStats;
import dev.mipscope.gpu.resource.DescriptorHeap;
import dev.mipscope.gpu.resource.MemoryClass;
import dev.mipscope.gpu.resource.ResourceInfo;
import dev.mipscope.gpu.resource.ResourceInfo.Kind;
import dev.mipscope.overlay.Panels;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Stat GPU: all the memory that Mipscope holds, inside the texture pool and outside it. */
public final class GpuStatCommand {
    /** More features in a row than this would widen the live panel. */
    private static final int FEATURES_PER_ROW = 2;

    private final Gpu gpu;
    private final List<ResourceInfo> resources;
    private final JsonFields fields = new JsonFields();
    private final Text text = new Text().heading("GPU");

    private GpuStatCommand(Gpu gpu) {
        this.gpu = gpu;
        this.resources = gpu.resources().stream()
                .filter(info -> info.kind() != Kind.MESH)
                .toList();
    }

    public static Command of(Gpu gpu, Supplier<Panels> panels) {
        return Command.named("Stat GPU", "Shows memory by class, mesh residency, descriptor heaps and the queue")
                .help(
                        "In a window it also toggles the live panel. Bytes are what Mipscope asked for; the driver may pad"
                                + " them, and adds the window's own buffers.")
                .runs(args -> {
                    Supplier<Result> now = () -> new GpuStatCommand(gpu).result();
                    panels.get().toggle("GPU", () -> now.get().lines());
                    return now.get();
                });
    }

    private Result result() {
        memory();
        residency();
        queue();
        features();
        return Result.of(fields, text);
    }

    private void memory() {
        DeviceCaps caps = gpu.device().caps();
        long gpuBytes = bytes(info -> info.memoryClass().isOnGpu());
        long targetBytes = bytes(info -> info.kind() == Kind.TARGET);
        long dynamicBytes = bytes(info -> info.kind() == Kind.BUFFER && info.memoryClass() == MemoryClass.DEFAULT);
        long textureBytes = bytes(info -> info.kind() == Kind.TEXTURE && info.memoryClass() == MemoryClass.MANAGED);
        long meshBytes = bytes(info -> info.kind() == Kind.BUFFER && info.memoryClass() == MemoryClass.MANAGED);
        Optional<MemoryReport> report = gpu.device().memoryReport();
        fields.put("device", caps.description())
                .put("gpuBytes", gpuBytes)
                .put("resources", resources.size())
                .put("driverTotalBytes", report.map(MemoryReport::totalBytes))
                .put("driverAvailableBytes", report.map(MemoryReport::availableBytes))
                .put("targetBytes", targetBytes)
                .put("dynamicBufferBytes", dynamicBytes)
                .put("managedTextureBytes", textureBytes)
                .put("meshBufferBytes", meshBytes);
        text.row(
                "On the GPU",
                amount(gpuBytes),
                remark(report.map(driver -> "driver: " + megabytes(driver.availableBytes()) + " free of "
                                + megabytes(driver.totalBytes()))
                        .orElse("the driver reports no total")));
        memoryClass(MemoryClass.DEFAULT);
        text.row("  Targets", amount(targetBytes))
                .row("  Buffers", amount(dynamicBytes), remark("staging, frame data, readback"))
                .row(
                        "  Textures",
                        amount(bytes(info -> info.kind() == Kind.TEXTURE) - textureBytes),
                        remark("the font"));
        memoryClass(MemoryClass.MANAGED);
        text.row("  Textures", amount(textureBytes), remark("the pool and placeholders"))
                .row("  Buffers", amount(meshBytes), remark("the arena, overflow, indices"));
        memoryClass(MemoryClass.SYSTEMMEM);
        memoryClass(MemoryClass.SCRATCH);
    }

    private void memoryClass(MemoryClass memoryClass) {
        long sizeBytes = bytes(info -> info.memoryClass() == memoryClass);
        long members = resources.stream()
                .filter(info -> info.memoryClass() == memoryClass)
                .count();
        fields.put(EnumWords.of(memoryClass) + "Bytes", sizeBytes);
        text.row(memoryClass.name(), amount(sizeBytes), remark(count(members, "resource")));
    }

    private void residency() {
        ResidencyStats stats = gpu.residency().stats();
        fields.put("residencyBudgetBytes", stats.budgetBytes())
                .put("residentBytes", stats.residentBytes())
                .put("residentMeshes", stats.residentCount())
                .put("evictedBytes", stats.evictedBytes())
                .put("evictedMeshes", stats.evictedCount())
                .put("meshLoads", stats.loads())
                .put("meshEvictions", stats.evictions());
        String budget = stats.budgetBytes() == 0 ? "no limit" : "of " + megabytes(stats.budgetBytes());
        text.row("Resident", amount(stats.residentBytes()), remark(budget + ", " + meshes(stats.residentCount())))
                .row("Not resident", amount(stats.evictedBytes()), remark(meshes(stats.evictedCount())))
                .row("Evictions", padded(stats.evictions()), remark(count(stats.loads(), "load")));
    }

    private void queue() {
        List<JsonFields> heaps = new ArrayList<>();
        List<Integer> used = new ArrayList<>();
        for (DescriptorHeap<?> heap : gpu.descriptors().all()) {
            heaps.add(new JsonFields()
                    .put("kind", heap.kind())
                    .put("used", heap.size())
                    .put("capacity", heap.capacity()));
            used.add(heap.size());
        }
        FenceTimeline timeline = gpu.timeline();
        long discards = gpu.discardLocks();
        long noOverwrites = gpu.noOverwriteLocks();
        boolean reportsLoss = gpu.device().caps().reportsLoss();
        fields.put("descriptorHeaps", heaps)
                .put("discardLocks", discards)
                .put("noOverwriteLocks", noOverwrites)
                .put("fence", timeline.currentFence())
                .put("passedFence", timeline.passedFence())
                .put("pendingReleases", timeline.retiredCount())
                .put("deviceResets", gpu.resets())
                .put("reportsLoss", reportsLoss);
        text.row(
                        "Descriptors",
                        padded(used.get(0)),
                        remark("views, " + count(used.get(1), "sampler") + ", " + used.get(2) + " colour, "
                                + used.get(3) + " depth"))
                .row("Locks", padded(noOverwrites), remark("NOOVERWRITE, " + discards + " DISCARD"))
                .row(
                        "Fence",
                        padded(timeline.currentFence()),
                        remark("passed " + timeline.passedFence() + ", " + timeline.retiredCount() + " to release"))
                .row(
                        "Resets",
                        padded(gpu.resets()),
                        remark("reset notification is " + (reportsLoss ? "on" : "not offered")));
    }

    /** Lists the driver's features. A simulated device has no driver, and so neither uses nor lacks any. */
    private void features() {
        DeviceCaps caps = gpu.device().caps();
        List<String> inUse = new ArrayList<>();
        List<String> lacking = new ArrayList<>();
        if (caps.drawsPixels()) {
            for (DeviceFeature feature : DeviceFeature.values()) {
                (caps.has(feature) ? inUse : lacking).add(feature.label());
            }
        }
        fields.put("featuresInUse", inUse).put("featuresLacking", lacking);
        listFeatures("Uses", inUse);
        listFeatures("Lacks", lacking);
    }

    private void listFeatures(String label, List<String> names) {
        for (int first = 0; first < names.size(); first += FEATURES_PER_ROW) {
            int end = Math.min(first + FEATURES_PER_ROW, names.size());
            text.row(first == 0 ? label : "", String.join(", ", names.subList(first, end)));
        }
    }

    private long bytes(Predicate<ResourceInfo> which) {
        return resources.stream()
                .filter(which)
                .mapToLong(ResourceInfo::sizeBytes)
                .sum();
    }
}
