package dev.mipscope.testing;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds what a run has left in its JVM: threads, shutdown hooks, child processes and open files of its folder. */
final class LeakCheck {
    /** A thread or a process that has been told to stop is given this long. */
    private static final long STOPPING_MILLIS = 20_000;

    /** The program's threads and unnamed ones. The JDK starts others on first use, and keeps them. */
    private static final Pattern OUR_THREADS = Pattern.compile("(mipscope|pool|Thread)-.*");

    private final Set<Thread> earlierHooks = shutdownHooks();

    LeakCheck() throws ReflectiveOperationException {}

    List<String> find() throws IOException, InterruptedException, ReflectiveOperationException {
        long deadline = System.nanoTime() + STOPPING_MILLIS * 1_000_000;
        List<String> left = list();
        while (!left.isEmpty() && System.nanoTime() - deadline < 0) {
            Thread.sleep(5);
            left = list();
        }
        return left;
    }

    private List<String> list() throws IOException, ReflectiveOperationException {
        List<String> left = new ArrayList<>();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (OUR_THREADS.matcher(thread.getName()).matches()) {
                left.add("the thread " + thread.getName());
            }
        }
        for (Thread hook : shutdownHooks()) {
            if (!earlierHooks.contains(hook)
                    && OUR_THREADS.matcher(hook.getName()).matches()) {
                left.add("the shutdown hook " + hook.getName());
            }
        }
        ProcessHandle.current().children().forEach(child -> left.add("the process " + child.info()));
        Path folder = Path.of("").toAbsolutePath();
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            Path file = linkTarget(descriptor.toPath());
            if (file.startsWith(folder)) {
                left.add("the open file " + file);
            }
        }
        return left;
    }

    private static Path linkTarget(Path descriptor) throws IOException {
        try {
            return Files.readSymbolicLink(descriptor);
        } catch (NoSuchFileException closedMeanwhile) {
            return descriptor;
        }
    }

    private static Set<Thread> shutdownHooks() throws ReflectiveOperationException {
        Class<?> registry = Class.forName("java.lang.ApplicationShutdownHooks");
        Field hooks = registry.getDeclaredField("hooks");
        hooks.setAccessible(true);
        synchronized (registry) {
            return Set.copyOf(((Map<?, ?>) hooks.get(null))
                    .keySet().stream().map(Thread.class::cast).toList());
        }
    }
}
