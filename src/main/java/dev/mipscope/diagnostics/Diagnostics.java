package dev.mipscope.diagnostics;

import dev.mipscope.console.Console;
import dev.mipscope.console.command.Registry;
import dev.mipscope.diagnostics.audit.AuditCommand;
import dev.mipscope.diagnostics.explain.DumpCommand;
import dev.mipscope.diagnostics.explain.InvestigateCommand;
import dev.mipscope.diagnostics.explain.ListCommands;
import dev.mipscope.diagnostics.explain.MaterialList;
import dev.mipscope.diagnostics.explain.MeasureCommand;
import dev.mipscope.diagnostics.explain.TextureTracker;
import dev.mipscope.diagnostics.gpu.ArenaCommands;
import dev.mipscope.diagnostics.gpu.FrameStatCommand;
import dev.mipscope.diagnostics.gpu.GpuStatCommand;
import dev.mipscope.diagnostics.gpu.ResourceCommands;
import dev.mipscope.diagnostics.gpu.ResourceList;
import dev.mipscope.diagnostics.host.HostServices;
import dev.mipscope.diagnostics.host.SceneIds;
import dev.mipscope.diagnostics.host.SettingsAccess;
import dev.mipscope.diagnostics.pool.AheadCommands;
import dev.mipscope.diagnostics.pool.DetailsCommand;
import dev.mipscope.diagnostics.pool.ExpectCommand;
import dev.mipscope.diagnostics.pool.GraphsCommand;
import dev.mipscope.diagnostics.pool.LoadHistory;
import dev.mipscope.diagnostics.pool.PoolCommands;
import dev.mipscope.diagnostics.pool.PoolMapCommand;
import dev.mipscope.diagnostics.pool.StatCommands;
import dev.mipscope.diagnostics.pool.StreamAllCommand;
import dev.mipscope.diagnostics.report.ReportCommands;
import dev.mipscope.diagnostics.settings.CacheCommands;
import dev.mipscope.diagnostics.settings.ProfileCommand;
import dev.mipscope.diagnostics.settings.SaveConfigCommand;
import dev.mipscope.diagnostics.settings.SettingCommands;
import dev.mipscope.diagnostics.settings.SettingHelp;
import dev.mipscope.diagnostics.shared.GroupNames;
import dev.mipscope.diagnostics.shared.NameLookup;
import dev.mipscope.diagnostics.survey.CompareCommand;
import dev.mipscope.diagnostics.survey.LatestSurvey;
import dev.mipscope.diagnostics.trace.ReplayCommand;
import dev.mipscope.diagnostics.trace.SweepCommand;
import dev.mipscope.diagnostics.trace.Traces;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.overlay.Panels;
import dev.mipscope.streaming.BackgroundLoads;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.texture.cache.TextureCache;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Registers every command that the library has, and updates the few that have work to do in each frame. Streaming and
 * drawing depend on nothing here: this class keeps only what commands have asked for, such as a recording or a survey.
 */
public final class Diagnostics implements AutoCloseable {
    /**
     * The parts of an engine that commands ask about or act on.
     *
     * @param host the services of the program that draws, which may be set after the commands have been made
     * @param whileBlocked is run now and then while a command blocks the frame
     * @param resetDevice destroys the GPU's context and recovers from that, for LoseDevice
     * @param simulatedDevices gives a new device with no GPU each time, on any thread
     */
    public record Subjects(
            Clock clock,
            Streamer streamer,
            BackgroundLoads loads,
            Gpu gpu,
            BufferArena arena,
            TextureCache cache,
            SettingsAccess settings,
            Supplier<HostServices> host,
            Runnable whileBlocked,
            Runnable resetDevice,
            Supplier<Device> simulatedDevices) {}

    private final NameLookup names;
    private final LoadHistory history;
    private final TextureTracker tracker;
    private final Traces traces;
    private final LatestSurvey latestSurvey = new LatestSurvey();

    /** Adds the commands to the console. */
    public Diagnostics(Console console, Subjects subjects) {
        Streamer streamer = subjects.streamer();
        Clock clock = subjects.clock();
        Supplier<HostServices> host = subjects.host();
        names = new NameLookup(streamer.inventory(), () -> host.get().ids());
        history = new LoadHistory(streamer.status(), clock::seconds);
        tracker = new TextureTracker(console, streamer, names, () -> host.get().picking(), clock::seconds);
        traces = new Traces(
                console,
                streamer,
                clock,
                () -> host.get().framing(),
                () -> host.get().path().stop(),
                subjects.whileBlocked());
        register(console, subjects);
    }

