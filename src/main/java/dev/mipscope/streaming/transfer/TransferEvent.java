package dev.mipscope.streaming.transfer;

/** Something that happened to a texture's storage. */
public enum TransferEvent {
    LOAD_STARTED,
    STREAMED_IN,
    STREAMED_OUT,
    /** The pool had no room for old and new storage at once, so the old was freed first. */
    DROPPED_FOR_ROOM,
    /** The size of the texture's tail changed, and the tail was rebuilt without the texture gaining mips. */
    TAIL_REMADE,
    /** The texture was evicted to its tail to make room for another's tail or a non-streaming texture. */
    PANIC,
    /** The texture was evicted to its tail on request. */
    EVICTED,
    CANCELLED,
    READ_FAILED,
    ALLOCATION_FAILED
}
