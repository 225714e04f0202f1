package dev.mipscope.streaming;

/** Where the streamer's one-line messages go. */
public interface StreamingLog {
    StreamingLog SILENT = new StreamingLog() {
        @Override
        public void warning(String message) {}

        @Override
        public void panicked(long neededBytes, long shortfallBytes, PoolControls.Evicted evicted) {}

        @Override
        public void defragmented(int movedTextures, long movedBytes) {}
    };

    /** Reports a fault that the user should mend. */
    void warning(String message);

    /**
     * Reports a panic: textures were evicted at once to make room for {@code neededBytes} of mips that must be
     * resident, for which the pool was {@code shortfallBytes} short.
     */
    void panicked(long neededBytes, long shortfallBytes, PoolControls.Evicted evicted);

    /** Reports that a contiguous pool was compacted, because it had the bytes for an allocation but no hole for it. */
    void defragmented(int movedTextures, long movedBytes);
}
