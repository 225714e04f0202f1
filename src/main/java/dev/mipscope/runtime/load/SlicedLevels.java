package dev.mipscope.runtime.load;

import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Caches a host's mip level from its first slice to its last, so that the host reads it once. The streamer reads a large
 * level in slices, on several threads, but a host supplies whole levels. Any thread may use this class.
 */
final class SlicedLevels {
    /**
     * How many partly read levels are always kept. Slices are read in order, so an older level belongs to a load that
     * is slow or was cancelled.
     */
    private static final int MOST_HELD = 4;

    /**
     * How long after the host's read a level beyond {@link #MOST_HELD} is kept. A slow load asks for its next slice
     * within this time, so a load that does not is taken to be cancelled.
     */
    private static final long RESUMING_NANOS = 2_000_000_000;

    private record Key(HostSource source, int level) {}

    /** One read of a level. All of the level's slices share its bytes, or its failure. */
    private static final class Reading {
        /** Maps the start of each slice that was taken to its end. Guarded by the {@link SlicedLevels}. */
        final NavigableMap<Integer, Integer> taken = new TreeMap<>();

        long takenBytes;

        /** When the host's read ended. It is null until then. */
        private volatile @Nullable Long readNanos;

        private byte @Nullable [] bytes;
        private @Nullable IOException failure;

        boolean overlaps(int startBytes, int endBytes) {
            Map.Entry<Integer, Integer> before = taken.lowerEntry(endBytes);
            return before != null && before.getValue() > startBytes;
        }

        boolean mayBeAbandoned() {
            Long ended = readNanos;
            return ended != null && System.nanoTime() - ended > RESUMING_NANOS;
        }

        synchronized byte[] bytes(Key key) throws IOException {
            if (failure != null) {
                throw failure;
            }
            if (bytes == null) {
                try {
                    bytes = key.source().readLevel(key.level());
                } catch (IOException e) {
                    failure = e;
                    throw e;
                } finally {
                    readNanos = System.nanoTime();
                }
            }
            return bytes;
        }
    }

    private final Map<Key, Reading> held = new LinkedHashMap<>();

    /** Returns the whole level, and records that the caller has used the given range of it. */
    byte[] take(HostSource source, int level, int offsetBytes, int countBytes) throws IOException {
        Key key = new Key(source, level);
        return readingFor(key, offsetBytes, offsetBytes + countBytes).bytes(key);
    }

    private synchronized Reading readingFor(Key key, int startBytes, int endBytes) {
        Reading reading = held.remove(key);
        // Bytes that are asked for a second time belong to a new load.
        if (reading == null || reading.overlaps(startBytes, endBytes)) {
            reading = new Reading();
        }
        reading.taken.put(startBytes, endBytes);
        reading.takenBytes += endBytes - startBytes;
        if (reading.takenBytes < key.source().chain().levelBytes(key.level())) {
            held.put(key, reading);
        }
        Iterator<Reading> oldestFirst = held.values().iterator();
        for (int surplus = held.size() - MOST_HELD; surplus > 0; surplus--) {
            if (oldestFirst.next().mayBeAbandoned()) {
                oldestFirst.remove();
            }
        }
        return reading;
    }
}
