package dev.mipscope.streaming.transfer;

import dev.mipscope.base.Units;
import dev.mipscope.gpu.DeviceResetListener;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.memory.ModelledHeap;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.plan.Plan;
import dev.mipscope.texture.MipChain;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Brings textures to their planned targets without ever exceeding the pool.
 *
 * <p>Work is taken strictly in the plan's order, shrinks first. When the head of the queue has no room for its new
 * storage, everything behind it waits, so small requests cannot starve a large one. When nothing is under way that
 * could free room, the last resort is to drop the texture's body (its longer mip chain), show its tail, and load it
 * afresh; the plan fits the pool, so that always finishes, even with no margin.
 */
public final class TransferScheduler implements DeviceResetListener, AutoCloseable {
    /**
     * The most textures whose resizing may start in a frame. With the upload cap and {@link #MOST_ACTIVE}, it bounds a
     * frame's work.
     */
    private static final int MOST_MOVES_PER_FRAME = 128;

    /** The most loads that may be under way at once. */
    private static final int MOST_ACTIVE = 256;

    /**
     * How many bytes may be read ahead of the uploads while a caller blocks. It is enough to keep the I/O threads busy,
     * but so little that new storage is still in the CPU's cache when it is filled.
     */
    private static final long BLOCKING_READ_AHEAD_BYTES = 4 * Units.MB;

    private final Gpu gpu;
    private final TexturePool pool;
    private final StagingBuffer staging;
    private final Resizer resizer;
    private final Clock clock;
    private final TransferMeter meter = new TransferMeter();
    private final CommandList commands = new CommandList("texture transfers");
    private final List<@Nullable Residency> textures = new ArrayList<>();
    private final WorkQueue queue = new WorkQueue();
    private final UploadPacer pacer = new UploadPacer();

    private boolean paused;

    /** What {@link #pump} has uploaded since it last waited for the GPU. */
    private long unfencedBytes;

    public TransferScheduler(
            Gpu gpu, Clock clock, TransferListener listener, Consumer<ModelledHeap.Moves> defragmented) {
        this.clock = clock;
        this.gpu = gpu;
        this.pool = new TexturePool(gpu, defragmented);
        this.staging = new StagingBuffer(gpu, clock);
        this.resizer = new Resizer(pool, staging, commands, clock, meter, (id, event, mipsBefore, detail) -> {
            Residency texture = textures.get(id);
            if (texture != null) {
                queue.storageChanged(texture);
                listener.happened(id, event, mipsBefore, detail);
            }
        });
        gpu.addResetListener(this);
    }

    /** Sets the pool's limit, and whether it is modelled as a contiguous heap. */
    public void configure(long limitBytes, boolean contiguous) {
        pool.configure(limitBytes, contiguous);
    }

    /** Sets the simulated disk's speed; 0 is no throttle. */
    public void throttle(double diskBytesPerSecond) {
        staging.throttle(diskBytesPerSecond);
    }

    public boolean isPaused() {
        return paused;
    }

    public void setPaused(boolean pause) {
        paused = pause;
        dropWorkIfPaused();
    }

    /** Cancels every pending request, and returns how many there were. */
    public int cancelAll() {
        int pending = counts().pending();
        resizer.active().forEach(resizer::cancel);
        queue.clear();
        return pending;
    }

    /** Evicts a texture to its tail now. */
    public void evict(Residency texture, TransferEvent why) {
        if (texture.transfer != null) {
            resizer.cancel(texture.transfer);
        }
        if (texture.body != null) {
            resizer.dropBody(texture, why);
        }
    }

    /** Returns the storage that the queued loads of tails and non-streaming textures will need. */
    public long waitingTailBytes() {
        return queue.waitingTailBytes();
    }

    /** Returns by how much {@code moreBytes} would exceed the pool once the fences have passed; negative if it fits. */
    public long shortfallBytes(long moreBytes) {
        return pool.usedBytes() - pool.retiringBytes() + moreBytes - pool.limitBytes();
    }

    /** Moves the queued loads of the matching texture ids ahead of all other loads except tails. */
    public void loadFirst(IntPredicate first) {
        queue.loadFirst(first);
    }

    public void add(Residency texture) {
        while (textures.size() <= texture.id) {
            textures.add(null);
        }
        textures.set(texture.id, texture);
    }

