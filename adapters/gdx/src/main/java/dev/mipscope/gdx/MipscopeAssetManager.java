package dev.mipscope.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.assets.loaders.AssetLoader;
import com.badlogic.gdx.assets.loaders.FileHandleResolver;
import com.badlogic.gdx.assets.loaders.resolvers.InternalFileHandleResolver;
import com.badlogic.gdx.graphics.Camera;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.RenderableProvider;
import com.badlogic.gdx.graphics.g3d.particles.ParticleEffect;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.GdxRuntimeException;
import com.badlogic.gdx.utils.async.ThreadUtils;
import dev.mipscope.api.Mipscope;
import dev.mipscope.api.MipscopeBuilder;
import dev.mipscope.api.MipscopeException;
import dev.mipscope.api.StreamResult;
import dev.mipscope.api.View;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An asset manager whose models have streamed textures. Use it in place of {@link AssetManager}, and end each frame with
 * {@link #stream}:
 *
 * <pre>{@code
 * assets = new MipscopeAssetManager(Mipscope.builder());   // In create().
 * assets.stream(camera, instances);                        // Last in render().
 * }</pre>
 *
 * <p>A texture streams if it is loaded as a dependency of a {@link Model}, a 3D {@link ParticleEffect} or a scene of
 * gdx-gltf. All other assets, such as a GUI's images, load as usual. Make it, update it and dispose of it on the thread
 * that renders.
 */
public final class MipscopeAssetManager extends AssetManager {
    private static final Set<String> MODEL_TYPES =
            Set.of(Model.class.getName(), ParticleEffect.class.getName(), GltfScenes.ASSET_TYPE);

    private final Mipscope mipscope;
    private final FollowedScene scene;
    private final StreamingTextures textures;
    private final StreamingTextureLoader textureLoader;
    private final ConsoleInput console;
    private final Set<String> loadingModels = ConcurrentHashMap.newKeySet();
    private boolean isClearing;
    private boolean isDisposed;

    /**
     * Opens Mipscope on the current context, and finds assets among the internal files.
     *
     * @throws GdxRuntimeException saying why, if a setting is bad or the context will not do
     */
    public MipscopeAssetManager(MipscopeBuilder builder) {
        this(new InternalFileHandleResolver(), builder);
    }

    /** Opens Mipscope, and finds assets with a resolver. */
    public MipscopeAssetManager(FileHandleResolver resolver, MipscopeBuilder builder) {
        super(resolver);
        try {
            mipscope = builder.open();
        } catch (MipscopeException e) {
            throw new GdxRuntimeException(e.getMessage(), e);
        }
        scene = new FollowedScene(mipscope);
        textures = new StreamingTextures(mipscope, scene::dropUsersOf);
        textureLoader = new StreamingTextureLoader(resolver, textures);
        console = new ConsoleInput(mipscope.overlay());
    }

    /** Returns the runtime, for commands, figures and packs. Disposing of this manager closes it. */
    public Mipscope mipscope() {
        return mipscope;
    }

    /**
     * Streams for what a camera sees, and draws the panels and the console over the frame. Call it last in each frame. The
     * picture is taken to be the largest of the camera's shape that fits the window. It does nothing once the manager is
     * disposed of, as when the frame has switched screens.
     *
     * @param world everything that the game might draw, such as its model instances, whether or not it is in view. What was
     *     in it last time and is now missing has been removed
     */
    public void stream(Camera camera, Iterable<? extends RenderableProvider> world) {
        stream(camera, world, heightInWindow(camera));
    }

    /** Like {@link #stream(Camera, Iterable)}, for a picture of another height, such as a frame buffer's. */
    public void stream(Camera camera, Iterable<? extends RenderableProvider> world, int heightPixels) {
        if (isDisposed) {
            return;
        }
        follow(camera, world, heightPixels);
        console.update();
        textures.update();
        // A console command may have disposed of the manager.
        if (!isDisposed) {
            endFrame();
        }
    }

    private void endFrame() {
        if (Gdx.graphics.getBackBufferWidth() > 0 && Gdx.graphics.getBackBufferHeight() > 0) {
            mipscope.overlay()
                    .draw(
                            Gdx.graphics.getBackBufferWidth(),
                            Gdx.graphics.getBackBufferHeight(),
                            Gdx.graphics.getBackBufferScale());
        }
        if (mipscope.quitRequested()) {
            Gdx.app.exit();
        }
    }

    /** Blocks until what a camera sees is sharp or the time is up, as behind a loading screen. */
    public StreamResult streamAll(Camera camera, Iterable<? extends RenderableProvider> world, Duration timeLimit) {
        scene.copyCachesInNextPass();
        // The first look finds the textures that are yet to be loaded, and the second puts them on their meshes.
        follow(camera, world, heightInWindow(camera));
        textures.finishLoading();
        follow(camera, world, heightInWindow(camera));
        return textures.streamAll(timeLimit);
    }

    private void follow(Camera camera, Iterable<? extends RenderableProvider> world, int heightPixels) {
        scene.follow(world);
        // A minimised window has no size, and keeps the view that it had.
        if (heightPixels > 0 && camera.viewportWidth > 0 && camera.viewportHeight > 0) {
            int widthPixels = Math.max(1, Math.round(heightPixels * camera.viewportWidth / camera.viewportHeight));
            try {
                mipscope.setView(View.of(camera.view.val, camera.projection.val, widthPixels, heightPixels));
            } catch (IllegalArgumentException noCamera) {
                // libGDX draws nothing and goes on, as when a camera looks along its own up. The last view holds.
            }
        }
    }

    private static int heightInWindow(Camera camera) {
        return Math.min(
                Gdx.graphics.getBackBufferHeight(),
                Math.round(Gdx.graphics.getBackBufferWidth() * camera.viewportHeight / camera.viewportWidth));
    }

    /** The manager asks this for each asset that it starts to load, a model before its textures. */
    @Override
    public <T> @Nullable AssetLoader<?, ?> getLoader(Class<T> type, @Nullable String fileName) {
        if (fileName != null && MODEL_TYPES.contains(type.getName())) {
            loadingModels.add(fileName);
        } else if (fileName != null
                && type == Texture.class
                && StreamingTextureLoader.reads(fileName)
                && isOfLoadingModel(fileName)) {
            return textureLoader;
        }
        return super.getLoader(type, fileName);
    }

    private boolean isOfLoadingModel(String fileName) {
        for (String model : loadingModels) {
            Array<String> dependencies = getDependencies(model);
            if (dependencies != null && dependencies.contains(fileName, false)) {
                return true;
            }
        }
        return false;
    }

    @Override
    protected <T> void addAsset(String fileName, Class<T> type, T asset) {
        super.addAsset(fileName, type, asset);
        loadingModels.remove(fileName);
        if (asset instanceof Model model) {
            model.materials.forEach(StockMaterials::requestTextures);
        } else if (type.getName().equals(GltfScenes.ASSET_TYPE)) {
            GltfScenes.modelsOf(asset).forEach(model -> model.materials.forEach(StockMaterials::requestTextures));
        } else if (asset instanceof ParticleEffect && getDependencies(fileName) != null) {
            // An effect's batches have no material to ask, and its first burst must not be grey squares.
            for (String dependency : getDependencies(fileName)) {
                if (this.<Object>get(dependency, false) instanceof StreamingTexture texture) {
                    texture.requestAsAnyKind();
                }
            }
        }
    }

    /** Also waits for the models' textures to be cooked, so that a loading screen covers that. */
    @Override
    public synchronized boolean update() {
        boolean isLoaded = super.update();
        return isLoaded && textures.pollLoading();
    }

    @Override
    public synchronized boolean isFinished() {
        return super.isFinished() && !textures.isLoading();
    }

    @Override
    public void finishLoading() {
        while (!super.update()) {
            ThreadUtils.yield();
        }
        if (!isClearing) {
            textures.finishLoading();
        }
    }

    /** Does not wait for the cooking of textures that it is about to dispose of. */
    @Override
    public void clear() {
        isClearing = true;
        try {
            super.clear();
        } finally {
            isClearing = false;
        }
    }

    /** Disposes of all assets, closes Mipscope, and gives the game its keyboard back. */
    @Override
    public void dispose() {
        if (!isDisposed) {
            isDisposed = true;
            try {
                console.release();
                super.dispose();
            } finally {
                textures.close();
            }
        }
    }
}
