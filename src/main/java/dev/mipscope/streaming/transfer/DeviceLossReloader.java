package dev.mipscope.streaming.transfer;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.resource.ResourceState;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads every resident mip again after a device loss, into the same storage. It blocks and does not tell the planner,
 * so the picture and the plan stay as they were.
 */
final class DeviceLossReloader implements StagingBuffer.Receiver {
    private final Gpu gpu;
    private final StagingBuffer staging;
    private final Resizer resizer;
    private final CommandList commands;

    DeviceLossReloader(Gpu gpu, StagingBuffer staging, Resizer resizer, CommandList commands) {
        this.gpu = gpu;
        this.staging = staging;
        this.resizer = resizer;
        this.commands = commands;
    }

    /** Refills the storage of the given textures. None of them may have a transfer under way. */
    void run(List<Residency> textures) {
        double speed = staging.bytesPerSecond();
        // A speed of 0 lifts the simulated disk's throttle.
        staging.throttle(0);
        try {
            fill(textures, texture -> texture.tail);
            fill(textures, texture -> texture.body);
        } finally {
            staging.throttle(speed);
        }
    }

    @Override
    public void filled(Transfer transfer) {
        transfer.texture.transfer = null;
        commands.transition(transfer.storage.handle(), ResourceState.SHADER_READ);
    }

    @Override
    public void failed(Transfer transfer, String message) {
        transfer.texture.transfer = null;
        resizer.lose(transfer.texture, transfer.storage, message);
    }

    private void fill(List<Residency> textures, Function<Residency, @Nullable TextureStorage> part) {
        for (Residency texture : textures) {
            TextureStorage storage = part.apply(texture);
            if (storage != null) {
                Transfer transfer = Transfer.refilling(texture, storage);
                texture.transfer = transfer;
                commands.transition(storage.handle(), ResourceState.COPY_DEST);
                if (!transfer.hasUnreadBytes()) {
                    filled(transfer);
                }
                staging.read(transfer);
                while (staging.hasBacklog()) {
                    pump();
                }
            }
        }
        while (!staging.isEmpty()) {
            pump();
        }
    }

    private void pump() {
        staging.awaitSlice(Double.POSITIVE_INFINITY);
        staging.upload(commands, Long.MAX_VALUE, this);
        gpu.submit(commands);
        gpu.timeline().flush();
        staging.continueReading();
    }
}
