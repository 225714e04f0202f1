package dev.mipscope.streaming;

import dev.mipscope.api.StreamResult;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.streaming.status.SettleResult;
import dev.mipscope.streaming.status.TextureChange;
import dev.mipscope.streaming.transfer.TransferScheduler;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Blocks while a {@link Streamer} plans and transfers until nothing is left to load, as {@code StreamAllResources}
 * does. No frame is drawn meanwhile, and the cap on uploads does not apply.
 */
final class BlockingStreamIn {
    private static final double CANCEL_CHECK_SECONDS = 0.05;
    private static final int MOST_MEASURING_ROUNDS = 3;

    private final Streamer streamer;
    private final Clock clock;
    private final PlanCycle plans;
    private final TextureInventory inventory;
    private final TransferScheduler transfers;
    private final Supplier<Optional<Recording>> recording;

    /** The textures that have gained mips during the present call of {@link #settle}; null between calls. */
    private @Nullable Set<ManagedTexture> grownTextures;

    BlockingStreamIn(Streamer streamer, Clock clock, PlanCycle plans, Supplier<Optional<Recording>> recording) {
        this.streamer = streamer;
        this.clock = clock;
        this.plans = plans;
        this.recording = recording;
        inventory = streamer.inventory();
        transfers = inventory.transfers;
        inventory.observe(this::noteGain);
    }

    void loadTails() {
        plans.replan();
        transfers.keepOnlyTailWork();
        while (!transfers.isIdle()) {
            pump(Double.POSITIVE_INFINITY);
        }
    }

    /** See {@link Streamer#settle(double, boolean, BooleanSupplier)}. */
    SettleResult settle(double limitSeconds, boolean afresh, BooleanSupplier cancelled) {
        double start = clock.seconds();
        long bytesBefore = transfers.meter().streamedInBytes();
        Set<ManagedTexture> grown = new HashSet<>();
        grownTextures = grown;
        inventory.drawn.commitIfMarked(start);
        streamer.sharpness().endShownSample(start);
        // New mips of an alpha mask change which pixels show through it, so pixels are counted again while textures
        // grow.
        for (int round = 0; round < MOST_MEASURING_ROUNDS; round++) {
            int grownBefore = grown.size();
            if (!streamer.countEveryPixel() && round > 0) {
                break;
            }
            if (!streamUntilIdle(start + limitSeconds, afresh, cancelled) || grown.size() == grownBefore) {
                break;
            }
            inventory.fades.finishAll();
        }
        grownTextures = null;
        inventory.fades.finishAll();
        streamer.streamIns().endFadedIn();
        double sharpPercent = streamer.sharpness().settled(streamer.views().all());
        recording.get().ifPresent(trace -> trace.figures(plans.latest(), sharpPercent));
        StreamResult outcome = outcome();
        long gainedBytes = transfers.meter().streamedInBytes() - bytesBefore;
        return new SettleResult(outcome, clock.seconds() - start, grown.size(), gainedBytes);
    }

    /** Plans and transfers until nothing is left to do. Returns false if the deadline or a cancellation came first. */
    private boolean streamUntilIdle(double deadlineSeconds, boolean afresh, BooleanSupplier cancelled) {
        recording.get().ifPresent(trace -> trace.settling(streamer.views().all(), deadlineSeconds - clock.seconds()));
        // A blocking stream-in counts as a camera cut.
        transfers.meter().cameraCut();
        streamer.measuring().cameraCut();
        streamer.journal(new JournalEntry.PastForgotten());
        if (afresh) {
            streamer.journal(new JournalEntry.IncumbentsForgotten());
        }
        replanCharactersFirst();
        while (!transfers.isIdle() && clock.seconds() < deadlineSeconds && !cancelled.getAsBoolean()) {
            pump(deadlineSeconds);
            if (transfers.isIdle()) {
                replanCharactersFirst();
            }
        }
        return transfers.isIdle();
    }

    private StreamResult outcome() {
        boolean heldUpByPause = streamer.controls().isPaused()
                && streamer.status().statuses().stream().anyMatch(status -> status.limit() == Limit.PAUSED);
        if (heldUpByPause || !transfers.isIdle()) {
            return StreamResult.TIMED_OUT;
        }
        boolean anyShort = inventory.textures().all().stream().anyMatch(ManagedTexture::lacksWantedMips);
        return anyShort ? StreamResult.ALL_THAT_FITS : StreamResult.ALL_LOADED;
    }

    private void replanCharactersFirst() {
        plans.replan();
        transfers.loadFirst(id -> {
            ManagedTexture texture = inventory.textures().get(id);
            return texture != null && texture.policy.isCharacter();
        });
    }

    private void pump(double deadlineSeconds) {
        transfers.pump(Math.min(deadlineSeconds, clock.seconds() + CANCEL_CHECK_SECONDS));
    }

    private void noteGain(ManagedTexture texture, TextureChange change) {
        if (grownTextures != null
                && change instanceof TextureChange.Moved moved
                && texture.residentMips() > moved.mipsBefore()) {
            grownTextures.add(texture);
        }
    }
}
