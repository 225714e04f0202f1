package dev.mipscope.diagnostics.report;

import dev.mipscope.diagnostics.trace.Job;
import dev.mipscope.streaming.plan.Change;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.trace.Entry;
import dev.mipscope.streaming.trace.TraceException;
import dev.mipscope.streaming.trace.TraceReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** What happened in the recorded run, gathered in one pass over its trace. */
final class Flight {
    final Playback playback = new Playback();
    final Needs needs = new Needs();
    final Thrashing thrashing = new Thrashing();
    final Holdings forced = new Holdings(StreamType.FORCED);
    final Holdings lastRenderTime = new Holdings(StreamType.LAST_RENDER_TIME);
    final Timeline timeline;
    final Moments moments;
    final Peaks peaks;
    private long mostWantedBytes;

    private Flight(double seconds) {
        timeline = new Timeline(seconds);
        moments = new Moments(seconds);
        peaks = new Peaks(seconds, Map.of());
    }

    /** {@code seconds} is the trace's length. */
    static Flight read(Path trace, double seconds, BooleanSupplier cancelled) throws TraceException {
        Flight flight = new Flight(seconds);
        TraceReader.read(trace, entry -> {
            Job.check(cancelled);
            flight.accept(entry);
        });
        flight.timeline.advance(flight.playback);
        return flight;
    }

    /** The most that all textures ever wanted together, the estimate's share included. */
    long mostWantedBytes() {
        return mostWantedBytes;
    }

    Evidence evidence() {
        return new Evidence(playback.everyTexture(), needs);
    }

    List<Oversized> oversized() {
        return Oversized.among(evidence());
    }

    long oversizedBytes() {
        return oversized().stream().mapToLong(Oversized::savedBytes).sum();
    }

    private void accept(Entry entry) {
        playback.accept(entry);
        if (entry instanceof Entry.Frame) {
            needs.show(playback.picture());
        } else if (entry instanceof Entry.Planned) {
            needs.show(playback.picture());
            peaks.planned(playback);
            mostWantedBytes = Math.max(
                    mostWantedBytes,
                    playback.textures().stream()
                            .mapToLong(texture -> Peaks.bytes(texture, texture.wantedMips))
                            .sum());
        } else if (entry instanceof Entry.Figures figures) {
            timeline.sample(playback, figures);
            moments.sample(playback, figures.sharpPercent());
            forced.sample(playback);
            lastRenderTime.sample(playback);
        } else if (entry instanceof Entry.Moved moved) {
            thrashing.moved(playback, moved);
        } else if (entry instanceof Entry.Cut || entry instanceof Entry.Settling) {
            thrashing.cameraCut();
        } else if (entry instanceof Entry.Changed changed
                && changed.change() instanceof Change.TextureRemoved removed) {
            // It has gone, or starts afresh with other levels.
            thrashing.gone(removed.texture());
        } else if (entry instanceof Entry.Command command) {
            timeline.mark(playback.seconds(), command.text());
        }
    }
}
