package dev.mipscope.streaming;

import dev.mipscope.base.Vec3;
import dev.mipscope.config.Config;
import dev.mipscope.config.layers.SavedValue;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.clock.Timers;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.PlanRequest;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.measure.CameraState;
import dev.mipscope.streaming.measure.MeasurementIntake;
import dev.mipscope.streaming.measure.RecordingSchedule;
import dev.mipscope.streaming.plan.Plan;
import dev.mipscope.streaming.policy.TextureSpec;
import dev.mipscope.streaming.status.TextureChange;
import dev.mipscope.streaming.trace.Framing;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.transfer.TransferEvent;
import dev.mipscope.texture.MipChain;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns what happens in a {@link Streamer} into the entries of one trace. */
final class Recording {

    /** The format and the force that the trace last recorded for a texture. */
    private record Described(MipChain chain, TraceEntry.Forcing forcing) {}

    private final Consumer<TraceEntry> sink;
    private final TextureInventory inventory;
    private final Clock clock;
    private final Framing framing;
    private final MeasurementIntake measuring;
    private final RecordingSchedule schedule;

    private final Map<ManagedTexture, Described> described = new HashMap<>();

    // These hold what was last written, so that only changes are written.
    private List<Viewpoint> views = List.of();
    private Optional<String> camera = Optional.empty();
    private Optional<TraceEntry.Resolution> resolution = Optional.empty();
    private @Nullable Vec3 forward;
    private double nextFiguresSeconds;
    private double lastSharpPercent = Double.NaN;

    Recording(
            Consumer<TraceEntry> sink,
            TextureInventory inventory,
            Clock clock,
            Config config,
            Framing framing,
            MeasurementIntake measuring) {
        this.measuring = measuring;
        this.schedule = measuring.startRecording();
        this.sink = sink;
        this.inventory = inventory;
        this.clock = clock;
        this.framing = framing;
        configured(config);
        // The planner breaks ties by id, so a rerun must add the textures in the same order.
        inventory.textures().all().stream()
                .sorted(Comparator.comparingInt(texture -> texture.id))
                .forEach(this::describe);
    }

    void configured(Config config) {
        sink.accept(new TraceEntry.Configured(SavedValue.of(config), inventory.anisotropy()));
    }

    void journalled(JournalEntry change) {
        // Whatever adds a texture, or changes its format or force, also sets its rules.
        ManagedTexture texture = change instanceof JournalEntry.TextureSet set
                ? inventory.textures().get(set.texture())
                : null;
        if (texture != null) {
            describe(texture);
        }
        if (change instanceof JournalEntry.Measured) {
            schedule.counted();
        }
        sink.accept(new TraceEntry.Changed(change));
    }

    void changed(ManagedTexture texture, TextureChange change) {
        if (change instanceof TextureChange.Removed) {
            described.remove(texture);
            sink.accept(new TraceEntry.TextureGone(texture.id));
        } else if (change instanceof TextureChange.Moved moved) {
            int toMips = moved.event() == TransferEvent.LOAD_STARTED
                    ? texture.residency.loadingMips()
                    : texture.residentMips();
            sink.accept(new TraceEntry.Moved(clock.seconds(), texture.id, moved.event(), moved.mipsBefore(), toMips));
        }
    }

    void requested(PlanRequest request) {
        writeViews(request.views());
        sink.accept(new TraceEntry.Planned(request.seconds(), request.settings()));
    }

    void taken(Plan plan) {
        sink.accept(new TraceEntry.Digest(plan.digest()));
    }

    void settling(List<Viewpoint> now, double limitSeconds) {
        writeViews(now);
        sink.accept(new TraceEntry.Settling(clock.seconds(), limitSeconds));
    }

    void stopped(double seconds, boolean counted) {
        schedule.stopped();
        sink.accept(new TraceEntry.Stop(seconds, counted));
    }

    void cameraCut() {
        sink.accept(new TraceEntry.Cut());
    }