    /** Registers the commands. Help shows the sections, and the commands within each, in this order. */
    private void register(Console console, Subjects subjects) {
        Streamer streamer = subjects.streamer();
        Gpu gpu = subjects.gpu();
        SettingsAccess config = subjects.settings();
        Supplier<HostServices> host = subjects.host();
        Supplier<Panels> panels = () -> host.get().panels();
        Supplier<SceneIds> ids = () -> host.get().ids();
        GroupNames groups = new GroupNames(config.stack()::current);
        StatCommands stats = new StatCommands(streamer, config, panels);
        ArenaCommands arena = new ArenaCommands(subjects.arena(), panels);
        ListCommands lists = new ListCommands(streamer, groups, names);
        SettingCommands settings = new SettingCommands(config, names);
        ReportCommands reports = new ReportCommands(
                console.output(), traces, subjects.simulatedDevices(), streamer.inventory(), config, latestSurvey);

        Registry registry = console.registry();
        registry.arrangeHelp(HelpTasks.SCREEN);
        registry.addSettings(new SettingHelp(config.stack()));
        registry.add(
                "Asking the streamer",
                stats.streaming(),
                DetailsCommand.of(streamer, panels),
                GraphsCommand.of(streamer, history, panels),
                PoolMapCommand.of(streamer, panels),
                stats.none(),
                lists.streamingTextures(),
                lists.allTextures(),
                new MaterialList(streamer, names).command(),
                new InvestigateCommand(streamer, config, names, () -> host.get().picking()).command(),
                tracker.track(),
                tracker.untrack(),
                tracker.list());
        registry.add(
                "Measuring",
                MeasureCommand.of(streamer, config, () -> host.get().sampleCheck()),
                new ExpectCommand(console, streamer, subjects.loads(), subjects.whileBlocked(), ids, stats::fields)
                        .command(),
                CompareCommand.of(console),
                new AuditCommand(streamer.inventory(), config, latestSurvey, traces).command(),
                stats.reset());
        registry.add(
                "Streaming ahead", StreamAllCommand.of(console, streamer, subjects.loads(), subjects.whileBlocked()));
        registry.add("Streaming ahead", new AheadCommands(console, streamer, names, groups).all());
        registry.add("The pool", new PoolCommands(streamer, config).all());
        registry.add(
                "GPU memory",
                GpuStatCommand.of(gpu, panels),
                FrameStatCommand.of(gpu, panels),
                arena.stat(),
                arena.defragment(),
                ResourceList.of(gpu));
        registry.add("GPU memory", new ResourceCommands(gpu, subjects.resetDevice(), console).all());
        registry.add(
                "Settings",
                settings.get(),
                settings.set(),
                settings.setTexture(),
                settings.setObject(),
                new ProfileCommand(config).command(),
                settings.reload(),
                settings.ignoredKeys(),
                SaveConfigCommand.of(config.stack(), streamer.inventory()));
        registry.add(
                "Textures and the cache",
                new DumpCommand(gpu, names).command(),
                CacheCommands.stat(subjects.cache(), config),
                CacheCommands.clear(subjects.cache()));
        registry.add(
                "Traces",
                traces.recordCommand(),
                traces.stopCommand(),
                ReplayCommand.of(traces),
                new SweepCommand(console.output(), subjects.simulatedDevices(), traces, config.stack()).command(),
                reports.reportCommand(),
                reports.applyCutsCommand(),
                reports.exportCommand());
    }

    /** Ends a recording whose file can no longer be written. Call it each frame before the streamer's update. */
    public void beforeStreaming() {
        traces.update();
    }

    /** Logs the tracked textures and samples the graphs. Call it each frame after the streamer's update. */
    public void afterStreaming() {
        tracker.update();
        history.update();
    }

    /** Returns the textures that TrackTexture follows. */
    public Set<ManagedTexture> tracked() {
        return tracker.tracked();
    }

    public LatestSurvey latestSurvey() {
        return latestSurvey;
    }

    /** Stops TrackTexture while a scene is reloaded. Run the result afterwards to track the same names again. */
    public Runnable suspendTracking() {
        return tracker.suspend();
    }

    @Override
    public void close() {
        try (traces) {
            tracker.flush();
        }
    }
}
