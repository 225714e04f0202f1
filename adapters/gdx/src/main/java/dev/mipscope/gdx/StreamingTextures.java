package dev.mipscope.gdx;

import com.badlogic.gdx.Gdx;
import dev.mipscope.api.Mipscope;
import dev.mipscope.api.StreamResult;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;

/** Loads the textures in batches, tells Mipscope which were drawn without a mesh, and runs its updates. */
final class StreamingTextures {
    /** A game that has asked about its loads for this long without ending a frame is waiting in a loop. */
    private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** After this many frames without their meshes, as on another screen, textures are no longer where they were. */
    private static final int STALE_FRAMES = 30;

    private record Batch(
            List<StreamingTexture> textures,
            List<TextureRequest> requests,
            CompletableFuture<List<StreamedTexture>> loaded) {}

    private final Mipscope mipscope;
    private final Consumer<StreamingTexture> dropUsers;
    private final Set<StreamingTexture> wanted = new LinkedHashSet<>();
    private final List<Batch> batches = new ArrayList<>();

    /** The textures that were bound since the last update, and whether a sprite batch bound each. */
    private final IdentityHashMap<StreamingTexture, Boolean> bound = new IdentityHashMap<>();

    private long boundInFrame;
    private long updatedInFrame = -2;
    private long followedInFrame;
    private long steppedAtNanos = System.nanoTime();
    private long updates;
    private boolean isUpdating;
    private boolean isClosed;

    /** {@code dropUsers} closes the objects that use a texture, which must come before closing it. */
    StreamingTextures(Mipscope mipscope, Consumer<StreamingTexture> dropUsers) {
        this.mipscope = mipscope;
        this.dropUsers = dropUsers;
    }

    void load(StreamingTexture texture) {
        wanted.add(texture);
    }

    void close(StreamingTexture texture, StreamedTexture streamed) {
        dropUsers.accept(texture);
        streamed.close();
    }

    /** Returns how many updates there have been. */
    long updates() {
        return updates;
    }

    /** Notes a draw. If the last frame that drew did not end with an update, this runs it, so that streaming goes on. */
    void beforeBinding(StreamingTexture texture, boolean isUntracked) {
        if (!bound.isEmpty() && boundInFrame != Gdx.graphics.getFrameId()) {
            endFrame(Gdx.graphics.getFrameId() - followedInFrame > STALE_FRAMES);
        }
        boundInFrame = Gdx.graphics.getFrameId();
        bound.merge(texture, isUntracked, Boolean::logicalOr);
    }

    /** Ends a frame. Call it after the frame's meshes have been followed. */
    void update() {
        followedInFrame = Gdx.graphics.getFrameId();
        endFrame(false);
    }

    private void endFrame(boolean areMeshesStale) {
        bound.forEach((texture, isUntracked) -> {
            if (isUntracked || areMeshesStale || texture.users == 0) {
                texture.requestAsAnyKind();
                StreamedTexture streamed = texture.streamed();
                if (streamed != null) {
                    streamed.markDrawnUntracked();
                }
            }
        });
        bound.clear();
        updatedInFrame = Gdx.graphics.getFrameId();
        step();
    }

    StreamResult streamAll(Duration timeLimit) {
        updates++;
        return mipscope.streamAll(timeLimit);
    }

    boolean isLoading() {
        return !wanted.isEmpty() || !batches.isEmpty();
    }

    /** Moves the loads on if the frames do not, as on a loading screen. Returns whether all have ended. */
    boolean pollLoading() {
        boolean haveFramesStopped =
                updatedInFrame < Gdx.graphics.getFrameId() - 1 || System.nanoTime() - steppedAtNanos > STALL_NANOS;
        if (isLoading() && (haveFramesStopped || isUpdating)) {
            stepBehindLoadingScreen();
        }
        return !isLoading();
    }

    void finishLoading() {
        while (isLoading()) {
            stepBehindLoadingScreen();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(isLoading() ? 2 : 0));
        }
    }

    /**
     * Moves the loads on without a frame. The last step also waits for the tails, so that the first frame shows no
     * placeholder.
     */
    private void stepBehindLoadingScreen() {
        if (isUpdating) {
            loadInsideCommand();
        } else {
            step();
        }
        if (!isLoading() && !isClosed) {
            mipscope.streamTails();
            updates++;
        }
    }

    /**
     * Loads all that is wanted, and blocks. A console command runs inside an update, and so cannot wait for the later
     * update that would hand over a background load.
     */
    private void loadInsideCommand() {
        for (Batch batch : batches) {
            if (!handOverIfLoaded(batch)) {
                batch.loaded().cancel(false);
                wanted.addAll(batch.textures());
            }
        }
        batches.clear();
        handOverIfLoaded(takeWanted(requests -> CompletableFuture.completedFuture(mipscope.loadTextures(requests))));
    }

    private Batch takeWanted(Function<List<TextureRequest>, CompletableFuture<List<StreamedTexture>>> load) {
        List<StreamingTexture> textures =
                wanted.stream().filter(texture -> !texture.isDisposed()).toList();
        List<TextureRequest> requests =
                textures.stream().map(StreamingTexture::request).toList();
        wanted.clear();
        return new Batch(textures, requests, load.apply(requests));
    }

    /** Closes Mipscope: now, or after the update if a console command asks for it. */
    void close() {
        isClosed = true;
        wanted.clear();
        batches.clear();
        if (!isUpdating) {
            mipscope.close();
        }
    }

    private void step() {
        if (isUpdating || isClosed) {
            return;
        }
        if (!wanted.isEmpty()) {
            batches.add(takeWanted(mipscope::loadTexturesInBackground));
        }
        isUpdating = true;
        try {
            mipscope.update();
        } finally {
            isUpdating = false;
            updates++;
            steppedAtNanos = System.nanoTime();
            if (isClosed) {
                mipscope.close();
            }
        }
        batches.removeIf(StreamingTextures::handOverIfLoaded);
    }

    private static boolean handOverIfLoaded(Batch batch) {
        boolean isLoaded = batch.loaded().isDone();
        for (int i = 0; isLoaded && i < batch.textures().size(); i++) {
            batch.textures()
                    .get(i)
                    .take(batch.requests().get(i), batch.loaded().join().get(i));
        }
        return isLoaded;
    }
}
