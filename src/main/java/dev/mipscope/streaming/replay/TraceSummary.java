package dev.mipscope.streaming.replay;

import dev.mipscope.config.layers.SavedValue;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.trace.TraceEntry;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a trace holds, in a few figures, gathered from its entries. */
public final class TraceSummary implements Consumer<TraceEntry> {
    private final Set<String> textures = new HashSet<>();
    private final Set<String> unopened = new TreeSet<>();
    private List<SavedValue> firstSettings = List.of();
    private TraceEntry.@Nullable Resolution resolution;
    private int anisotropy = 1;
    private double firstSeconds = Double.POSITIVE_INFINITY;
    private double lastSeconds = Double.NEGATIVE_INFINITY;
    private long frames;
    private int measurements;
    private int commands;

    @Override
    public void accept(TraceEntry entry) {
        if (entry instanceof TraceEntry.Frame frame) {
            frames++;
            reach(frame.seconds());
        } else if (entry instanceof TraceEntry.Planned planned) {
            reach(planned.seconds());
        } else if (entry instanceof TraceEntry.Changed changed && changed.change() instanceof JournalEntry.Measured) {
            measurements++;
        } else if (entry instanceof TraceEntry.TextureAdded added) {
            textures.add(added.name());
            if (!added.readable()) {
                unopened.add(added.name());
            }
        } else if (entry instanceof TraceEntry.Resolution size) {
            resolution = resolution == null || size.height() >= resolution.height() ? size : resolution;
        } else if (entry instanceof TraceEntry.Command) {
            commands++;
        } else if (entry instanceof TraceEntry.Configured configured) {
            firstSettings = firstSettings.isEmpty() ? configured.values() : firstSettings;
            anisotropy = configured.anisotropy();
        }
    }

    public double seconds() {
        return Math.max(0, lastSeconds - firstSeconds);
    }

    public long frames() {
        return frames;
    }

    public int textures() {
        return textures.size();
    }

    /**
     * Returns the names of the textures whose image could not be opened at some time, so that their size is unknown.
     */
    public List<String> unopened() {
        return List.copyOf(unopened);
    }

    public int measurements() {
        return measurements;
    }

    public int commands() {
        return commands;
    }

    /** Returns the settings at the start, or none if the trace was cut short before its first entry. */
    public List<SavedValue> firstSettings() {
        return firstSettings;
    }

    /** Returns the tallest resolution, which needs the largest mips, or nothing if the trace states none. */
    public Optional<TraceEntry.Resolution> resolution() {
        return Optional.ofNullable(resolution);
    }

    /** Returns the anisotropy at the end of the trace. */
    public int anisotropy() {
        return anisotropy;
    }

    private void reach(double seconds) {
        firstSeconds = Math.min(firstSeconds, seconds);
        lastSeconds = Math.max(lastSeconds, seconds);
    }
}
