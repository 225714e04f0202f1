package dev.mipscope.streaming;

import dev.mipscope.base.Units;
import dev.mipscope.config.Config;
import dev.mipscope.config.Settings;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.journal.Budget;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.PlanSettings;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.measure.CameraState;
import dev.mipscope.streaming.measure.MeasurementIntake;
import dev.mipscope.streaming.measure.RecordingSchedule;
import dev.mipscope.streaming.plan.Plan;
import dev.mipscope.streaming.plan.PlannerThread;
import dev.mipscope.streaming.status.SettleResult;
import dev.mipscope.streaming.trace.Framing;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.transfer.TransferScheduler;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The streaming manager: asks for plans at a fixed cadence and has the transfers follow them. A frame is
 * {@link #beginFrame}, commands, {@link #update}, drawing and {@link #endFrame}. Owned by the frame thread.
 */
public final class Streamer implements AutoCloseable {
    private final Clock clock;
    private final PlannerThread planner;
    private final TextureInventory inventory;
    private final TransferScheduler transfers;
    private final Views views;
    private final StreamIns streamIns;
    private final PoolControls controls;
    private final Sharpness sharpness;
    private final StatusReader reader;
    private final EyeJumps eyeJumps = new EyeJumps();
    private final MeasurementIntake measuring;
    private final PlanCycle plans;
    private final BlockingStreamIn blocking;
    private Optional<Recording> recording = Optional.empty();
    private Config config;
    private boolean commandRanThisFrame;

    /** Whether a command has chosen the present view, and no frame or later command has dealt with that yet. */
    private boolean viewAskedFor;

    public Streamer(Gpu gpu, Clock clock, Config config, StreamingLog log) throws OutOfDeviceMemoryException {
        this(gpu, clock, config, log, PlannerThread::start);
    }

    /** Creates a streamer whose planner comes from {@code planners}. A replay uses this to plan on its own thread. */
    public Streamer(
            Gpu gpu, Clock clock, Config config, StreamingLog log, Function<PlanSettings, PlannerThread> planners)
            throws OutOfDeviceMemoryException {
        this.clock = clock;
        this.config = config;
        this.planner = planners.apply(planSettings(config));
        this.inventory = new TextureInventory(gpu, clock, planner, config, log);
        this.transfers = inventory.transfers;
        this.views = new Views(clock, config);
        this.streamIns = new StreamIns(clock, planner, inventory, views);
        this.controls = new PoolControls(inventory, planner, log);
        planner.request(clock.seconds());
        Plan first = planner.take();
        this.sharpness = new Sharpness(inventory.textures(), planner);
        this.measuring = new MeasurementIntake(clock, sharpness::measured, this::countExpired, planner::record);
        inventory.whenForgotten(measuring::textureForgotten);
        this.reader = new StatusReader(inventory, controls, sharpness, clock, first);
        this.plans =
                new PlanCycle(clock, planner, first, inventory, views, reader, () -> recording, this::planFollowed);
        this.blocking = new BlockingStreamIn(this, clock, plans, () -> recording);
        inventory.observe(sharpness::textureChanged);
        inventory.observe((texture, change) -> recording.ifPresent(trace -> trace.changed(texture, change)));
        configure(config);
    }

    public TextureInventory inventory() {
        return inventory;
    }

    public Views views() {
        return views;
    }

    public StreamIns streamIns() {
        return streamIns;
    }

    public PoolControls controls() {
        return controls;
    }

    public StatusReader status() {
        return reader;
    }

    public Sharpness sharpness() {
        return sharpness;
    }

    /** Sets the view that is drawn. {@code camera} is null if the host does not say where it looks. */
    public void setView(Viewpoint view, @Nullable CameraState camera) {
        views.setMain(view);
        if (!Objects.equals(camera, measuring.camera())) {
            measuring.setCamera(camera);
            sharpness.cameraMoved();
        }
    }

    /** Notes that the camera was cut to another place. A jump of the eye is noticed without this call. */
    public void cameraCut() {
        measuring.cameraCut();
        eyeJumped();
    }

    /**
     * Records a jump of the eye in the trace, and keeps the loads that follow from counting as thrashing. The
     * prediction is left alone: it tells a jump from motion by itself, and must outlast a camera that moves in only
     * some frames.
     */
    private void eyeJumped() {
        transfers.meter().cameraCut();
        recording.ifPresent(Recording::cameraCut);
    }

    /** Returns a forecaster for the present state. Call {@link #refresh} first. */
    public Forecaster forecaster() {
        return new Forecaster(inventory, planner.snapshot(), views, clock.seconds());
    }

    /** Returns the objects that the estimate follows, as the planner is told of them. */
    public List<JournalEntry.ObjectSet> trackedObjects() {
        inventory.objects().flush();
        return inventory.objects().table().all().stream()
                .filter(PlacedObject::isTracked)
                .map(object -> Objects.requireNonNull(object.journalled))
                .toList();
    }

    public MeasurementIntake measuring() {
        return measuring;
    }

    /**
     * Blocks while the host counts every pixel, and returns false if it cannot. A trace records this as a
     * {@link TraceEntry.Stop}.
     */
    public boolean countEveryPixel() {
        double seconds = clock.seconds();
        inventory.objects().flush();
        recording.ifPresent(trace -> trace.writeViews(views.all()));
        boolean counted = measuring.countEveryPixel();
        if (recording.isPresent()) {
            inventory.objects().flush();
            inventory.drawn.commitIfMarked(seconds);
            recording.get().stopped(seconds, counted || measuring.hasCountOfStandingView());
        }
        return counted;
    }

    /** Notes that a command chose the present view, so that peaks and traces include it even if no frame shows it. */
    public void askForView() {
        viewAskedFor = true;
    }

    /**
     * Notes that a script is flying the camera in this frame. While a trace is recorded, the run's time then waits for
     * a slow frame, which would otherwise skip a stretch of the flight and lengthen it.
     */
    public void paceFlight() {
        if (recording.isPresent()) {
            clock.limitFrame(RecordingSchedule.LONGEST_FLIGHT_STEP_SECONDS);
        }
    }

    /**
     * Runs before each command. It first makes a plan for what this frame's earlier commands changed, since the coming
     * command may undo that before any frame sees it.
     */
    public void beforeCommand(String text) {
        if (viewAskedFor) {
            viewAskedFor = false;
            if (recording.isPresent()) {
                countEveryPixel();
            }
            refresh();
        } else if (commandRanThisFrame && plans.inputsChanged()) {
            replanForCommand();
        }
        commandRanThisFrame = true;
        recording.ifPresent(trace -> trace.command(views.all(), text));
    }

    /**
     * Starts sending a trace's entries to a sink: first the present state, and then all that happens. The planner's
     * grace periods, which keep recently needed mips, end here because a trace does not store them.
     */
    public void startRecording(Consumer<TraceEntry> sink, Framing framing) {
        boolean counted = countEveryPixel();
        refresh();
        measuring.cameraCut();
        Recording trace = new Recording(sink, inventory, clock, config, framing, measuring);
        recording = Optional.of(trace);
        trace.writeViews(views.all());
        planner.tap(trace::journalled);
        trace.stopped(clock.seconds(), counted);
        replanForCommand();
    }

    public void stopRecording() {
        plans.awaitRunningPlan();
        planner.untap();
        measuring.stopRecording();
        recording = Optional.empty();
    }

    /** Adds an entry straight to the planner's journal. A replay does this for objects, which it does not recreate. */
    public void journal(JournalEntry change) {
        planner.record(change);
    }

    public void configure(Config newConfig) {
        config = newConfig;
        planner.configure(planSettings(config));
        transfers.configure(budgetOf(config).limitBytes(), config.get(Settings.CONTIGUOUS_POOL));
        transfers.throttle(diskBytesPerSecond());
        inventory.configure(config);
        measuring.setPredicts(config.get(Settings.PREDICT_CAMERA));
        views.configure(config);
        plans.planSoon();
        recording.ifPresent(trace -> trace.configured(config));
    }

    /**
     * Drops the requests, extra views and cinematics of a scene that has been emptied, so that the next scene streams
     * as if it were the first.
     */
    public void forgetScene() {
        streamIns.timeOutAll(plans.latest());
        views.keepOnlyMain();
        measuring.cameraCut();
        inventory.forces().endCinematics();
        inventory.textures().forgetFormerNames();
        inventory.objects().table().forgetFormerNames();
        // The planner holds the old objects until it has read the journal.
        plans.replan();
    }

    /** Ends the timers that have run out, and the boosts that were not renewed, and takes in a finished sample. */
    public void beginFrame() {
        double now = clock.seconds();
        streamIns.beginFrame(plans.latest(), now);
        views.beginFrame(now);
        inventory.beginFrame(now);
        measuring.beginFrame();
    }

    /** Does one frame's work. It waits for the planner and the disk only on a fixed-step clock. */
    public void update() {
        if (!views.all().isEmpty() && eyeJumps.jumped(views.all().get(0))) {
            eyeJumped();
        }
        measuring.followCamera(plans.latest().detailDistance());
        countForRecording();
        commandRanThisFrame = false;
        viewAskedFor = false;
        long startNanos = System.nanoTime();
        inventory.drawn.commitIfMarked(clock.seconds());
        plans.takeIfReady();
        transfers.step(Units.toBytes(config.get(Settings.MAX_UPLOAD_PER_FRAME)));
        plans.requestIfDue();
        sharpness.frame(clock.seconds(), views.all(), !transfers.isIdle() || inventory.fades.isFading());
        if (recording.isPresent()) {
            recording.get().frame(views.all(), plans.latest(), sharpness);
        }
        reader.updateTook(Units.secondsSince(startNanos));
    }

    /** Commits the marks of the textures that this frame drew. */
    public void endFrame() {
        inventory.drawn.commit(clock.seconds());
    }

    /** Blocks until the latest plan knows of everything that has happened, so that a report describes the present. */
    public void refresh() {
        inventory.objects().flush();
        measuring.catchUp();
        replanForCommand();
    }

    /** Refreshes for a command that reports the present sharpness, and counts that sharpness in the minimums. */
    public void refreshSharpness() {
        refresh();
        sharpness.reported();
        recording.ifPresent(Recording::sharpnessReported);
    }

    private void replanForCommand() {
        inventory.drawn.commitIfMarked(clock.seconds());
        recording.ifPresent(trace -> trace.refreshed(views.all()));
        plans.replan();
    }

    /**
     * Makes the pixel counts that a trace needs: an exact one wherever the camera stops, and regular samples while it
     * moves, however slow the frames are.
     */
    private void countForRecording() {
        if (recording.isPresent()) {
            recording.get().writeViews(views.all());
            if (viewAskedFor || measuring.isStopDue()) {
                countEveryPixel();
            } else {
                measuring.sampleForRecording();
            }
        }
    }

    /** Blocks until every texture that has room for its tail has it. {@code SimulatedDiskMBps} does not slow this. */
    public void loadTails() {
        withoutSimulatedDisk(() -> {
            blocking.loadTails();
            planner.invalidate();
        });
    }

    /** Runs some work with the simulated disk's throttle lifted. */
    public void withoutSimulatedDisk(Runnable work) {
        transfers.throttle(0);
        try {
            work.run();
        } finally {
            transfers.throttle(diskBytesPerSecond());
        }
    }

    /**
     * Blocks, with no upload cap and no frames, until nothing more would stream if the views stayed as they are. The
     * Character groups load first, fades end, and earlier views have no influence. Being cancelled, or held up by a
     * pause, counts as timing out.
     */
    public SettleResult settle(double limitSeconds, BooleanSupplier cancelled) {
        return settle(limitSeconds, /* afresh= */ true, cancelled);
    }

    /**
     * Settles as {@link #settle(double, BooleanSupplier)} does. If {@code afresh} is false, mips that the last plan
     * granted keep their bonus in the ranking, as they do in ordinary frames, so earlier views can influence the
     * result.
     */
    public SettleResult settle(double limitSeconds, boolean afresh, BooleanSupplier cancelled) {
        return blocking.settle(limitSeconds, afresh, cancelled);
    }

    private void planFollowed(Plan plan) {
        sharpness.setEndsUnseenFades(plan.hasPredictedCounts());
        controls.panicIfNeeded(Units.toBytes(config.get(Settings.MIN_EVICT_SIZE)));
        streamIns.planned(plan);
    }

    private void countExpired() {
        sharpness.expired(clock.seconds());
        recording.ifPresent(Recording::countExpired);
    }

    private double diskBytesPerSecond() {
        return config.get(Settings.SIMULATED_DISK_MBPS) * Units.MB;
    }

    static PlanSettings planSettings(Config config) {
        return new PlanSettings(
                budgetOf(config),
                config.get(Settings.ORPHAN_TIME),
                config.get(Settings.USE_MEASURED_DEMAND),
                config.budgetMipBias());
    }

    private static Budget budgetOf(Config config) {
        return new Budget(config.poolSizeBytes(), config.memoryMarginBytes());
    }

    /** Stops the threads and retires all storage, which the device's next flush destroys. */
    @Override
    public void close() {
        streamIns.close();
        planner.close();
        inventory.close();
    }
}
