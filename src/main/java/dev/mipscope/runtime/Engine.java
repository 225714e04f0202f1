package dev.mipscope.runtime;

import dev.mipscope.api.Mipscope;
import dev.mipscope.api.StreamResult;
import dev.mipscope.api.StreamedObject;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.config.Config;
import dev.mipscope.config.Settings;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.console.Console;
import dev.mipscope.console.output.Output;
import dev.mipscope.diagnostics.Diagnostics;
import dev.mipscope.diagnostics.host.HostServices;
import dev.mipscope.diagnostics.host.SettingsAccess;
import dev.mipscope.diagnostics.pool.EventLog;
import dev.mipscope.diagnostics.pool.StreamAllCommand;
import dev.mipscope.diagnostics.survey.LatestSurvey;
import dev.mipscope.feedback.mesh.HostScene;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.arena.ArenaSettings;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.DeviceFeature;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.runtime.load.TextureLoader;
import dev.mipscope.streaming.BackgroundLoads;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.measure.DemandScale;
import dev.mipscope.streaming.status.SettleResult;
import dev.mipscope.texture.cache.TextureCache;
import dev.mipscope.texture.pack.Packs;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Wires a device, the streamer, the vertex arena, the settings and the commands together, and runs each frame. A host
 * sees only its {@link #api}; the other public methods are for the viewer. Owned by the frame thread.
 */
public final class Engine implements AutoCloseable {
    /**
     * The things that an engine is made from.
     *
     * @param device the device, which the engine closes
     * @param fixedStep whether each frame lasts a sixtieth of a second, so that the run repeats exactly
     * @param frames the frame number and the time, which the engine advances and {@code console} reads
     */
    public record Parts(
            Device device,
            boolean fixedStep,
            ConfigStack settings,
            Path cacheFolder,
            Console console,
            FrameClock frames) {}

    final CallGuard guard = new CallGuard();
    final HostScene scene = new HostScene();
    final HostCallbacks callbacks = new HostCallbacks();
    final Packs packs = new Packs();
    final Console console;
    final TextureLoading textures;

    /** The parts that need a host's OpenGL context. It is null in the viewer and on simulated storage. */
    @Nullable
    Embedding embedding;

    private final FrameClock frames;
    private final Gpu gpu;
    private final BufferArena arena;
    private final GpuUpkeep upkeep;
    private final Streamer streamer;
    private final LiveConfig config;
    private final LoadedImages images;
    private final BackgroundLoads loads;
    private final Diagnostics diagnostics;
    private final Mipscope api;
    private FrameHooks hooks = new FrameHooks() {};
    private volatile HostServices services = HostServices.withoutPicture();
    private Runnable afterClosing = () -> {};

    /** Whether an update blocks until the next command arrives, for as long as an input is open. */
    private boolean awaitsInput;

    private long updateCount;

    /** The latest id that {@link #newMeasureId} gave out. Ids start at 1. */
    private int lastMeasureId;

    public Engine(Parts parts) throws OutOfDeviceMemoryException {
        console = parts.console();
        frames = parts.frames();
        Output output = console.output();
        ConfigStack settings = parts.settings();
        settings.reportFilesTo(console.loadedFiles());
        Config initial = settings.current();

        gpu = new Gpu(parts.device(), parts.fixedStep());
        Clock clock = frames.start(parts.fixedStep());
        streamer = new Streamer(gpu, clock, initial, new EventLog(output));
        arena = new BufferArena(gpu, ArenaSettings.of(initial));
        upkeep = new GpuUpkeep(gpu, arena, initial, output, () -> hooks.remakeContext());

        TextureCache cache = new TextureCache(parts.cacheFolder(), InstantSource.system());
        TextureLoader loader =
                new TextureLoader(cache, packs, gpu.device().caps().has(DeviceFeature.BPTC));
        TextureCatalog catalog = new TextureCatalog(this, settings::current, output);
        textures = new TextureLoading(catalog, loader, settings::current, output);
        images = new LoadedImages(catalog, textures, loader, streamer, output);
        config = new LiveConfig(settings, streamer, upkeep, textures, images, output);
        loads = new BackgroundLoads(streamer, clock, () -> textures.update(frames.isFixedStep()) || hooks.pollLevels());

        diagnostics = new Diagnostics(
                console,
                new Diagnostics.Subjects(
                        clock,
                        streamer,
                        loads,
                        gpu,
                        arena,
                        cache,
                        config,
                        () -> services,
                        () -> hooks.whileBlocked(),
                        upkeep::resetDevice,
                        NoneDevice::new));
        api = new MipscopeHandle(this);
    }

    /** Returns this engine's public API. Closing the returned object closes the engine. */
    public Mipscope api() {
        return api;
    }

    /** Ends the previous frame and starts the next: applies saved settings, runs the queued commands and moves streaming on. */
    public void update() {
        guard.checkContext();
        guard.checkNotUpdating("update");
        guard.setUpdating(true);
        try {
            advanceFrame();
        } finally {
            guard.setUpdating(false);
        }
    }

    private void advanceFrame() {
        if (updateCount++ > 0) {
            streamer.endFrame();
            gpu.timeline().endFrame();
            frames.nextFrame();
        }
        upkeep.update(frames.seconds());
        streamer.beginFrame();
        config.poll();
        textures.update(frames.isFixedStep());
        hooks.beforeCommands();
        drainCommands();
        upkeep.requireDevice();
        diagnostics.beforeStreaming();
        streamer.update();
        diagnostics.afterStreaming();
        scene.markDrawn(streamer.inventory());
        if (embedding != null) {
            embedding.measuring.sampleMeshes();
        }
        notifyHost();
    }

    private void drainCommands() {
        if (!awaitsInput) {
            console.drain();
            return;
        }
        try {
            console.drainAwaitingInput();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            console.requestQuit();
        }
    }

    /** Runs the host's listeners and callbacks. Call it last, where an exception from them can harm no command. */
    void notifyHost() {
        if (embedding != null) {
            embedding.announceNewStorage();
        }
        callbacks.deliver();
    }

    /** Blocks until background loads have ended and streaming has settled, or the time is up. */
    StreamResult streamAll(double limitSeconds) {
        scene.markDrawn(streamer.inventory());
        if (embedding != null) {
            embedding.measuring.chooseSampler();
        }
        SettleResult settled = loads.settle(limitSeconds, () -> false);
        notifyHost();
        return settled.outcome();
    }

    /**
     * Blocks while it loads the tails of a level that has just been added, and then the mips that the view wants. The
     * second step takes at most {@code LoadMapTimeLimit}, and is skipped if that is 0.
     */
    public void streamInAtLoad() {
        streamer.loadTails();
        double limitSeconds = config().get(Settings.LOAD_MAP_TIME_LIMIT);
        if (limitSeconds > 0) {
            SettleResult settled = streamer.settle(limitSeconds, () -> {
                hooks.whileBlocked();
                return console.quitRequested();
            });
            console.output()
                    .info("Stream-in at load: "
                            + StreamAllCommand.describe(settled).text());
        }
    }

    /** Changes the settings, and applies the change before it returns. */
    public void edit(SettingsAccess.Edit edit) {
        guard.checkContext();
        try {
            config.edit(edit);
        } catch (ConfigException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** Sets the hooks through which each update calls the program that drives this engine. */
    public void setFrameHooks(FrameHooks newHooks) {
        hooks = newHooks;
    }

    /**
     * Sets what commands can ask of the program that draws, such as its panels or the surfaces under a pixel. Until
     * this is called, they act as if nothing were drawn.
     */
    public void setServices(HostServices newServices) {
        services = newServices;
    }

    /** Makes an update wait for the next piped line, so that commands land on the same frames in every run. */
    public void awaitInputBetweenFrames() {
        awaitsInput = true;
    }

    /** Hands each new config to the viewer, as soon as it applies. */
    public void followSettings(Consumer<Config> follower) {
        config.followWith(follower);
    }

    public Gpu gpu() {
        return gpu;
    }

    /** Returns the arena that holds meshes' vertices. The first call allocates its GPU memory. */
    public BufferArena arena() {
        return upkeep.openArena();
    }

    public Streamer streamer() {
        return streamer;
    }

    public Config config() {
        return config.current();
    }

    /** Returns the layers of the settings, for reading. */
    public ConfigStack settings() {
        return config.stack();
    }

    /** Returns what is wrong with the ini files as they were last saved, if anything. */
    public Optional<String> savedSettingsFault() {
        return config.savedFault();
    }

    public LoadedImages images() {
        return images;
    }

    /** Returns the streamer's texture behind a handle, which a renderer binds to draw. */
    public ManagedTexture binding(StreamedTexture texture) {
        return StreamedTextureHandle.unwrap(this, texture);
    }

    /** Returns the factor by which the measured demand of an object's draws is multiplied. */
    public DemandScale demandScale(StreamedObject object) {
        return ObjectHandle.demandScale(object);
    }

    /** Returns the textures that TrackTexture follows. */
    public Set<ManagedTexture> tracked() {
        return diagnostics.tracked();
    }

    /** Stops tracking while a scene is replaced by its next version, whose textures of the same names are then tracked. */
    public LoadedImages.Scope keepTracking() {
        return diagnostics.suspendTracking()::run;
    }

    /** Returns the holder of the open scene's last survey, which is a count of pixels at many places in the scene. */
    public LatestSurvey latestSurvey() {
        return diagnostics.latestSurvey();
    }

    @Override
    public void close() {
        if (guard.isClosed()) {
            return;
        }
        guard.checkMayFree();
        guard.checkNotUpdating("close");
        if (embedding != null) {
            embedding.close();
        }
        guard.markClosed();
        try {
            closeParts();
        } finally {
            afterClosing.run();
            callbacks.deliverStreamIns();
        }
    }

    private void closeParts() {
        // The packs close after the streamer, which waits for its reads.
        try (gpu;
                packs;
                arena;
                streamer;
                config;
                textures) {
            diagnostics.close();
        }
        upkeep.reportLeaks();
    }

    /** Adds the parts that need a host's OpenGL context. Call it once, before the first update. */
    void embed(Embedding newEmbedding) {
        embedding = newEmbedding;
        guard.watch(newEmbedding.context);
        setFrameHooks(newEmbedding);
        setServices(newEmbedding.services());
    }

    /** Returns the {@link #embedding} for a call that needs OpenGL, and throws if there is none. */
    Embedding requireEmbedding() {
        guard.checkUsable();
        if (embedding == null) {
            throw new IllegalStateException("this needs OpenGL, but Mipscope was not opened on the host's context");
        }
        return embedding;
    }

    /**
     * Returns a new id, by which a host's shaders name a texture when they log its use through {@code host.glsl}.
     * Simulated storage has no shaders, but the ids still differ.
     */
    int newMeasureId(ManagedTexture texture, SamplerDesc requested) {
        lastMeasureId++;
        if (embedding != null) {
            embedding.measuring.shaderLog.register(lastMeasureId, texture, requested);
        }
        return lastMeasureId;
    }

    void forgetMeasureId(int id) {
        if (embedding != null) {
            embedding.measuring.shaderLog.forget(id);
        }
    }

    /** Returns how many updates have begun. */
    long updateCount() {
        return updateCount;
    }

    /** Sets what runs after the engine's own parts have closed, which may still log as they do. */
    void afterClosing(Runnable last) {
        afterClosing = last;
    }
}
