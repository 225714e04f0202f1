package dev.mipscope.streaming;

import dev.mipscope.streaming.plan.PlannerThread;
import dev.mipscope.streaming.transfer.TexturePool;
import dev.mipscope.streaming.transfer.TransferEvent;
import dev.mipscope.streaming.transfer.TransferScheduler;

/** The actions on the pool that bypass the planner: pausing, cancelling, streaming out by hand, and the panic. */
public final class PoolControls {
    private final TransferScheduler transfers;
    private final Evictor evictor;
    private final PlannerThread planner;
    private final StreamingLog log;
    private int panics;

    PoolControls(TextureInventory inventory, PlannerThread planner, StreamingLog log) {
        this.transfers = inventory.transfers;
        this.evictor = new Evictor(inventory.textures(), transfers, inventory.drawn);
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

    /** Frees at least the given bytes, or else as many as it can. The next plan asks again for what is still wanted. */
    public Evictor.Evicted streamOut(long bytes) {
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
            Evictor.Evicted evicted = evict(Math.max(shortfallBytes, minEvictBytes), TransferEvent.PANIC);
            if (evicted.textures() > 0) {
                panics++;
                log.panicked(neededBytes, shortfallBytes, evicted);
            }
        }
    }

    private Evictor.Evicted evict(long bytes, TransferEvent why) {
        Evictor.Evicted evicted = evictor.evict(bytes, why);
        if (evicted.textures() > 0) {
            // The plan in hand would put the same mips straight back, spare ones too.
            transfers.keepOnlyTailWork();
            planner.invalidate();
        }
        return evicted;
    }
}
