package dev.mipscope.console.terminal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jline.nativ.Kernel32;

/**
 * Shows UTF-8 in a Windows console, which would read plain bytes in its own code page. It uses JLine's bindings, because
 * JLine opens no terminal while standard input is a pipe.
 */
final class WindowsConsole extends OutputStream {
    private static final int ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4;

    /** Writes a text, or only its start, and returns how many characters it wrote. */
    @FunctionalInterface
    interface Writer {
        int write(char[] text) throws IOException;
    }

    private final Writer writer;
    private final CharsetDecoder decoder =
            StandardCharsets.UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);

    /** The first bytes of a character that the latest write cut in two. */
    private ByteBuffer unfinished = ByteBuffer.allocate(0);

    WindowsConsole(Writer writer) {
        this.writer = writer;
    }

    /** Opens {@code STD_OUTPUT_HANDLE} or {@code STD_ERROR_HANDLE}, which must be a console. */
    static WindowsConsole open(int standardHandle) {
        long handle = Kernel32.GetStdHandle(standardHandle);
        return new WindowsConsole(text -> {
            int[] written = new int[1];
            if (Kernel32.WriteConsoleW(handle, text, text.length, written, 0) == 0) {
                throw new IOException(Kernel32.getLastErrorMessage());
            }
            return written[0];
        });
    }

    /** Asks a console to act on ANSI codes, and returns whether it will. */
    static boolean enableAnsi(int standardHandle) {
        long handle = Kernel32.GetStdHandle(standardHandle);
        int[] mode = new int[1];
        return Kernel32.GetConsoleMode(handle, mode) != 0
                && Kernel32.SetConsoleMode(handle, mode[0] | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        unfinished = ByteBuffer.allocate(unfinished.remaining() + length)
                .put(unfinished)
                .put(bytes, offset, length)
                .flip();
        CharBuffer text = CharBuffer.allocate(unfinished.remaining());
        decoder.decode(unfinished, text, false);
        for (int done = 0; done < text.position(); ) {
            done += writer.write(Arrays.copyOfRange(text.array(), done, text.position()));
        }
    }
}
