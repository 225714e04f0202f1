package dev.mipscope.api;

import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * The choices that are made before a {@link Mipscope} opens. Get one from {@link Mipscope#builder}.
 * Only Mipscope extends this.
 */
public abstract class MipscopeBuilder {
    /** Hosts call {@link Mipscope#builder} instead. */
    protected MipscopeBuilder() {}

    /**
     * Adds an ini file, whose settings win over the defaults and over earlier files. Mipscope watches it, and applies each
     * save while it runs.
     */
    public abstract MipscopeBuilder ini(Path file);

    /**
     * Chooses one of the ini files' profiles, such as {@code Low} for {@code [Profile Low]}. Its settings win over the
     * rest of the files.
     */
    public abstract MipscopeBuilder profile(String name);

    /** Sets one key of the ini file, which wins over the files and the profile. A bad key or value makes opening fail. */
    public abstract MipscopeBuilder set(String key, String value);

    /** Keeps cooked textures in this folder instead of in the user's cache folder. */
    public abstract MipscopeBuilder cacheFolder(Path folder);

    /**
     * Adds a pack that {@link Mipscope#writePack} wrote. Requests that it holds are answered from it, without reading
     * their sources or the cache. Later packs win.
     *
     * @param place the pack's folder, or a zip or jar file that holds any number of packs. Opening fails if it has none
     */
    public abstract MipscopeBuilder pack(Path place);

    /**
     * Adds a pack like {@link #pack}, from a folder such as {@code textures} among the resources of this thread's context
     * class loader.
     */
    public abstract MipscopeBuilder packResource(String folder);

    /**
     * Sends each line of answers, events and warnings to a consumer, on the thread that opens Mipscope. Standard output,
     * where they go by default, then gets them only if the terminal is attached.
     */
    public abstract MipscopeBuilder output(Consumer<String> lineConsumer);

    /**
     * Sends the same as {@link #output} to a logger, each message whole and with its level: {@code ERROR} for errors and
     * failed commands, {@code WARNING} for warnings, {@code INFO} for answers and news, and {@code DEBUG} for the echo of
     * a command.
     */
    public abstract MipscopeBuilder logger(System.Logger logger);

    /**
     * Attaches the console to the standard streams: a prompt with completion and history on a terminal, and plain lines
     * on a pipe. The prompt takes Ctrl+C, so heed {@link Mipscope#quitRequested}.
     */
    public abstract MipscopeBuilder attachTerminal();

    /**
     * Opens Mipscope on the calling thread's current OpenGL context. That needs OpenGL 3.3, or 3.2 with 3.3's features as
     * extensions, and LWJGL's {@code GL.createCapabilities} must have been called.
     *
     * @throws MipscopeException if a setting or a pack is bad, an LWJGL module is missing, or the context will not do
     */
    public abstract Mipscope open() throws MipscopeException;

    /**
     * Opens the real streamer over simulated storage, with no GPU, as for a test. Each update is a sixtieth of a second,
     * and the same calls always give the same results.
     *
     * @throws MipscopeException if a setting or a pack is bad
     */
    public abstract Mipscope openSimulated() throws MipscopeException;

    /** Returns the text of {@link Mipscope#glslInclude}. */
    protected abstract String glslInclude();
}
