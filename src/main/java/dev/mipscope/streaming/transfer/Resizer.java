package dev.mipscope.streaming.transfer;

import dev.mipscope.gpu.command.Commands;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.texture.ReservedPoolSpace;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Resizes a texture's storage. A GPU cannot free a single level, so a resize allocates new storage, fills it, points
 * the descriptor at it and retires the old. {@link TransferScheduler} decides what to resize, and when.
 */
final class Resizer implements StagingBuffer.Receiver {
    private final TexturePool pool;
    private final StagingBuffer staging;
    private final Commands commands;
    private final TransferListener listener;
    private final Set<Transfer> active = new LinkedHashSet<>();
    private final Clock clock;
    private final TransferMeter meter;

    Resizer(
            TexturePool pool,
            StagingBuffer staging,
            Commands commands,
            Clock clock,
            TransferMeter meter,
            TransferListener listener) {
        this.clock = clock;
        this.meter = meter;
        this.pool = pool;
        this.staging = staging;
        this.commands = commands;
        this.listener = listener;
    }

    /**
     * Allocates the new storage, for which the pool must have room. Returns the transfer, or null if there is nothing
     * to read or the allocation failed.
     */
    @Nullable
    Transfer start(Residency texture, int mips, boolean replacesTail) {
        TextureStorage storage;
        try {
            if (texture.source instanceof ReservedPoolSpace) {
                storage = pool.reserve(texture.label, texture.chain.sizeBytes());
            } else {
                if (!texture.source.isSimulated()) {
                    staging.open();
                }
                storage = pool.allocate(texture.label, texture.chain.smallest(mips), texture.source.isSrgb());
            }
        } catch (OutOfDeviceMemoryException e) {
            texture.refused = true;
            report(texture, TransferEvent.ALLOCATION_FAILED, texture.residentMips(), String.valueOf(e.getMessage()));
            return null;
        }
        Transfer transfer = new Transfer(texture, storage, replacesTail, clock.seconds());
        texture.transfer = transfer;
        active.add(transfer);
        commands.transition(storage.handle(), ResourceState.COPY_DEST);
        if (!transfer.hasUnreadBytes()) {
            filled(transfer);
            return null;
        }
        report(texture, TransferEvent.LOAD_STARTED, texture.residentMips(), "");
        return transfer;
    }

    @Override
    public void filled(Transfer transfer) {
        Residency texture = transfer.texture;
        TextureStorage storage = transfer.storage;
        end(transfer);
        if (transfer.partlyUploaded) {
            meter.loaded(clock.seconds() - transfer.startSeconds);
        }
        TextureStorage shown = texture.shown();
        if (shown != null) {
            commands.transition(shown.handle(), ResourceState.COPY_SOURCE);
            commands.copySmallestLevels(shown.handle(), storage.handle(), transfer.sharedMips);
            commands.transition(shown.handle(), ResourceState.SHADER_READ);
        }
        commands.transition(storage.handle(), ResourceState.SHADER_READ);
        if (!transfer.replacesTail) {
            replace(texture, texture.tail, storage, TransferEvent.STREAMED_OUT);
        } else {
            // The storage that is being sampled becomes the body if it has more mips than the new tail.
            boolean keepShown = shown != null && shown.mips() > storage.mips();
            replace(texture, storage, keepShown ? shown : null, TransferEvent.TAIL_REMADE);
        }
    }

    @Override
    public void failed(Transfer transfer, String message) {
        abandon(transfer, TransferEvent.READ_FAILED, message);
    }

    void cancel(Transfer transfer) {
        abandon(transfer, TransferEvent.CANCELLED, "");
    }

    /**
     * Makes the body, which is the texture's longer mip chain, its tail, when the planned tail has grown to that size.
     */
    void promoteBody(Residency texture) {
        replace(texture, texture.body, null, TransferEvent.TAIL_REMADE);
    }

    void dropBody(Residency texture, TransferEvent why) {
        replace(texture, texture.tail, null, why);
    }

    void dropAll(Residency texture, TransferEvent why) {
        if (texture.transfer != null) {
            cancel(texture.transfer);
        }
        if (texture.tail != null) {
            replace(texture, null, null, why);
        }
    }

    /** Drops storage that could not be refilled after a device loss. Losing the tail drops the body too. */
    void lose(Residency texture, TextureStorage storage, String message) {
        replace(texture, storage.equals(texture.tail) ? null : texture.tail, null, TransferEvent.STREAMED_OUT);
        report(texture, TransferEvent.READ_FAILED, texture.residentMips(), message);
    }

    int activeCount() {
        return active.size();
    }

    List<Transfer> active() {
        return List.copyOf(active);
    }

    private void abandon(Transfer transfer, TransferEvent why, String detail) {
        end(transfer);
        pool.retire(transfer.storage);
        report(transfer.texture, why, transfer.texture.residentMips(), detail);
    }

    private void end(Transfer transfer) {
        transfer.texture.transfer = null;
        active.remove(transfer);
    }

    /** Shows new storage. The event is {@code STREAMED_IN} if the texture grew, and otherwise {@code unlessGrown}. */
    private void replace(
            Residency texture,
            @Nullable TextureStorage tail,
            @Nullable TextureStorage body,
            TransferEvent unlessGrown) {
        int before = texture.residentMips();
        retireUnlessKept(texture.tail, tail, body);
        retireUnlessKept(texture.body, tail, body);
        texture.tail = tail;
        texture.body = body;
        texture.pointView();
        TransferEvent event = texture.residentMips() > before ? TransferEvent.STREAMED_IN : unlessGrown;
        meter.resized(texture, event, before, clock.seconds());
        report(texture, event, before, "");
    }

    private void retireUnlessKept(
            @Nullable TextureStorage old, @Nullable TextureStorage tail, @Nullable TextureStorage body) {
        if (old != null && !old.equals(tail) && !old.equals(body)) {
            pool.retire(old);
        }
    }

    private void report(Residency texture, TransferEvent event, int mipsBefore, String detail) {
        meter.count(event);
        listener.happened(texture.id, event, mipsBefore, detail);
    }
}
