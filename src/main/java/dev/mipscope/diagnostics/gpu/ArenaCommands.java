package dev.mipscope.diagnostics.gpu;

import static dev.mipscope.console.text.Formats.count;
import static dev.mipscope.console.text.Formats.megabytes;
import static dev.mipscope.diagnostics.shared.PanelCells.amount;
import static dev.mipscope.diagnostics.shared.PanelCells.meshes;
import static dev.mipscope.diagnostics.shared.PanelCells.padded;
import static dev.mipscope.diagnostics.shared.PanelCells.remark;

import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Pending;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Text;
import dev.mipscope.gpu.arena.ArenaStats;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.overlay.Panels;
import java.util.Optional;
import java.util.function.Supplier;

/** The commands Stat Arena and DefragArena, which show and compact the buffer that holds the meshes' vertices. */
public final class ArenaCommands {
    private final BufferArena arena;
    private final Supplier<Panels> panels;

    public ArenaCommands(BufferArena arena, Supplier<Panels> panels) {
        this.arena = arena;
        this.panels = panels;
    }

    public Command stat() {
        return Command.named("Stat Arena", "Shows the buffer arena that holds the vertices, and a map of its block")
                .help("In a window it also toggles the live panel. The mode is the storage that the block asked for"
                        + " (HostVisible, DeviceLocal or SystemMemory), or Buffers when there is no block and every mesh"
                        + " has an ordinary buffer. It is Unused, and takes no memory, until the program has vertices for it."
                        + " Fragmentation is the share of the free room that lies outside the"
                        + " largest free range. A stall is a wait for the GPU because the staging ring was full.")
                .runs(args -> {
                    panels.get().toggle("Arena", () -> text(arena.stats()).lines());
                    ArenaStats stats = arena.stats();
                    return Result.of(fields(stats), text(stats));
                });
    }

    public Command defragment() {
        return Command.named("DefragArena", "Closes the holes in the arena's block")
                .help("The GPU copies meshes down, at most MaxDefragPerFrame in each frame, and meshes in ordinary"
                        + " buffers come in if they then fit. Later commands wait until it is done.")
                .runs(args -> startDefragmenting());
    }

    private Pending startDefragmenting() throws CommandException {
        ArenaStats before = arena.stats();
        if (before.mode() == ArenaStats.Mode.BUFFERS) {
            throw new CommandException("There is no arena to defragment: every mesh has an ordinary buffer."
                    + " Set ArenaSize 64 makes one.");
        }
        long movesBefore = arena.moves();
        arena.defragment();
        return () -> arena.isCompacting()
                ? Optional.empty()
                : Optional.of(defragmented(before, arena.stats(), arena.moves() - movesBefore));
    }

    private static Result defragmented(ArenaStats before, ArenaStats after, long moves) {
        long movedBytes = after.movedBytes() - before.movedBytes();
        return Result.line(
                new JsonFields()
                        .put("movedAllocations", moves)
                        .put("movedBytes", movedBytes)
                        .put("largestFreeBytes", after.largestFreeBytes())
                        .put("fragmentationPercent", 100 * after.fragmentation()),
                "Moved " + meshes(moves) + " (" + megabytes(movedBytes) + "). The largest free range was "
                        + megabytes(before.largestFreeBytes()) + " and is " + megabytes(after.largestFreeBytes()) + ".",
                after.fragmentation() > 0
                        ? " Holes are left below meshes larger than MaxDefragPerFrame, or where meshes left meanwhile."
                        : "");
    }

    private static JsonFields fields(ArenaStats stats) {
        return new JsonFields()
                .put("mode", mode(stats))
                .put("capacityBytes", stats.capacityBytes())
                .put("usedBytes", stats.usedBytes())
                .put("largestFreeBytes", stats.largestFreeBytes())
                .put("allocations", stats.allocations())
                .put("fallbackBytes", stats.fallbackBytes())
                .put("fallbackBuffers", stats.fallbackBuffers())
                .put("requestedBytes", stats.requestedBytes())
                .put("waitingBytes", stats.waitingBytes())
                .put("fragmentationPercent", 100 * stats.fragmentation())
                .put("indexBytes", stats.indexBytes())
                .put("writtenBytes", stats.writtenBytes())
                .put("movedBytes", stats.movedBytes())
                .put("stalls", stats.stalls());
    }

    private Text text(ArenaStats stats) {
        Text text = new Text().heading("Arena").row("Mode", mode(stats));
        if (stats.capacityBytes() > 0) {
            text.row(
                            "Used",
                            amount(stats.usedBytes()),
                            remark("of " + megabytes(stats.capacityBytes()) + ", " + meshes(stats.allocations())))
                    .row("Waiting", amount(stats.waitingBytes()), remark("for a fence"))
                    .row(
                            "Largest free",
                            amount(stats.largestFreeBytes()),
                            remark(Formats.decimal(100 * stats.fragmentation(), 0) + "% fragmentation"));
        }
        text.row("Outside it", amount(stats.fallbackBytes()), remark(count(stats.fallbackBuffers(), "ordinary buffer")))
                .row("Indices", amount(stats.indexBytes()), remark("in system memory"))
                .row("Written", amount(stats.writtenBytes()), remark("by the CPU, since the start"))
                .row("Moved", amount(stats.movedBytes()), remark("by the GPU, to compact it"))
                .row("Stalls", padded(stats.stalls()));
        if (stats.capacityBytes() > 0) {
            BlockMap.lines(arena.ranges(), stats.capacityBytes()).forEach(text::line);
        }
        return text;
    }

    private static String mode(ArenaStats stats) {
        return switch (stats.mode()) {
            case HOST_VISIBLE -> "HostVisible";
            case DEVICE_LOCAL -> "DeviceLocal";
            case SYSTEM_MEMORY -> "SystemMemory";
            case BUFFERS -> "Buffers";
            case UNUSED -> "Unused";
        };
    }
}
