package dev.mipscope.config.layers;

import dev.mipscope.config.ini.FileText;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Tells a finished save from one in progress. It compares contents, as editors differ in what they do to a file's name,
 * identity and modified time. Owned by the watcher's thread.
 */
final class SaveDetector {
    /**
     * How many polls in a row must see the same text. A missing or empty file needs more, because it is most often a
     * save that has yet to finish.
     */
    static final int STEADY_POLLS = 3;

    static final int STEADY_POLLS_WHEN_BLANK = 15;

    private final IniFiles files;
    private Map<Path, FileText> accepted;
    private Map<Path, FileText> lastSeen;
    private int steadyPolls;

    SaveDetector(IniFiles files, IniFiles.Reading start) {
        this.files = files;
        this.accepted = start.texts();
        this.lastSeen = accepted;
    }

    /** Polls the files once, and returns a reading if they have changed and then stayed the same. */
    Optional<IniFiles.Reading> poll() {
        Map<Path, FileText> seen = new HashMap<>();
        accepted.keySet().forEach(file -> seen.put(file, files.text(file)));
        steadyPolls = seen.equals(lastSeen) ? Math.min(steadyPolls + 1, STEADY_POLLS_WHEN_BLANK) : 1;
        lastSeen = seen;
        boolean wentBlank = seen.entrySet().stream()
                .anyMatch(file -> file.getValue().isBlank() && !file.getValue().equals(accepted.get(file.getKey())));
        if (seen.equals(accepted) || steadyPolls < (wentBlank ? STEADY_POLLS_WHEN_BLANK : STEADY_POLLS)) {
            return Optional.empty();
        }
        IniFiles.Reading reading = files.read();
        boolean savedAgain = reading.texts().entrySet().stream()
                .anyMatch(file -> !file.getValue().equals(seen.getOrDefault(file.getKey(), file.getValue())));
        if (savedAgain) {
            return Optional.empty();
        }
        accepted = reading.texts();
        return Optional.of(reading);
    }
}
