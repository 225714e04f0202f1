package dev.mipscope.streaming.status;

import dev.mipscope.streaming.plan.DecisionInputs;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.transfer.TransferEvent;

/** Why a texture's state changed. */
public sealed interface TextureChange {
    /** A plan changed the texture's stream type, or the mips that it wants or may hold. */
    record Planned(StreamType typeBefore, int wantedBefore, int targetBefore, DecisionInputs before, DecisionInputs now)
            implements TextureChange {}

    /** The texture's storage changed, or a transfer began or ended. {@code detail} is the reason for a failure. */
    record Moved(TransferEvent event, int mipsBefore, String detail) implements TextureChange {}

    /** The texture's group or its allowed range of mips changed. */
    record Reconfigured() implements TextureChange {}

    /** The texture was removed. */
    record Removed() implements TextureChange {}
}
