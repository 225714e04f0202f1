package dev.mipscope.streaming.trace;

import dev.mipscope.config.SavedValue;
import dev.mipscope.streaming.plan.Change;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a trace holds, in a few figures, gathered from its entries. */
public final class Overview implements Consumer<Entry> {
    private final Set<String> textures = new HashSet<>();
    private List<SavedValue> firstSettings = List.of();
    private Entry.@Nullable Resolution resolution;
    private int anisotropy = 1;
    private double firstSeconds = Double.POSITIVE_INFINITY;
    private double lastSeconds = Double.NEGATIVE_INFINITY;
    private long frames;
    private int measurements;
    private int commands;

    @Override
    public void accept(Entry entry) {
        if (entry instanceof Entry.Frame frame) {
            frames++;
            reach(frame.seconds());
        } else if (entry instanceof Entry.Planned planned) {
            reach(planned.seconds());
        } else if (entry instanceof Entry.Changed changed && changed.change() instanceof Change.Measured) {
            measurements++;
        } else if (entry instanceof Entry.TextureAdded added) {
            textures.add(added.name());
        } else if (entry instanceof Entry.Resolution size) {
            resolution = resolution == null || size.height() >= resolution.height() ? size : resolution;
        } else if (entry instanceof Entry.Command) {
            commands++;
        } else if (entry instanceof Entry.Configured configured) {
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

    public int measurements() {
        return measurements;
    }

    public int commands() {
        return commands;
    }

    /** Empty if the trace was cut before its first entry. */
    public List<SavedValue> firstSettings() {
        return firstSettings;
    }

    /** The tallest picture, which needs the largest mips. Empty for a trace of version 1. */
    public Optional<Entry.Resolution> resolution() {
        return Optional.ofNullable(resolution);
    }

    /** At its end. */
    public int anisotropy() {
        return anisotropy;
    }

    private void reach(double seconds) {
        firstSeconds = Math.min(firstSeconds, seconds);
        lastSeconds = Math.max(lastSeconds, seconds);
    }
}
