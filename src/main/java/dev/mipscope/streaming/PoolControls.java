package dev.mipscope.streaming;

import dev.mipscope.streaming.plan.PlannerThread;
import dev.mipscope.streaming.transfer.TexturePool;
import dev.mipscope.streaming.transfer.TransferEvent;
import dev.mipscope.streaming.transfer.TransferScheduler;
import java.util.Comparator;
import java.util.List;

/**
 * The actions on the pool that bypass the planner: pausing, cancelling, streaming out by hand, and the panic, which
 * evicts textures at once when mips that must be resident have no room.
 */
public final class PoolControls {
    /** What one eviction freed. */
    public record Evicted(long bytes, int textures) {}

    private final TextureInventory inventory;
    private final TransferScheduler transfers;
    private final PlannerThread planner;
    private final StreamingLog log;

    /** How often, since the last reset, textures were evicted at once to make room for mips that must be resident. */
    private int panics;

    PoolControls(TextureInventory inventory, PlannerThread planner, StreamingLog log) {
        this.inventory = inventory;
        this.transfers = inventory.transfers;
        this.planner = planner;
        this.log = log;
    }

    public boolean isPaused() {
        return transfers.isPaused();
    }

    /** Pauses or resumes streaming. While paused, only tails load, and textures shrink only to obey a smaller pool. */
    public void setPaused(boolean paused) {
        transfers.setPaused(paused);
        planner.invalidate();
    }

    /** Cancels every request and returns how many there were. The next plan asks again for what is still wanted. */
    public int cancelAll() {
        planner.invalidate();
        return transfers.cancelAll();
    }

    /**
     * Evicts textures to their tails until at least the given bytes are free, or nothing is left to evict. The next
     * plan asks again for what is still wanted.
     */
    public Evicted streamOut(long bytes) {
        return evict(bytes, TransferEvent.EVICTED);
    }

    public TexturePool pool() {
        return transfers.pool();
    }

    void resetStats() {
        panics = 0;
    }

    int panics() {
        return panics;
    }

    /** Makes room at once when the plan's new tails and non-streaming textures do not fit beside what is there. */
    void panicIfNeeded(long minEvictBytes) {
        long neededBytes = transfers.waitingTailBytes();
        long shortfallBytes = transfers.shortfallBytes(neededBytes);
        if (neededBytes > 0 && shortfallBytes > 0) {
            Evicted evicted = evict(Math.max(shortfallBytes, minEvictBytes), TransferEvent.PANIC);
            if (evicted.textures() > 0) {
                panics++;
                log.panicked(neededBytes, shortfallBytes, evicted);
            }
        }
    }

    /** Takes textures down to their tails at once, until at least the given bytes are free or none is left. */
    private Evicted evict(long bytes, TransferEvent why) {
        List<ManagedTexture> victims = inventory.textures().all().stream()
                .filter(texture -> texture.residency.evictableBytes() > 0)
                .sorted(evictionOrder())
                .toList();
        long freedBytes = 0;
        int count = 0;
        for (; count < victims.size() && freedBytes < bytes; count++) {
            freedBytes += victims.get(count).residency.evictableBytes();
            transfers.evict(victims.get(count).residency, why);
        }
        if (count > 0) {
            // The current plan would load the same mips again at once, even those that are no longer wanted.
            transfers.keepOnlyTailWork();
            planner.invalidate();
        }
        return new Evicted(freedBytes, count);
    }

    /**
     * Orders textures for eviction. The Character groups go last; before them go forced textures, and before those the
     * textures in sight. Among equals, textures with spare mips go first, and then larger ones.
     */
    private Comparator<ManagedTexture> evictionOrder() {
        return Comparator.comparing((ManagedTexture texture) -> texture.policy.isCharacter())
                .thenComparing(texture -> texture.policy.rules().force())
                .thenComparing(texture -> inventory.drawn.isDrawn(texture.id))
                .thenComparing(texture -> texture.wantedMips >= texture.residentMips())
                .thenComparingLong(texture -> -texture.residency.evictableBytes());
    }
}
