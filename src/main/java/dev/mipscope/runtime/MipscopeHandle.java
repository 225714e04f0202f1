package dev.mipscope.runtime;

import dev.mipscope.api.ArenaVertices;
import dev.mipscope.api.CommandResult;
import dev.mipscope.api.ConsoleOverlay;
import dev.mipscope.api.DynamicObject;
import dev.mipscope.api.MeshMaterial;
import dev.mipscope.api.MeshObject;
import dev.mipscope.api.Mipscope;
import dev.mipscope.api.MipscopeStats;
import dev.mipscope.api.PredictedView;
import dev.mipscope.api.Reservation;
import dev.mipscope.api.StreamInRequest;
import dev.mipscope.api.StreamResult;
import dev.mipscope.api.StreamedLevel;
import dev.mipscope.api.StreamedObject;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.api.TextureUse;
import dev.mipscope.api.TriangleMesh;
import dev.mipscope.api.View;
import dev.mipscope.base.LoadedFiles;
import dev.mipscope.console.Console;
import dev.mipscope.console.output.Origin;
import dev.mipscope.diagnostics.shared.StreamingFigures;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.TextureInventory;
import dev.mipscope.streaming.policy.TextureSpec;
import dev.mipscope.texture.ReservedPoolSpace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The {@link Mipscope} that a host holds. It checks each call, and passes it on to the part of the {@link Engine} that
 * does it.
 */
final class MipscopeHandle implements Mipscope, LoadedFiles {
    /**
     * A host's handle to room that it has reserved in the pool, which the streamer treats as a texture that does not
     * stream.
     */
    private record ReservationHandle(StreamedTexture room) implements Reservation {
        @Override
        public boolean isGranted() {
            return room.residentMips() > 0;
        }

        @Override
        public void close() {
            room.close();
        }
    }

    private final Engine engine;
    private final CallGuard guard;
    private final Console console;
    private final Streamer streamer;

    /** Holds the objects that the host adds outside any level. */
    private final LevelHandle noLevel;

    MipscopeHandle(Engine engine) {
        this.engine = engine;
        guard = engine.guard;
        console = engine.console;
        streamer = engine.streamer();
        noLevel = new LevelHandle(engine, "");
    }

    @Override
    public List<StreamedTexture> loadTextures(List<TextureRequest> requests) {
        guard.checkUsable();
        noteImages(requests);
        return engine.textures.load(requests);
    }

    @Override
    public CompletableFuture<List<StreamedTexture>> loadTexturesInBackground(List<TextureRequest> requests) {
        noteImages(requests);
        return engine.textures.loadInBackground(requests);
    }

    @Override
    public void writePack(Path folder) throws IOException {
        guard.checkUsable();
        engine.textures.writePack(folder);
    }

    @Override
    public boolean isPacked(String name) {
        return engine.packs.has(name);
    }

    /** Records the requests' files as loaded, so that no command writes over them. */
    private void noteImages(List<TextureRequest> requests) {
        noteLoaded(requests.stream().map(TextureRequest::file).toList());
    }

    @Override
    public void noteLoaded(Collection<Path> files) {
        console.loadedFiles().noteLoaded(files);
    }

    @Override
    public void noteLoadable(Supplier<Collection<Path>> files) {
        console.loadedFiles().noteLoadable(files);
    }

    @Override
    public Reservation reserve(String name, long sizeBytes) {
        guard.checkUsable();
        TextureInventory inventory = streamer.inventory();
        // The 0 is the number of cinematic mips.
        ManagedTexture room = inventory.addTexture(new TextureSpec(
                name, ReservedPoolSpace.of(sizeBytes), "TEXTUREGROUP_RenderTarget", 0, TextureSpec.Look.DATA));
        return new ReservationHandle(
                new StreamedTextureHandle(engine, room, Optional.empty(), () -> inventory.removeTexture(room)));
    }

