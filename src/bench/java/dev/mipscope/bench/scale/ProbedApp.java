package dev.mipscope.bench.scale;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.mipscope.app.Main;
import dev.mipscope.base.DaemonThreads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The program, beside a thread that writes what the process holds to standard error. For Linux. */
final class ProbedApp {
    static final Path STATUS = Path.of("/proc/self/status");
    static final String PREFIX = "probe ";

    /**
     * What the process held at one time.
     *
     * @param heapBytes what a full collection left
     * @param outsideBytes resident memory, less the heap's whole reservation, which must have been touched at the start
     * @param mostFiles the most that were open since the sample before, beyond those that were before the program began
     */
    record Sample(long heapBytes, long outsideBytes, long mostFiles) {
        static Sample parse(String line) {
            String[] words = line.substring(PREFIX.length()).split(" ", -1);
            return new Sample(Long.parseLong(words[0]), Long.parseLong(words[1]), Long.parseLong(words[2]));
        }
    }

    private static final long COUNT_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
    private static final long SAMPLE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private ProbedApp() {}

    public static void main(String[] arguments) {
        UnixOperatingSystemMXBean system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        // Looking for a resource that no jar has opens them all, so that the class path is not counted later.
        ClassLoader.getSystemResource("no such resource");
        long filesBefore = system.getOpenFileDescriptorCount();
        DaemonThreads.create("probe", () -> watch(system, filesBefore)).start();
        Main.main(arguments);
    }

    private static void watch(UnixOperatingSystemMXBean system, long filesBefore) {
        while (true) {
            long mostFiles = 0;
            for (long start = System.nanoTime();
                    System.nanoTime() - start < SAMPLE_NANOS;
                    LockSupport.parkNanos(COUNT_NANOS)) {
                mostFiles = Math.max(mostFiles, system.getOpenFileDescriptorCount() - filesBefore);
            }
            System.gc();
            long heapBytes = ManagementFactory.getMemoryPoolMXBeans().stream()
                    .filter(pool -> pool.getType() == MemoryType.HEAP)
                    .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                    .sum();
            long outsideBytes = residentBytes() - Runtime.getRuntime().totalMemory();
            System.err.println(PREFIX + heapBytes + " " + outsideBytes + " " + mostFiles);
        }
    }

    private static long residentBytes() {
        try {
            return Files.readAllLines(STATUS).stream()
                    .filter(line -> line.startsWith("VmRSS:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
                    .sum();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
