package dev.mipscope.scene.model;

import dev.mipscope.base.Units;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.file.Path;

/**
 * Runs native code in a child process, because a damaged file may crash or stall it, and this process must survive
 * that.
 */
public final class ChildJvm {
    private ChildJvm() {}

    /** Starts a main class. The caller talks to the process over standard input and output, and must destroy it. */
    public static Process start(Class<?> main) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + (Runtime.getRuntime().maxMemory() / Units.MB) + "m",
                        "-XX:TieredStopAtLevel=1",
                        // Standard output is for the answer alone, and a crash must leave no files behind.
                        "-Xlog:disable",
                        "-XX:+DisplayVMOutputToStderr",
                        "-XX:+SuppressFatalErrorMessage",
                        "-XX:-CreateCoredumpOnCrash",
                        "-XX:-UsePerfData",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** Opens the standard output of this process, which is a child, for its answers. */
    public static DataOutputStream openAnswerStream() {
        return new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
    }

    /** Sends a size, and then a buffer's bytes from its start to its limit. */
    public static void writeBytes(DataOutputStream out, ByteBuffer bytes) throws IOException {
        out.writeInt(bytes.limit());
        Channels.newChannel(out).write(bytes.duplicate().rewind());
    }

    /** Receives the bytes that follow a size, which the caller has read, into a little-endian buffer. */
    public static ByteBuffer readBytes(DataInputStream in, int sizeBytes) throws IOException {
        byte[] bytes = new byte[sizeBytes];
        in.readFully(bytes);
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
