package dev.mipscope.runtime;

import static dev.mipscope.console.text.Formats.megabytes;

import dev.mipscope.base.ShortLists;
import dev.mipscope.base.Units;
import dev.mipscope.config.Config;
import dev.mipscope.config.Settings;
import dev.mipscope.console.output.Output;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.arena.ArenaSettings;
import dev.mipscope.gpu.arena.ArenaStats;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.gpu.device.ContextRecreator;
import dev.mipscope.gpu.device.DeviceGoneException;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.device.EvictableResource;
import dev.mipscope.gpu.device.MemoryReport;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.ResourceInfo;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Does the GPU layer's work between frames: applies settings, evicts meshes, compacts the arena and recovers the device. */
final class GpuUpkeep {
    private static final int MOST_AUTO_THREADS = 4;
    private static final int MOST_LEAKS_NAMED = 8;

    private final Gpu gpu;
    private final BufferArena arena;
    private final Output output;
    private final ContextRecreator context;
    private long residencyBudgetBytes;

    /** The sum of the texture and mesh budgets at the last check, so that the same sum is not warned of twice. */
    private long warnedOfTotalBytes;

    private boolean warnedOfViewOverBudget;

    /** Whether the user has been told that the GPU has no room for a mesh. It is cleared once all meshes fit. */
    private boolean warnedOfRefusal;

    /** Why the device could not be made again after a loss, or null while it is usable. */
    private @Nullable DeviceGoneException gone;

    /** The arena must have been made from {@code config}. */
    GpuUpkeep(Gpu gpu, BufferArena arena, Config config, Output output, ContextRecreator context) {
        this.gpu = gpu;
        this.arena = arena;
        this.output = output;
        this.context = context;
        configure(config);
    }

    /** Returns the vertex arena. The first call allocates its buffer, and warns if that is much smaller than asked. */
    BufferArena openArena() {
        if (arena.open()) {
            warnOfSmallerArena();
        }
        return arena;
    }

    /** Does a frame's upkeep. Call it after the previous frame has ended and before commands run. */
    void update(double seconds) {
        if (gpu.device().isLost()) {
            output.info("The driver reports that the device was lost. Making it again.");
            resetDevice();
        }
        if (!warnedOfViewOverBudget && gpu.residency().isViewOverBudget()) {
            warnedOfViewOverBudget = true;
            output.warning("The meshes that one frame draws pass ResidencyBudget (" + megabytes(residencyBudgetBytes)
                    + "). They stay on the GPU all the same.");
        }
        warnOfRefusedMeshes();
        gpu.residency().update(seconds);
        arena.update();
    }

    /** Throws if a command has lost the device for good. */
    void requireDevice() {
        if (gone != null) {
            throw gone;
        }
    }

    /** Reports the resources that are still allocated. Call it after the GPU has been closed. */
    void reportLeaks() {
        List<ResourceInfo> left = gpu.resources();
        if (!left.isEmpty()) {
            output.error("Still allocated at exit (" + left.size() + "): "
                    + left.stream()
                            .limit(MOST_LEAKS_NAMED)
                            .map(ResourceInfo::label)
                            .collect(Collectors.joining(", ")));
        }
    }

    void configure(Config config) {
        long residencyBytes = Units.toBytes(config.get(Settings.RESIDENCY_BUDGET));
        warnedOfViewOverBudget &= residencyBytes == residencyBudgetBytes;
        residencyBudgetBytes = residencyBytes;
        gpu.residency().configure(residencyBudgetBytes, config.get(Settings.RESIDENCY_GRACE_TIME));
        gpu.timeline().setFramesInFlight(config.get(Settings.FRAMES_IN_FLIGHT));
        int autoThreads = Math.min(MOST_AUTO_THREADS, Runtime.getRuntime().availableProcessors());
        gpu.parallelRecorder()
                .setThreads(Math.max(1, config.get(Settings.RECORDING_THREADS).orElse(autoThreads)));
        long requestedBefore = arena.stats().requestedBytes();
        try {
            arena.configure(ArenaSettings.of(config));
        } catch (OutOfDeviceMemoryException e) {
            output.error("The arena stays as it was: " + e.getMessage() + ".");
        }
        if (arena.stats().requestedBytes() != requestedBefore) {
            warnOfSmallerArena();
        }
        gpu.device().memoryReport().ifPresent(report -> warnOfBudgets(config, report));
    }

    /** Resets the device, whether the driver reported a loss or the user asked. */
    void resetDevice() {
        try {
            gpu.reset(context);
        } catch (DeviceUnavailableException | OutOfDeviceMemoryException e) {
            gone = new DeviceGoneException(e);
            throw gone;
        }
    }

    private void warnOfRefusedMeshes() {
        List<EvictableResource> refused = gpu.residency().refused();
        if (!refused.isEmpty() && !warnedOfRefusal) {
            String others = ShortLists.andMore(refused.size() - 1);
            output.warning("Out of GPU memory for the mesh " + refused.get(0).label() + " ("
                    + megabytes(refused.get(0).sizeBytes()) + ")" + others
                    + ". What does not fit is not drawn until there is room.");
        }
        warnedOfRefusal = !refused.isEmpty();
    }

    private void warnOfSmallerArena() {
        ArenaStats stats = arena.stats();
        boolean gotHalfOrLess =
                stats.mode() != ArenaStats.Mode.UNUSED && stats.capacityBytes() * 2 <= stats.requestedBytes();
        if (gotHalfOrLess && stats.requestedBytes() >= Units.MB) {
            output.warning("The GPU refused an arena of " + megabytes(stats.requestedBytes()) + "; it has "
                    + megabytes(stats.capacityBytes()) + ". Meshes that do not fit get ordinary buffers.");
        }
    }

    /** Warns if the texture pool and the memory for meshes together exceed what the driver says the GPU has. */
    private void warnOfBudgets(Config config, MemoryReport report) {
        ArenaStats stats = arena.stats();
        long arenaBytes = stats.mode() == ArenaStats.Mode.UNUSED ? stats.requestedBytes() : stats.capacityBytes();
        long meshBytes = Math.max(residencyBudgetBytes, arenaBytes);
        long totalBytes = config.poolSizeBytes() + meshBytes;
        if (totalBytes > report.totalBytes() && totalBytes != warnedOfTotalBytes) {
            output.warning("PoolSize (" + megabytes(config.poolSizeBytes()) + ") and the larger of ResidencyBudget and"
                    + " ArenaSize (" + megabytes(meshBytes) + ") pass the " + megabytes(report.totalBytes())
                    + " that the driver reports. Once they fill, it will page or refuse.");
        }
        warnedOfTotalBytes = totalBytes;
    }
}