    @Override
    public ArenaVertices addVertices(String name, float[] vertices) {
        guard.checkContext();
        return new VerticesHandle(engine, name, vertices);
    }

    @Override
    public StreamedObject addObject(String name, List<TextureUse> uses) {
        return noLevel.addObject(name, uses);
    }

    @Override
    public DynamicObject addDynamicObject(String name, List<TextureUse> uses) {
        return noLevel.addDynamicObject(name, uses);
    }

    @Override
    public MeshObject addMesh(String name, TriangleMesh mesh, MeshMaterial material) {
        return noLevel.addMesh(name, mesh, material);
    }

    @Override
    public StreamedLevel addLevel(String name) {
        guard.checkUsable();
        return new LevelHandle(engine, name);
    }

    @Override
    public void setView(View view) {
        guard.checkUsable();
        streamer.setView(Arguments.viewpoint(view), Arguments.camera(view));
        streamer.views().setHeight(view.heightPixels());
        engine.scene.setView(view);
        if (engine.embedding != null) {
            engine.embedding.measuring.setSize(
                    view.camera().map(View.Camera::widthPixels).orElse(0), view.heightPixels());
        }
    }

    @Override
    public void cameraCut() {
        guard.checkUsable();
        streamer.cameraCut();
    }

    @Override
    public void boostView(float factor) {
        guard.checkUsable();
        streamer.views().boost(Arguments.factor("factor", factor));
    }

    @Override
    public void addView(View view, float boost, Duration time) {
        guard.checkUsable();
        streamer.views().add(Arguments.viewpoint(view), Arguments.factor("boost", boost), Arguments.seconds(time));
    }

    @Override
    public CompletableFuture<StreamResult> streamIn(StreamInRequest request) {
        guard.checkUsable();
        return engine.callbacks.follow(streamer.streamIns().start(Arguments.streamIn(engine, request)));
    }

    @Override
    public void set(String key, String value) {
        engine.edit(settings -> settings.set(key, value));
    }

    @Override
    public void execute(String commands) {
        guard.checkUsable();
        console.submit(commands, Origin.SCRIPT);
    }

    @Override
    public void execute(String commands, Consumer<CommandResult> results) {
        guard.checkUsable();
        Objects.requireNonNull(results, "results");
        console.ask(commands, answer -> engine.callbacks.add(() -> results.accept(HostCommands.resultOf(answer))));
    }

    @Override
    public MipscopeStats stats() {
        guard.checkUsable();
        return StreamingFigures.of(streamer);
    }

    @Override
    public void addCommand(String usage, String summary, Function<List<String>, String> handler) {
        guard.checkUsable();
        HostCommands.add(console.registry(), usage, summary, handler);
    }

    @Override
    public boolean quitRequested() {
        guard.checkUsable();
        return console.quitRequested();
    }

    @Override
    public int measureBuffer() {
        guard.checkContext();
        return engine.requireEmbedding().measuring.measureBuffer();
    }

    @Override
    public Optional<PredictedView> predictedView(int widthPixels) {
        guard.checkContext();
        if (widthPixels < 1) {
            throw new IllegalArgumentException("widthPixels=" + widthPixels);
        }
        return engine.requireEmbedding().measuring.predictedView(widthPixels);
    }

    @Override
    public boolean isSampledFrame() {
        guard.checkUsable();
        return engine.embedding != null && engine.embedding.measuring.shaderLog.isLogging();
    }

    @Override
    public ConsoleOverlay overlay() {
        return engine.requireEmbedding().overlay;
    }

    @Override
    public void update() {
        engine.update();
    }

    @Override
    public StreamResult streamAll(Duration timeLimit) {
        guard.checkContext();
        return engine.streamAll(Arguments.seconds(timeLimit));
    }

    @Override
    public void streamTails() {
        guard.checkContext();
        streamer.loadTails();
        engine.notifyHost();
    }

    @Override
    public void close() {
        engine.close();
    }
}
