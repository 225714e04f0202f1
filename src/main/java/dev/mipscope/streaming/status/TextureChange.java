package dev.mipscope.streaming.status;

import dev.mipscope.streaming.plan.DecisionInputs;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.transfer.TransferEvent;

/** Why a texture's state changed. */
public sealed interface TextureChange {
    /** A plan changed its stream type, or what it wants or may hold. */
    record Planned(StreamType typeBefore, int wantedBefore, int targetBefore, DecisionInputs before, DecisionInputs now)
            implements TextureChange {}

    /** Something happened to its storage. {@code detail} is the reason for a failure. */
    record Moved(TransferEvent event, int mipsBefore, String detail) implements TextureChange {}

    /** Its group or its range changed. */
    record Reconfigured() implements TextureChange {}

    /** It is gone. */
    record Removed() implements TextureChange {}
}