    public void remove(Residency texture) {
        textures.set(texture.id, null);
        texture.closed = true;
        resizer.dropAll(texture, TransferEvent.STREAMED_OUT);
        texture.freeView();
    }

    /** Drops a texture's storage and gives it another chain of its source's levels, from the given plan on. */
    public void reshape(Residency texture, MipChain chain, long firstPlan) {
        texture.firstPlan = firstPlan;
        resizer.dropAll(texture, TransferEvent.STREAMED_OUT);
        texture.chain = chain;
        // The next load is of new data, so it must not count as a reload.
        texture.reloads = new ReloadWatch();
    }

    public void planRequested() {
        queue.planRequested();
    }

    /** Replaces the queued work with a new plan's, and cancels the loads that the plan no longer wants. */
    public void follow(Plan newPlan) {
        for (Transfer transfer : resizer.active()) {
            int id = transfer.texture.id;
            int mips = transfer.storage.mips();
            if (transfer.replacesTail ? mips != newPlan.tailMips(id) : mips > newPlan.targetMips(id)) {
                resizer.cancel(transfer);
            }
        }
        queue.follow(newPlan, textures);
        dropWorkIfPaused();
    }

    /**
     * Uploads what has been read, up to {@code uploadCapBytes}, and starts the transfers that there is room for.
     * Real-time frames are also limited by {@link UploadPacer}. A cap of {@code Long.MAX_VALUE} means that the caller
     * is blocking, and lifts both limits. Returns the bytes uploaded.
     */
    public long step(long uploadCapBytes) {
        boolean blocking = uploadCapBytes == Long.MAX_VALUE;
        boolean paced = !blocking && !clock.isFixedStep();
        double startSeconds = clock.seconds();
        long allowanceBytes = paced ? pacer.beginFrame(startSeconds) : Long.MAX_VALUE;
        long uploadedBytes = staging.upload(commands, Math.min(uploadCapBytes, allowanceBytes), resizer);
        meter.uploaded(uploadedBytes, clock.seconds());
        boolean uploadsWait = allowanceBytes < uploadCapBytes && staging.hasArrivedSlice();
        staging.continueReading();
        long spentBytes = uploadedBytes
                + startWork(allowanceBytes - uploadedBytes, blocking ? BLOCKING_READ_AHEAD_BYTES : Long.MAX_VALUE);
        gpu.submit(commands);
        if (paced) {
            boolean heldBack = uploadsWait || (spentBytes >= allowanceBytes && !queue.isEmpty());
            pacer.endFrame(spentBytes, clock.seconds() - startSeconds, heldBack);
        }
        return uploadedBytes;
    }

    /** Drops all queued loads except those of tails. */
    public void keepOnlyTailWork() {
        queue.dropGrows();
    }

    /** While paused, keeps only the loads of tails and any shrinks needed to fit them or to respect the limit. */
    private void dropWorkIfPaused() {
        if (paused) {
            queue.dropGrows();
            if (shortfallBytes(waitingTailBytes()) <= 0) {
                queue.dropShrinks();
            }
        }
    }

    /**
     * Starts queued work and returns the bytes allocated. The last allocation may exceed the allowance, or a large
     * texture could never start.
     */
    private long startWork(long allowanceBytes, long readAheadBytes) {
        Plan plan = queue.plan();
        // A plan made for a larger pool would make every texture drop to its tail for lack of room, so wait for the
        // next plan.
        if (plan == null || plan.budget().limitBytes() > pool.limitBytes()) {
            return 0;
        }
        long usedBefore = pool.usedBytes();
        int moves = 0;
        while (moves < MOST_MOVES_PER_FRAME
                && !queue.isEmpty()
                && pool.usedBytes() - usedBefore < allowanceBytes
                && staging.waitingBytes() < readAheadBytes) {
            Residency texture = queue.take();
            if (queue.needsWork(texture)) {
                if (!move(texture, plan.tailMips(texture.id), plan.targetMips(texture.id))) {
                    queue.putBack(texture);
                    break;
                }
                moves++;
            }
        }
        return pool.usedBytes() - usedBefore;
    }

