package dev.mipscope.config.layers;

import dev.mipscope.base.DaemonThreads;
import dev.mipscope.config.ini.ConfigException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Applies edits of the ini files to a running program. A thread of its own reads and parses them; the frame thread,
 * which makes and polls the watcher, never touches the disk.
 */
public final class ConfigWatcher implements AutoCloseable {
    private static final long POLL_INTERVAL_MILLIS = 100;

    private final ConfigStack stack;
    private final AtomicReference<IniFiles.@Nullable Reading> saved = new AtomicReference<>();
    private final CountDownLatch closed = new CountDownLatch(1);

    private Optional<String> fault = Optional.empty();

    public ConfigWatcher(ConfigStack stack) {
        this.stack = stack;
        if (!stack.files().isEmpty()) {
            SaveDetector detector = new SaveDetector(stack.files(), stack.reading());
            DaemonThreads.create("mipscope-config", () -> watch(detector)).start();
        }
    }

    /**
     * Applies a save that has finished since the last call, if there is one, and says what it changed.
     *
     * @throws ConfigException once for each save that left a file bad; the old values stay
     */
    public List<ConfigChange> poll() throws ConfigException {
        IniFiles.Reading reading = saved.getAndSet(null);
        if (reading == null) {
            return List.of();
        }
        fault = Optional.empty();
        try {
            // Nothing is left to report if ReloadConfig has already applied the same text.
            return reading.texts().equals(stack.reading().texts()) ? List.of() : stack.apply(reading);
        } catch (ConfigException e) {
            fault = Optional.of(String.valueOf(e.getMessage()));
            throw e;
        }
    }

    /** Returns what is wrong with the files as they were last saved, until a save mends it. */
    public Optional<String> fault() {
        return fault;
    }

    @Override
    public void close() {
        closed.countDown();
    }

    private void watch(SaveDetector detector) {
        try {
            while (!closed.await(POLL_INTERVAL_MILLIS, TimeUnit.MILLISECONDS)) {
                detector.poll().ifPresent(saved::set);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