    void sharpnessReported() {
        sink.accept(new TraceEntry.SharpnessReported());
    }

    void countExpired() {
        sink.accept(new TraceEntry.CountExpired());
    }

    void refreshed(List<Viewpoint> now) {
        writeViews(now);
        sink.accept(new TraceEntry.Refreshed(clock.seconds()));
    }

    void command(List<Viewpoint> now, String text) {
        writeViews(now);
        sink.accept(new TraceEntry.Command(clock.seconds(), text));
    }

    void frame(List<Viewpoint> now, Plan plan, Sharpness sharpness) {
        double seconds = clock.seconds();
        double sharpPercent = sharpness.recentPercent();
        writeViews(now);
        if (sharpness.frameIdleSeconds() > 0) {
            sink.accept(new TraceEntry.Idle(sharpness.frameIdleSeconds()));
        }
        sink.accept(new TraceEntry.Frame(seconds));
        if (seconds >= nextFiguresSeconds || Double.compare(sharpPercent, lastSharpPercent) != 0) {
            nextFiguresSeconds = seconds + Timers.TENTH_SECOND;
            figures(plan, sharpPercent);
        }
    }

    void figures(Plan plan, double sharpPercent) {
        lastSharpPercent = sharpPercent;
        sink.accept(new TraceEntry.Figures(
                clock.seconds(),
                plan.budget().poolBytes(),
                inventory.transfers.pool().usedBytes(),
                plan.wantedBytes() + plan.nonStreamingBytes(),
                sharpPercent));
    }

    /** Writes the camera, the resolution and the views, where they have changed. */
    void writeViews(List<Viewpoint> now) {
        Optional<String> newCamera = framing.cameraCommand();
        // Only a host that has no camera command needs a Facing entry, since such a command says where the camera
        // looks.
        CameraState state = newCamera.isEmpty() ? measuring.camera() : null;
        Vec3 newForward = state == null ? forward : state.forward();
        boolean turned = !Objects.equals(newForward, forward);
        schedule.viewChecked(turned || !newCamera.equals(camera) || !eyeOf(now).equals(eyeOf(views)));
        if (turned && newForward != null) {
            forward = newForward;
            sink.accept(new TraceEntry.Facing(newForward));
        }
        if (!newCamera.equals(camera)) {
            camera = newCamera;
            camera.map(TraceEntry.Camera::new).ifPresent(sink);
        }
        if (!framing.resolution().equals(resolution)) {
            resolution = framing.resolution();
            resolution.ifPresent(sink);
        }
        if (!now.equals(views)) {
            views = now;
            sink.accept(new TraceEntry.Views(now));
        }
    }

    /** Returns the main view without its boost, since a change of boost does not move the camera. */
    private static Optional<Viewpoint> eyeOf(List<Viewpoint> views) {
        return views.isEmpty() ? Optional.empty() : Optional.of(views.get(0).with(Viewpoint.MAIN, 1));
    }

    /** Writes a texture's format and force, where the trace does not have them yet. */
    private void describe(ManagedTexture texture) {
        Described before = described.get(texture);
        TextureSpec spec = texture.spec;
        if (before == null || !before.chain().equals(spec.source().chain())) {
            sink.accept(new TraceEntry.TextureAdded(
                    texture.id,
                    texture.name(),
                    spec.defaultGroup(),
                    spec.defaultCinematicMips(),
                    spec.source().chain(),
                    !texture.isUnopened(),
                    spec.source().isKeptAsPalette()));
        }
        boolean cinematic = texture.forces.cinematic
                || inventory.forces().isCinematic(texture.policy.group().name());
        TraceEntry.Forcing now = new TraceEntry.Forcing(texture.id, texture.forces.force(), cinematic);
        described.put(texture, new Described(spec.source().chain(), now));
        if (!now.equals(before == null ? new TraceEntry.Forcing(texture.id, Force.NONE, false) : before.forcing())) {
            sink.accept(now);
        }
    }
}
