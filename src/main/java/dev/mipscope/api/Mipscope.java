package dev.mipscope.api;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The streaming runtime, as a host program sees it. Load textures and say where they are used. Then, in each frame, set
 * the view, call {@link #update}, and draw with {@link StreamedTexture#glName}. Every call leaves the OpenGL state as it
 * was.
 *
 * <pre>{@code
 * try (Mipscope mipscope = Mipscope.builder().set("PoolSize", "256").open()) {
 *     TextureRequest request = TextureRequest.ofFile("brick", TextureKind.COLOR, Path.of("brick.png"));
 *     StreamedTexture brick = mipscope.loadTextures(List.of(request)).get(0);
 *     List<Patch> patches = Patch.ofTriangles(positions, uvs, indices, 4);
 *     mipscope.addObject("wall", List.of(new TextureUse(brick, "Brick", "baseColor", patches)));
 *     while (running) {
 *         mipscope.setView(new View(x, y, z, heightPixels, fovYRadians));
 *         mipscope.update();
 *         brick.markDrawn();
 *         glBindTexture(GL_TEXTURE_2D, brick.glName());
 *         drawWall();
 *     }
 * }
 * }</pre>
 *
 * <p>Make every call on the thread that opened this, with the same context current, unless the call says otherwise. The
 * same goes for the textures, objects and other handles that it returns. A call from another thread or on something closed
 * throws {@link IllegalStateException}, as does one that needs OpenGL when storage is {@linkplain
 * MipscopeBuilder#openSimulated simulated}. A negative time or factor, or a handle from another Mipscope, throws {@link
 * IllegalArgumentException}.
 *
 * <p>Three terms recur. The <em>pool</em> is the GPU memory that textures may take, which the setting {@code PoolSize}
 * limits. <em>Demand</em> is the mips that textures want; it is <em>estimated</em> from the distances of objects, and can
 * also be <em>measured</em> from the pixels that are drawn. A texture's <em>tail</em> is its smallest mips, which always
 * stay resident.
 *
 * <p>Only Mipscope implements this.
 */
public interface Mipscope extends AutoCloseable {
    /** Returns a builder that opens a Mipscope. */
    static MipscopeBuilder builder() {
        return ServiceLoader.load(MipscopeBuilder.class, Mipscope.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("META-INF/services/" + MipscopeBuilder.class.getName()
                        + " is not on the class path; keep it when you repackage Mipscope's jar"));
    }

    /**
     * Returns the GLSL with which a host's own shaders measure demand; see {@link #measureBuffer}. Put it after the {@code
     * #version} line (1.50 or later) of a fragment shader.
     */
    static String glslInclude() {
        return builder().glslInclude();
    }

    /**
     * Returns a texture for each request, in order. It blocks while it cooks, on all cores, the images that the cache
     * lacks; to cook is to decode an image, make its mips and compress them. Requests for the same image and use share one
     * texture. An image that cannot be read gives a placeholder and one warning. Mips arrive with the next updates, the
     * smallest first.
     *
     * @throws java.io.UncheckedIOException if a {@linkplain TextureRequest#asRequired required} image cannot be read.
     *     Nothing of the batch is then loaded
     */
    List<StreamedTexture> loadTextures(List<TextureRequest> requests);

    /**
     * Loads textures like {@link #loadTextures}, but cooks them while frames go on. Any thread may call this. The future
     * completes inside a later {@link #update} or {@link #streamAll}, so never wait for it on the thread that makes those
     * calls. It fails if a required image cannot be read, and is cancelled if Mipscope closes first.
     */
    CompletableFuture<List<StreamedTexture>> loadTexturesInBackground(List<TextureRequest> requests);

    /**
     * Writes the textures that are loaded now into a folder, as a {@linkplain MipscopeBuilder#pack pack} that a game ships in
     * place of their sources. It blocks, replaces the folder's earlier pack, and leaves out a host's own {@link MipSource}.
     * The pack answers a request with the same name, kind, alpha cutoff and flip, whose path below the folder that holds all
     * of the pack's images is the same too.
     *
     * @throws IOException if an image could not be read or a file written. The earlier pack is then still whole
     */
    void writePack(Path folder) throws IOException;

    /**
     * Returns whether one of the builder's {@linkplain MipscopeBuilder#pack packs} has a texture of this name. Any thread
     * may ask.
     */
    boolean isPacked(String name);

    /**
     * Sets part of the pool aside for textures that the host keeps itself, such as render targets. Commands list it as a
     * texture that does not stream.
     *
     * @param name the name under which commands list it
     * @param sizeBytes at most 1 GiB; rounded up to whole rows of a square RGBA8 image
     */
    Reservation reserve(String name, long sizeBytes);

    /**
     * Copies vertices of any layout into the buffer arena, which is one large OpenGL buffer of {@code ArenaSize} that the
     * first call allocates. While the arena is full, they get a buffer of their own.
     *
     * @param name the name under which commands list them
     * @throws IllegalArgumentException if there are no vertices
     * @throws IllegalStateException if the GPU has no room
     */
    ArenaVertices addVertices(String name, float[] vertices);

    /**
     * Adds an object that does not move. From now on its textures want mips by its distance from the views.
     *
     * @param name the name that commands know it by. One that is already taken gets a suffix
     * @param uses the object's textures, and where in the world each lies
     */
    StreamedObject addObject(String name, List<TextureUse> uses);

    /** Adds an object that can move. The arguments are those of {@link #addObject}. */
    DynamicObject addDynamicObject(String name, List<TextureUse> uses);

    /**
     * Adds an object by its triangles, from which Mipscope works out the patches. A name that is already taken gets a
     * suffix.
     *
     * <p>If the main view is {@linkplain View#of made of matrices}, each update also marks the textures in view as drawn,
     * and Mipscope draws the meshes into a small target of its own, from the camera and from where it is going. That
     * measures demand without any change to the host's shaders, and lets {@code InvestigateTexture} find what lies under
     * the crosshair. Add untextured meshes too, since they hide others. A host that calls {@link #measureBuffer} is
     * measured by that instead.
     */
    MeshObject addMesh(String name, TriangleMesh mesh, MeshMaterial material);

    /**
     * Adds an empty, visible level, which is a set of objects that are shown, hidden and unloaded together. Commands treat
     * levels of the same name, ignoring case, as one.
     */
    StreamedLevel addLevel(String name);

    /**
     * Sets the main view, for which demand is estimated until the view is set again. If the view {@linkplain
     * View#lookingAlong says where it looks}, Mipscope also streams for where the camera is going.
     */
    void setView(View view);

    /**
     * Says that the view is cut to another camera in this frame, so that Mipscope at once stops streaming for where the
     * old one was going. The call is optional: a jump that is not announced is never mistaken for motion either.
     */
    void cameraCut();

    /**
     * Multiplies the size that every texture is estimated to need for the main view; 2 asks for one more mip. It lasts for
     * the next update only, so call it in every frame to keep the boost.
     */
    void boostView(float factor);

    /**
     * Also streams for another view, such as where a teleport leads. At most 32 are kept: a further one takes the place of
     * that which would end first.
     *
     * @param boost multiplies the estimate for this view, as in {@link #boostView}; 1 leaves it as it is
     * @param time how long the view counts. It counts at least in the next update
     * @throws IllegalStateException if 32 have been added since the last update
     */
    void addView(View view, float boost, Duration time);

    /**
     * Streams in what a request names before it is needed, while frames go on. The future completes at the end of a later
     * {@link #update} or {@link #streamAll}, so never wait for it on this thread. It is cancelled if Mipscope closes
     * first.
     *
     * @throws IllegalArgumentException if the request names a texture group that does not exist
     */
    CompletableFuture<StreamResult> streamIn(StreamInRequest request);

    /**
     * Sets a key of the ini file, such as {@code PoolSize} or {@code TEXTUREGROUP_World.LODBias}, for the rest of the run.
     * The change applies before this returns, and no file is written.
     *
     * @throws IllegalArgumentException if the key or the value is not valid. The message says what is
     */
    void set(String key, String value);

    /**
     * Queues console commands, separated by semicolons or line ends, for the next update. Their answers go to the
     * {@linkplain MipscopeBuilder#output output}.
     */
    void execute(String commands);

    /**
     * Queues commands like {@link #execute(String)}, but their answers go to {@code results} and are not printed. Each comes
     * at the end of the update in which its command ends. A command that the user cancels before it starts has none.
     */
    void execute(String commands, Consumer<CommandResult> results);

    /** Returns the figures of {@code Stat Streaming} as they stand. It waits for nothing, so any frame may ask. */
    MipscopeStats stats();

    /**
     * Adds a console command, with help and completion of its name.
     *
     * @param usage its name and its parameters, optional ones last and in brackets: {@code Teleport x z [yaw]}
     * @param summary one line for {@code Help}
     * @param handler runs inside {@link #update}, gets the arguments that were typed and returns what to print. To refuse
     *     them it throws {@link IllegalArgumentException}
     * @throws IllegalArgumentException if the name is taken, or the usage does not have this form
     */
    void addCommand(String usage, String summary, Function<List<String>, String> handler);

    /**
     * Returns whether the user has typed {@code Quit}, or Ctrl+C or Ctrl+D at the prompt. No command runs after that, and
     * it is for the host to end the program.
     */
    boolean quitRequested();

    /**
     * Runs queued commands and moves streaming on by one frame. Call it once a frame, before drawing. Listeners, callbacks
     * and futures are served inside this call.
     *
     * @throws IllegalStateException if the driver has lost the context, or if a command or a callback calls this from
     *     inside an update
     */
    void update();

    /**
     * Lets this frame's draws measure demand, and returns the OpenGL name of the buffer that they log to. Bind it as the
     * shader storage buffer at {@code MIPSCOPE_BINDING}, 7 by default, for the main view's draws with {@link
     * #glslInclude}. It is valid until the next update. In a context without storage buffers the result is 0, which must
     * not be bound.
     */
    int measureBuffer();

    /**
     * Returns a small view to draw, if one is due, which measures demand where the camera is going. Call it once in each
     * frame that calls {@link #measureBuffer}, and draw the view before the next update. One is due only while the camera
     * moves and for a moment afterwards, at most twenty times a second.
     *
     * @param widthPixels the width of the main view's picture
     */
    Optional<PredictedView> predictedView(int widthPixels);

    /**
     * Returns whether the draws that follow this frame's {@link #measureBuffer} are logged. In the other frames a host may
     * use shaders without the log, which keep their early depth test.
     */
    boolean isSampledFrame();

    /** Returns the live panels and the drop-down console, which the host draws and sends keys to. They need OpenGL. */
    ConsoleOverlay overlay();

    /**
     * Blocks until background loads have ended and streaming has settled for the current views, or the time is up, and
     * returns which it was. Use it behind a loading screen. The textures of the Character groups load first. Like {@link
     * #update}, it may give textures new storage, and it serves listeners, callbacks and futures. Unlike {@link #update},
     * it may be called from a command's handler or a future's callback, as may {@link #streamTails}.
     */
    StreamResult streamAll(Duration timeLimit);

    /**
     * Blocks until every texture that has room for its tail has it, so that what was just loaded never shows a
     * placeholder. It is much quicker than {@link #streamAll}, and like it may give textures new storage.
     */
    void streamTails();

    /**
     * Stops the background threads, frees everything and restores the terminal. Call it before destroying the context, and
     * not from inside an update. A second call does nothing.
     */
    @Override
    void close();
}
