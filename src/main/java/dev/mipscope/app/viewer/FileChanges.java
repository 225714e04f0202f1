package dev.mipscope.app.viewer;

import dev.mipscope.texture.FileStamp;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tells finished saves from those in progress, by the files' sizes, times and identities. Owned by one thread. */
final class FileChanges {
    /** How many scans in a row must find every changed file the same, so that an export of many files is one save. */
    private static final int STEADY_SCANS = 3;

    /**
     * The stamp of each file's latest finished save. It is empty if the file was missing, or had changed before its
     * first scan.
     */
    private final Map<Path, Optional<FileStamp>> accepted = new HashMap<>();

    /** The files that differed from their accepted stamps at the latest scan. */
    private Map<Path, FileStamp> changed = Map.of();

    private int steadyScans;

    /**
     * Looks at the files once, and returns those that have been saved. A missing file is no change, as many programs
     * delete a file before they write it.
     *
     * @param readAt for each file, when the program read it
     */
    Set<Path> scan(Map<Path, Instant> readAt) {
        accepted.keySet().retainAll(readAt.keySet());
        Map<Path, FileStamp> now = new HashMap<>();
        readAt.forEach((file, time) -> {
            Optional<FileStamp> stamp = stampOf(file);
            Optional<FileStamp> known =
                    accepted.computeIfAbsent(file, first -> stamp.filter(each -> !isSince(each, time)));
            if (stamp.isPresent() && !stamp.equals(known)) {
                now.put(file, stamp.get());
            }
        });
        steadyScans = now.equals(changed) ? Math.min(steadyScans + 1, STEADY_SCANS) : 1;
        changed = now;
        if (steadyScans < STEADY_SCANS) {
            return Set.of();
        }
        now.forEach((file, stamp) -> accepted.put(file, Optional.of(stamp)));
        return now.keySet();
    }

    /**
     * Returns whether a file was saved after a time. A date in the future comes from a wrong clock, and not from a
     * save.
     */
    private static boolean isSince(FileStamp stamp, Instant time) {
        Instant modified = stamp.modified().toInstant();
        return modified.isAfter(time) && !modified.isAfter(Instant.now());
    }

    private static Optional<FileStamp> stampOf(Path file) {
        try {
            return Optional.of(FileStamp.of(file));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
