package dev.mipscope.base;

import java.util.concurrent.ThreadFactory;

/** Makes named background threads that do not keep the JVM alive. */
public final class DaemonThreads {
    private DaemonThreads() {}

    /** Returns a thread that has not been started. */
    public static Thread create(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }

    public static ThreadFactory factory(String name) {
        return task -> create(name, task);
    }
}
