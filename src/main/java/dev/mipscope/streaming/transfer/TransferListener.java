package dev.mipscope.streaming.transfer;

/** A listener that is told on the frame thread after each change to a texture's storage. */
public interface TransferListener {
    /**
     * Reports one event.
     *
     * @param mipsBefore the resident mip count before the event
     * @param detail the reason for a failure, otherwise empty
     */
    void happened(int texture, TransferEvent event, int mipsBefore, String detail);
}
