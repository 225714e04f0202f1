package dev.mipscope.testing;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * One run in the {@link SharedJvm}, which looks like a process of its own. It has ended once both of its outputs have
 * been read to their ends. A signal to it is a real signal, and ends the JVM.
 */
final class SharedRun extends Process {
    private static final long GRACE_MILLIS = 1000;

    private final Process jvm;
    private final InputRequests input;
    private final InputStream out;
    private final InputStream err;
    private final CountDownLatch openOutputs = new CountDownLatch(2);
    private volatile int exitCode;

    SharedRun(Process jvm, DataOutputStream requests) {
        this.jvm = jvm;
        input = new InputRequests(requests);
        out = new UntilEndOfRun(jvm.getInputStream());
        err = new UntilEndOfRun(jvm.getErrorStream());
    }

    @Override
    public OutputStream getOutputStream() {
        return input;
    }

    @Override
    public InputStream getInputStream() {
        return out;
    }

    @Override
    public InputStream getErrorStream() {
        return err;
    }

    @Override
    public int waitFor() throws InterruptedException {
        openOutputs.await();
        return exitCode;
    }

    @Override
    public int exitValue() {
        if (isAlive()) {
            throw new IllegalThreadStateException("the run has not ended");
        }
        return exitCode;
    }

    @Override
    public boolean isAlive() {
        return openOutputs.getCount() > 0;
    }

    @Override
    public ProcessHandle toHandle() {
        return jvm.toHandle();
    }

    /** Asks the run to quit, which soon ends an idle one and saves the JVM. Any other run is killed with the JVM. */
    @Override
    public void destroy() {
        try {
            // A run with a window goes on after the end of its input.
            if (input.isOpen()) {
                input.write("\nQuit\n".getBytes(StandardCharsets.UTF_8));
            }
            input.close();
            if (!openOutputs.await(GRACE_MILLIS, TimeUnit.MILLISECONDS)) {
                kill();
            }
        } catch (IOException | InterruptedException e) {
            kill();
        }
    }

    private void kill() {
        jvm.toHandle().destroyForcibly();
        jvm.onExit().join();
    }

    /** Standard input, which reaches the run as requests to the JVM. */
    private final class InputRequests extends OutputStream {
        private final DataOutputStream requests;
        private boolean closed;

        InputRequests(DataOutputStream requests) {
            this.requests = requests;
        }

        boolean isOpen() {
            return !closed && isAlive();
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (!isOpen()) {
                throw new IOException("the run's input is closed");
            }
            SharedJvmMain.requestInput(requests, bytes, offset, length);
        }

        @Override
        public void close() throws IOException {
            if (isOpen()) {
                SharedJvmMain.requestEndOfInput(requests);
            }
            closed = true;
        }
    }

    /** The part of one of the JVM's outputs that belongs to this run. */
    private final class UntilEndOfRun extends InputStream {
        private final InputStream source;
        private boolean ended;

        UntilEndOfRun(InputStream source) {
            this.source = source;
        }

        @Override
        public int read() throws IOException {
            int value = ended ? -1 : source.read();
            if (!ended && (value < 0 || value == SharedJvmMain.END_OF_RUN)) {
                exitCode = value < 0 ? jvm.onExit().join().exitValue() : source.read();
                ended = true;
                openOutputs.countDown();
            }
            return ended ? -1 : value;
        }

        /** Unlike the inherited method, this returns what has come so far and does not wait to fill the array. */
        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = 0;
            for (int ready = Math.max(1, source.available()); count < Math.min(length, ready); count++) {
                int value = read();
                if (value < 0) {
                    return count == 0 ? -1 : count;
                }
                bytes[offset + count] = (byte) value;
            }
            return count;
        }
    }
}
