package dev.mipscope.testing;

import dev.mipscope.app.Main;
import dev.mipscope.console.terminal.Stdio;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;

/**
 * The main class of the {@link SharedJvm}. It takes requests on standard input: to start a run, to give it input, and
 * to end its input. A run writes to the real standard output and error, so a test also sees what a driver prints there.
 * A run that leaks says so on standard error and ends the JVM, so that the next run starts clean.
 */
final class SharedJvmMain {
    static final List<String> JAVA_OPTIONS =
            List.of("-Djava.awt.headless=true", "--add-opens=java.base/java.lang=ALL-UNNAMED");

    /** Written to both outputs after a run, and followed by the exit code. UTF-8 never has this byte. */
    static final int END_OF_RUN = 0xFF;

    static final String LEAK = "The run left behind";

    /** A collection costs as much as a small run, and so waits until earlier runs may have left this much. */
    private static final long MOST_GARBAGE_BYTES = 512L << 20;

    private static final int RUN = 1;
    private static final int INPUT = 2;
    private static final int END_OF_INPUT = 3;

    private SharedJvmMain() {}

    static void requestRun(DataOutputStream requests, List<String> arguments) throws IOException {
        requests.write(RUN);
        requests.writeInt(arguments.size());
        for (String argument : arguments) {
            byte[] bytes = argument.getBytes(StandardCharsets.UTF_8);
            requests.writeInt(bytes.length);
            requests.write(bytes);
        }
        requests.flush();
    }

    static void requestInput(DataOutputStream requests, byte[] bytes, int offset, int length) throws IOException {
        requests.write(INPUT);
        requests.writeInt(length);
        requests.write(bytes, offset, length);
        requests.flush();
    }

    static void requestEndOfInput(DataOutputStream requests) throws IOException {
        requests.write(END_OF_INPUT);
        requests.flush();
    }

    public static void main(String[] ignored) throws IOException {
        DataInputStream requests = new DataInputStream(System.in);
        OutputStream input = OutputStream.nullOutputStream();
        for (int request = requests.read(); request >= 0; request = requests.read()) {
            switch (request) {
                case RUN -> {
                    input.close();
                    input = startRun(readArguments(requests));
                }
                case INPUT -> feed(input, readBytes(requests));
                case END_OF_INPUT -> input.close();
                default -> throw new IOException("unknown request " + request);
            }
        }
        System.exit(0);
    }

    private static String[] readArguments(DataInputStream requests) throws IOException {
        String[] arguments = new String[requests.readInt()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = new String(readBytes(requests), StandardCharsets.UTF_8);
        }
        return arguments;
    }

    private static byte[] readBytes(DataInputStream requests) throws IOException {
        return requests.readNBytes(requests.readInt());
    }

    private static void feed(OutputStream input, byte[] bytes) {
        try {
            input.write(bytes);
        } catch (IOException e) {
            // The run has just ended without reading all of its input, as a process may.
        }
    }

    /** Each run has a new thread, so it inherits no thread-local state. Returns the way to its standard input. */
    private static OutputStream startRun(String[] arguments) throws IOException {
        Pipe pipe = Pipe.open();
        new Thread(() -> runAndReport(Channels.newInputStream(pipe.source()), arguments), "main").start();
        return Channels.newOutputStream(pipe.sink());
    }

    private static void runAndReport(InputStream in, String[] arguments) {
        try {
            OutputStream out = new FileOutputStream(FileDescriptor.out);
            OutputStream err = new FileOutputStream(FileDescriptor.err);
            LeakCheck leaks = new LeakCheck();
            int exitCode = Main.run(new Stdio.Streams(in, out, err, Set.of(), System.getenv()), arguments);
            in.close();
            List<String> leaked = leaks.find();
            if (!leaked.isEmpty()) {
                System.err.println(LEAK + " " + leaked);
                Runtime.getRuntime().halt(exitCode);
            }
            // The run's handler would keep its console, and through that its scene, in memory.
            Thread.setDefaultUncaughtExceptionHandler(null);
            if (takenBytes() > MOST_GARBAGE_BYTES) {
                System.gc();
            }
            byte[] end = {(byte) END_OF_RUN, (byte) exitCode};
            out.write(end);
            err.write(end);
        } catch (Throwable e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    /** Counts direct and mapped buffers too, which only a collection frees. */
    private static long takenBytes() {
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed()
                + ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                        .mapToLong(BufferPoolMXBean::getMemoryUsed)
                        .sum();
    }
}
