package dev.mipscope.diagnostics;

import dev.mipscope.console.Console;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.texture.cache.TextureCache;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** Puts every diagnostic command into a console. */
public final class Diagnostics {
    private Diagnostics() {}

    /** Returns the tracker, which needs a call each frame. The host may change after the commands have been made. */
    public static Tracker register(
            Console console,
            Streamer streamer,
            GpuUpkeep upkeep,
            LiveConfig config,
            LoadHistory history,
            BackgroundLoads loads,
            Supplier<Host> host,
            DoubleSupplier seconds) {
        NameLookup names = new NameLookup(streamer.inventory(), host);
        GroupNames groups = new GroupNames(config.stack()::current);
        StatCommands stats = new StatCommands(streamer, config, host);
        ArenaCommands arena = new ArenaCommands(upkeep.arena, host);
        ListCommands lists = new ListCommands(streamer, groups, names);
        Tracker tracker = new Tracker(console, streamer, names, seconds);
        SettingCommands settings = new SettingCommands(config, names);
        console.registry()
                .add(
                        "Asking the streamer",
                        stats.streaming(),
                        DetailsCommand.of(streamer, host),
                        GraphsCommand.of(streamer, history, host),
                        PoolMapCommand.of(streamer, host),
                        stats.none(),
                        lists.streamingTextures(),
                        lists.allTextures(),
                        new Investigation(streamer, config, names, host).command(),
                        tracker.track(),
                        tracker.untrack(),
                        tracker.list());
        console.registry()
                .add(
                        "Measuring",
                        MeasureCommand.of(streamer, config, host),
                        new ExpectCommand(console, streamer, loads, host, stats::fields).command(),
                        stats.reset());
        console.registry().add("Streaming ahead", StreamAllCommand.of(console, streamer, loads, host));
        console.registry().add("Streaming ahead", new AheadCommands(console, streamer, names, groups).all());
        console.registry().add("The pool", new PoolCommands(streamer, config).all());
        console.registry()
                .add(
                        "GPU memory",
                        GpuStatCommand.of(upkeep.gpu, host),
                        FrameStatCommand.of(upkeep.gpu, host),
                        arena.stat(),
                        arena.defragment(),
                        ResourceList.of(upkeep.gpu));
        console.registry().add("GPU memory", new ResourceCommands(upkeep, console).all());
        console.registry()
                .add(
                        "Settings",
                        settings.get(),
                        settings.set(),
                        settings.setTexture(),
                        settings.setObject(),
                        settings.reload());
        return tracker;
    }

    /** Adds the commands that write files or look after the cache. */
    public static void registerFileCommands(
            Console console, Streamer streamer, Gpu gpu, TextureCache cache, LiveConfig config, Supplier<Host> host) {
        console.registry().add("Settings", SaveConfigCommand.of(config.stack(), streamer.inventory()));
        console.registry()
                .add(
                        "Textures and the cache",
                        new DumpCommand(gpu, new NameLookup(streamer.inventory(), host)).command(),
                        CacheCommands.stat(cache, config),
                        CacheCommands.clear(cache));
    }
}
