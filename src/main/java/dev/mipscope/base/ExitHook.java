package dev.mipscope.base;

/** Work that is done if the JVM ends before this is closed, as it does on SIGTERM, SIGHUP or Ctrl+C. */
public final class ExitHook implements AutoCloseable {
    private final Thread thread;

    /** Registers the work, which runs on a thread named {@code threadName} while all other threads go on. */
    public ExitHook(String threadName, Runnable work) {
        thread = new Thread(work, threadName);
        try {
            Runtime.getRuntime().addShutdownHook(thread);
        } catch (IllegalStateException e) {
            // The JVM is already ending, so whatever starts now has nothing yet to lose.
        }
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(thread);
        } catch (IllegalStateException e) {
            // The JVM is already ending, and the work has been started.
        }
    }
}