    /**
     * Takes one step for a caller that blocks without showing frames: waits for a read or the deadline, uploads what
     * has arrived, and starts more. Waiting for the GPU frees storage and staging memory but stops the uploads, so it
     * is done only when the reads run low, and after each read-ahead's worth of bytes. On a fixed-step clock it is
     * always done, so that a run repeats.
     */
    public void pump(double deadlineSeconds) {
        staging.awaitSlice(deadlineSeconds);
        unfencedBytes += step(Long.MAX_VALUE);
        boolean workWaits = !queue.isEmpty() || staging.hasBacklog();
        boolean readsRunLow = staging.isEmpty() || (workWaits && staging.waitingBytes() < BLOCKING_READ_AHEAD_BYTES);
        if (readsRunLow || unfencedBytes >= BLOCKING_READ_AHEAD_BYTES || clock.isFixedStep()) {
            gpu.timeline().flush();
            unfencedBytes = 0;
        }
    }

    /** Returns whether the plan's work is done and all retired storage has been destroyed. */
    public boolean isIdle() {
        return queue.isEmpty() && resizer.activeCount() == 0 && staging.isEmpty() && !pool.isRetiring();
    }

    /** Returns how many requests are in each phase. */
    public TransferCounts counts() {
        List<Transfer> active = resizer.active();
        int uploading = (int)
                active.stream().filter(transfer -> transfer.partlyUploaded).count();
        return new TransferCounts(
                queue.waitingCount(),
                active.size() - uploading,
                uploading,
                active.stream()
                        .mapToLong(transfer -> transfer.storage.sizeBytes())
                        .sum());
    }

    /** Restarts the peaks and totals. */
    public void resetStats() {
        meter.reset();
        pool.resetStats();
    }

    public TexturePool pool() {
        return pool;
    }

    public List<PoolBlock> blocks() {
        return PoolBlock.listOf(pool, textures);
    }

    public TransferMeter meter() {
        return meter;
    }

    /** Takes one step towards a texture's target. Returns false if the texture must wait. */
    private boolean move(Residency texture, int tailMips, int targetMips) {
        TextureStorage body = texture.body;
        if (tailMips == 0) {
            resizer.dropAll(texture, TransferEvent.STREAMED_OUT);
        } else if (body != null && body.mips() == tailMips) {
            resizer.promoteBody(texture);
        } else if (tailMips != texture.tailMips()) {
            return resize(texture, tailMips, /* replacesTail= */ true);
        } else if (targetMips == tailMips) {
            resizer.dropBody(texture, TransferEvent.STREAMED_OUT);
        } else {
            return resize(texture, targetMips, /* replacesTail= */ false);
        }
        return true;
    }

    /** Starts filling new storage of some mips, or makes room for it. Returns false if the texture must wait. */
    private boolean resize(Residency texture, int mips, boolean replacesTail) {
        boolean reads = mips > texture.residentMips();
        if (reads && (staging.hasBacklog() || resizer.activeCount() == MOST_ACTIVE)) {
            return false;
        }
        if (pool.fits(texture.chain.bytesOfSmallest(mips)) && !texture.refused) {
            Transfer transfer = resizer.start(texture, mips, replacesTail);
            if (transfer != null) {
                staging.read(transfer);
            }
            return true;
        }
        boolean roomIsComing = pool.isRetiring() || resizer.activeCount() > 0;
        boolean mustFreeAtOnce = texture.refused || (pool.staysOverLimit() && queue.mustShrink(texture));
        if (roomIsComing && !mustFreeAtOnce) {
            return false;
        }
        // As a last resort, drop storage. The next plan asks again for what is still wanted.
        if (texture.body != null) {
            resizer.dropBody(texture, TransferEvent.DROPPED_FOR_ROOM);
        } else if (replacesTail) {
            resizer.dropAll(texture, TransferEvent.DROPPED_FOR_ROOM);
        }
        return true;
    }

    /** Cancels the loads under way and puts them back at the head of the queue. */
    @Override
    public void beforeReset() {
        List<Transfer> interrupted = resizer.active();
        for (int i = interrupted.size() - 1; i >= 0; i--) {
            resizer.cancel(interrupted.get(i));
            queue.putBack(interrupted.get(i).texture);
        }
        staging.releaseBuffer();
    }

    @Override
    public void afterReset() throws OutOfDeviceMemoryException {
        staging.reopen();
        new DeviceLossReloader(gpu, staging, resizer, commands)
                .run(textures.stream().filter(Objects::nonNull).toList());
    }

    /** Stops the I/O threads and frees the staging buffer. The caller must have removed every texture first. */
    @Override
    public void close() {
        gpu.removeResetListener(this);
        staging.close();
    }
}
