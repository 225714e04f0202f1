package dev.mipscope.diagnostics.analysis;

import dev.mipscope.diagnostics.trace.Sweep;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.trace.TraceException;
import java.util.List;
import java.util.Map;

/** What happened in the recorded run, gathered in one pass over its trace. */
public final class RecordedRun {
    public final Playback playback = new Playback();
    final PixelNeeds needs = new PixelNeeds();
    public final Thrashing thrashing = new Thrashing();
    public final ForcedMemory forced = new ForcedMemory(StreamType.FORCED);
    public final ForcedMemory lastRenderTime = new ForcedMemory(StreamType.LAST_RENDER_TIME);
    public final TraceTimeline timeline;
    public final BlurriestMoments moments;
    final DemandPeaks peaks;
    private long mostWantedBytes;

    private RecordedRun(double seconds) {
        timeline = new TraceTimeline(seconds);
        moments = new BlurriestMoments(seconds);
        peaks = new DemandPeaks(seconds, Map.of());
    }

    /** Reads a trace that is {@code seconds} long. */
    static RecordedRun read(Sweep sweep, double seconds) throws TraceException {
        RecordedRun recorded = new RecordedRun(seconds);
        sweep.read(recorded::accept);
        recorded.timeline.advance(recorded.playback);
        return recorded;
    }

    /** Returns the most bytes that all textures ever wanted together, by measured demand and by the estimate. */
    public long mostWantedBytes() {
        return mostWantedBytes;
    }

    public TraceCoverage coverage() {
        return new TraceCoverage(playback.everyTexture(), needs);
    }

    public List<OversizedTexture> oversized() {
        return OversizedTexture.among(coverage());
    }

    public long oversizedBytes() {
        return oversized().stream().mapToLong(OversizedTexture::savedBytes).sum();
    }

    private void accept(TraceEntry entry) {
        playback.accept(entry);
        if (entry instanceof TraceEntry.Frame) {
            needs.show(playback.picture());
        } else if (entry instanceof TraceEntry.Planned) {
            needs.show(playback.picture());
            peaks.planned(playback);
            mostWantedBytes = Math.max(
                    mostWantedBytes,
                    playback.textures().stream()
                            .mapToLong(texture -> texture.poolBytes(texture.wantedMips))
                            .sum());
        } else if (entry instanceof TraceEntry.Figures figures) {
            timeline.sample(playback, figures);
            moments.sample(playback, figures.sharpPercent());
            forced.sample(playback);
            lastRenderTime.sample(playback);
        } else if (entry instanceof TraceEntry.Idle idle) {
            timeline.leaveOut(idle.seconds());
        } else if (entry instanceof TraceEntry.Moved moved) {
            thrashing.moved(playback, moved);
        } else if (entry instanceof TraceEntry.Cut || entry instanceof TraceEntry.Settling) {
            thrashing.cameraCut();
        } else if (entry instanceof TraceEntry.Changed changed
                && changed.change() instanceof JournalEntry.TextureRemoved removed) {
            // The texture has gone, or starts afresh with other levels, so its next load is no reload.
            thrashing.gone(removed.texture());
        } else if (entry instanceof TraceEntry.Command command) {
            timeline.mark(playback.seconds(), command.text());
        }
    }
}
