package dev.mipscope.streaming.transfer;

/**
 * The number of pending requests in each phase.
 *
 * @param queued requests that wait for their turn or for room in the pool
 * @param reading requests with storage reserved and nothing uploaded yet
 * @param uploading requests that are partly uploaded
 * @param fillingBytes the storage reserved by the reading and uploading requests
 */
public record TransferCounts(int queued, int reading, int uploading, long fillingBytes) {
    public int pending() {
        return queued + reading + uploading;
    }
}
