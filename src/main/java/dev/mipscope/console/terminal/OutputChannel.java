package dev.mipscope.console.terminal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.IntSupplier;

/**
 * An output stream and what it can display.
 *
 * @param redraws whether a line can be rewritten in place
 * @param columns gives the current width
 */
record OutputChannel(Target target, boolean color, boolean redraws, IntSupplier columns) {
    @FunctionalInterface
    interface Target {
        void write(String text) throws IOException;
    }

    static OutputChannel of(OutputStream stream, boolean color, boolean redraws) {
        return new OutputChannel(
                text -> stream.write(text.getBytes(StandardCharsets.UTF_8)), color, redraws, () -> Integer.MAX_VALUE);
    }
}
