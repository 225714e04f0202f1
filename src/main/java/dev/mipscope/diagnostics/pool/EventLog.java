package dev.mipscope.diagnostics.pool;

import dev.mipscope.console.output.Output;
import dev.mipscope.console.text.Formats;
import dev.mipscope.streaming.PoolControls;
import dev.mipscope.streaming.StreamingLog;

/** Puts the streamer's messages into words, one line each. */
public record EventLog(Output output) implements StreamingLog {
    @Override
    public void warning(String message) {
        output.warning(message);
    }

    @Override
    public void panicked(long neededBytes, long shortfallBytes, PoolControls.Evicted evicted) {
        output.info("Panic stream-out: " + Formats.megabytes(neededBytes) + " had to become resident and the pool was "
                + Formats.megabytes(shortfallBytes) + " short; freed " + Formats.megabytes(evicted.bytes()) + " from "
                + Formats.count(evicted.textures(), "texture") + ".");
    }

    @Override
    public void defragmented(int movedTextures, long movedBytes) {
        output.info(defragmentation(movedTextures, movedBytes));
    }

    static String defragmentation(int movedTextures, long movedBytes) {
        return "Defragmented the texture pool: moved " + Formats.count(movedTextures, "allocation") + " ("
                + Formats.megabytes(movedBytes) + ").";
    }
}
