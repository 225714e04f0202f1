package dev.mipscope.streaming.replay;

import dev.mipscope.config.Config;
import dev.mipscope.config.Settings;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ReplayOverrides;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.StreamingLog;
import dev.mipscope.streaming.clock.ScriptedClock;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.plan.PlanCache;
import dev.mipscope.streaming.plan.PlannerThread;
import dev.mipscope.streaming.policy.TextureSpec;
import dev.mipscope.streaming.policy.UnreadableSource;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A whole streamer over simulated storage, which is given a trace's textures, objects, views and pixel counts, but
 * nothing that the recorded streamer decided or held. Its owner decides when time passes.
 */
final class TracedWorld implements AutoCloseable {
    /** A source with a size but no texels. */
    private record EmptySource(MipChain chain, String origin, boolean isKeptAsPalette) implements MipChainSource {
        @Override
        public boolean isSrgb() {
            return false;
        }

        @Override
        public boolean isSimulated() {
            return true;
        }

        @Override
        public void read(long offsetBytes, ByteBuffer destination) {}
    }

    final Streamer streamer;

    private final ScriptedClock clock = new ScriptedClock();

    /** The textures by their recorded ids, which may differ from their ids in this streamer. */
    private @Nullable ManagedTexture[] textures = new ManagedTexture[0];

    private final ReplayOverrides overrides;
    private final Gpu gpu;
    private Config config = Config.defaults();

    /** Takes ownership of the device. */
    TracedWorld(Device device, ReplayOverrides overrides, PlanCache cache) throws OutOfDeviceMemoryException {
        this.overrides = overrides;
        gpu = new Gpu(device, /* repeatable= */ true);
        streamer = new Streamer(
                gpu, clock, config, StreamingLog.SILENT, settings -> PlannerThread.inline(settings, cache));
    }

    Config config() {
        return config;
    }

    double seconds() {
        return clock.seconds();
    }

    /** Applies an entry that describes the world, and ignores any other. */
    void accept(TraceEntry entry) {
        if (entry instanceof TraceEntry.Changed changed) {
            acceptChange(changed.change());
        } else if (entry instanceof TraceEntry.Views views) {
            streamer.views().replace(views.views());
        } else if (entry instanceof TraceEntry.Camera || entry instanceof TraceEntry.Facing) {
            streamer.sharpness().cameraMoved();
        } else if (entry instanceof TraceEntry.Cut) {
            streamer.cameraCut();
        } else if (entry instanceof TraceEntry.CountExpired) {
            streamer.sharpness().expired(clock.seconds());
        } else if (entry instanceof TraceEntry.Configured configured) {
            configure(configured);
        } else if (entry instanceof TraceEntry.TextureAdded added) {
            add(added);
        } else if (entry instanceof TraceEntry.TextureGone gone) {
            streamer.inventory().removeTexture(texture(gone.texture()));
            textures[gone.texture()] = null;
        } else if (entry instanceof TraceEntry.Forcing forcing) {
            streamer.inventory().forces().impose(texture(forcing.texture()), forcing.force(), forcing.cinematic());
        }
    }

    /** Begins a frame at that time, unless the clock has reached it already. */
    void advanceTo(double seconds) {
        if (seconds > clock.seconds()) {
            gpu.timeline().endFrame();
            clock.sleepUntil(seconds);
            streamer.beginFrame();
        }
    }

    /**
     * Loads all that is wanted and fits, without waiting for the simulated disk. If {@code afresh}, mips that were
     * granted before get no bonus in the ranking.
     */
    void settleAtOnce(boolean afresh, BooleanSupplier cancelled) {
        streamer.withoutSimulatedDisk(() -> streamer.settle(Double.POSITIVE_INFINITY, afresh, cancelled));
    }

    @Override
    public void close() {
        try (gpu) {
            streamer.close();
        }
    }

    private void acceptChange(JournalEntry change) {
        if (change instanceof JournalEntry.Measured measured) {
            streamer.sharpness().measured(renumbered(measured.measurement()));
        } else if (change instanceof JournalEntry.Predicted && config.get(Settings.PREDICT_CAMERA)) {
            streamer.journal(change);
        } else if (change instanceof JournalEntry.PredictionCounted counted && config.get(Settings.PREDICT_CAMERA)) {
            streamer.journal(new JournalEntry.PredictionCounted(
                    counted.camera(), counted.forward(), renumbered(counted.measurement())));
        } else if (change instanceof JournalEntry.MeasurementExpired) {
            streamer.sharpness().expired(clock.seconds());
        } else if (change instanceof JournalEntry.Drawn drawn) {
            streamer.journal(
                    new JournalEntry.Drawn(idOf(drawn.texture()), drawn.untracked(), drawn.drawn(), drawn.seconds()));
        } else if (change instanceof JournalEntry.Orphaned orphaned) {
            streamer.journal(new JournalEntry.Orphaned(idOf(orphaned.texture()), orphaned.seconds()));
        } else if (change instanceof JournalEntry.ObjectSet set) {
            streamer.journal(new JournalEntry.ObjectSet(
                    set.object(),
                    set.placement().renumbered(this::idOf),
                    set.multiplier(),
                    set.forced(),
                    set.dynamic()));
        } else if (change instanceof JournalEntry.ObjectRemoved || change instanceof JournalEntry.PredictionEnded) {
            streamer.journal(change);
        }
    }

    private void configure(TraceEntry.Configured configured) {
        try {
            config = overrides
                    .with(Settings.MAX_ANISOTROPY, Integer.toString(configured.anisotropy()))
                    .over(configured.values());
        } catch (ConfigException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        streamer.configure(config);
    }

    private void add(TraceEntry.TextureAdded added) {
        MipChainSource source = added.readable()
                ? new EmptySource(added.chain(), added.name(), added.isKeptAsPalette())
                : new UnreadableSource(added.name(), "");
        if (isKnown(added.texture())) {
            streamer.inventory().reformat(texture(added.texture()), source);
        } else {
            TextureSpec spec =
                    new TextureSpec(added.name(), source, added.group(), added.cinematicMips(), TextureSpec.Look.COLOR);
            if (added.texture() >= textures.length) {
                textures = Arrays.copyOf(textures, 2 * added.texture() + 1);
            }
            textures[added.texture()] = streamer.inventory().addTexture(spec);
        }
    }

    private Measurement renumbered(Measurement recorded) {
        return recorded.renumbered(id -> isKnown(id) ? idOf(id) : -1);
    }

    private boolean isKnown(int recordedId) {
        return recordedId < textures.length && textures[recordedId] != null;
    }

    private int idOf(int recordedId) {
        return texture(recordedId).id;
    }

    private ManagedTexture texture(int recordedId) {
        return Objects.requireNonNull(
                isKnown(recordedId) ? textures[recordedId] : null, "a texture that was never added");
    }
}
