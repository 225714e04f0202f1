package dev.mipscope.runtime;

import dev.mipscope.api.Mipscope;
import dev.mipscope.api.MipscopeBuilder;
import dev.mipscope.api.MipscopeException;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ConfigLoader;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.gpu.ShaderSources;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.gl.HostContext;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.texture.cache.TextureCache;
import dev.mipscope.texture.pack.Packs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** The implementation of {@link MipscopeBuilder}, which {@link Mipscope#builder} finds as a service. */
public final class EngineBuilder extends MipscopeBuilder {
    /** A place on disk or on the class path that holds a pack, which is a set of textures cooked for shipping. */
    private interface PackPlace {
        void addTo(Packs packs) throws IOException;
    }

    private final List<PackPlace> packPlaces = new ArrayList<>();
    private final ConfigLoader config = ConfigLoader.forHost();
    private Path cacheFolder = TextureCache.defaultFolder();
    private Optional<Consumer<String>> lines = Optional.empty();
    private Optional<System.Logger> logger = Optional.empty();
    private boolean attachesTerminal;

    @Override
    public MipscopeBuilder ini(Path file) {
        config.iniFiles(List.of(Objects.requireNonNull(file, "file")));
        return this;
    }

    @Override
    public MipscopeBuilder profile(String name) {
        config.profile(name);
        return this;
    }

    @Override
    public MipscopeBuilder set(String key, String value) {
        config.settings(List.of(key + "=" + value));
        return this;
    }

    @Override
    public MipscopeBuilder cacheFolder(Path folder) {
        cacheFolder = Objects.requireNonNull(folder, "folder");
        return this;
    }

    @Override
    public MipscopeBuilder pack(Path place) {
        Objects.requireNonNull(place, "place");
        packPlaces.add(packs -> packs.add(place));
        return this;
    }

    @Override
    public MipscopeBuilder packResource(String folder) {
        Objects.requireNonNull(folder, "folder");
        ClassLoader loader = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), ClassLoader.getSystemClassLoader());
        packPlaces.add(packs -> packs.addResource(loader, folder));
        return this;
    }

    @Override
    public MipscopeBuilder output(Consumer<String> lineConsumer) {
        lines = Optional.of(lineConsumer);
        return this;
    }

    @Override
    public MipscopeBuilder logger(System.Logger newLogger) {
        logger = Optional.of(newLogger);
        return this;
    }

    @Override
    public MipscopeBuilder attachTerminal() {
        attachesTerminal = true;
        return this;
    }

    @Override
    public Mipscope open() throws MipscopeException {
        requireStb();
        return open(/* simulated= */ false);
    }

    @Override
    public Mipscope openSimulated() throws MipscopeException {
        return open(/* simulated= */ true);
    }

    @Override
    protected String glslInclude() {
        return ShaderSources.expand("host.glsl");
    }

    /**
     * Fails at once if LWJGL's stb module is missing. Otherwise images would become placeholders and the overlay would
     * throw, long after the mistake was made.
     */
    private static void requireStb() throws MipscopeException {
        try {
            Class.forName("org.lwjgl.stb.STBImage");
        } catch (ClassNotFoundException | LinkageError e) {
            throw new MipscopeException(new IllegalStateException(
                    "Mipscope needs org.lwjgl:lwjgl-stb and its natives, in the version of the other LWJGL modules ("
                            + e + ").",
                    e));
        }
    }

    private Mipscope open(boolean simulated) throws MipscopeException {
        Engine engine = openEngine(simulated);
        try {
            for (PackPlace place : packPlaces) {
                place.addTo(engine.packs);
            }
            return engine.api();
        } catch (IOException e) {
            engine.close();
            throw new MipscopeException(e);
        }
    }

    private Engine openEngine(boolean simulated) throws MipscopeException {
        HostConsole console = new HostConsole(attachesTerminal, lines, logger, cacheFolder);
        try {
            ConfigStack stack = config.load(console.console.output()::warning);
            Engine engine = simulated ? onSimulatedStorage(stack, console) : onCurrentContext(stack, console);
            engine.afterClosing(console::close);
            console.startInput();
            return engine;
        } catch (ConfigException | DeviceUnavailableException | OutOfDeviceMemoryException e) {
            console.close();
            throw new MipscopeException(e);
        }
    }

    private Engine onSimulatedStorage(ConfigStack stack, HostConsole console) throws OutOfDeviceMemoryException {
        // A simulated run has a fixed time step.
        Engine engine = new Engine(
                new Engine.Parts(new NoneDevice(), true, stack, cacheFolder, console.console, console.frames));
        engine.setFrameHooks(console);
        return engine;
    }

    private Engine onCurrentContext(ConfigStack stack, HostConsole console)
            throws DeviceUnavailableException, OutOfDeviceMemoryException {
        HostContext context = HostContext.join();
        try {
            // A host's frames follow the wall clock, with no fixed step.
            Engine engine = new Engine(
                    new Engine.Parts(context.device(), false, stack, cacheFolder, console.console, console.frames));
            engine.embed(new Embedding(engine, context, console));
            return engine;
        } catch (OutOfDeviceMemoryException e) {
            context.device().close();
            context.close();
            throw e;
        }
    }
}
