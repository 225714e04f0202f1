package dev.mipscope.jme;

import com.jme3.app.Application;
import com.jme3.app.state.AppStateManager;
import com.jme3.app.state.BaseAppState;
import com.jme3.renderer.Camera;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Spatial;
import dev.mipscope.api.Mipscope;
import dev.mipscope.api.MipscopeBuilder;
import dev.mipscope.api.MipscopeException;
import dev.mipscope.api.StreamResult;
import java.time.Duration;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Streams the textures of the scene, and offers Mipscope's console on the backquote key. Attach it first in {@code
 * simpleInitApp}:
 *
 * <pre>{@code
 * MipscopeAppState streaming = MipscopeAppState.attach(this, Mipscope.builder());
 * }</pre>
 *
 * <p>Every call belongs on the render thread. Detaching the state frees all that it holds, and hands the images back to the
 * engine. While it is disabled, textures keep the mips that they have.
 */
public final class MipscopeAppState extends BaseAppState {
    /** How long the first frame of a scene may wait for the mips that it shows, once they are cooked. */
    private static final Duration SCENE_LOAD_LIMIT = Duration.ofSeconds(5);

    private final Application application;
    private final MipscopeBuilder builder;
    private final ConsoleInput input = new ConsoleInput(() -> mipscope().overlay());

    /** The scene is null once the state is detached, and from the end of one OpenGL context to the next frame. */
    private @Nullable StreamedScene scene;

    private Predicate<String> isPacked = name -> false;
    private boolean detached;

    private MipscopeAppState(Application application, MipscopeBuilder builder) {
        this.application = application;
        this.builder = builder;
    }

    /**
     * Opens Mipscope and attaches a state for it. Images that are loaded after this call stream. In a headless application,
     * storage is simulated.
     *
     * @throws IllegalStateException if the application has not started or has such a state already, or if Mipscope cannot be
     *     opened. The message then names the file or the setting, and the cause
     */
    public static MipscopeAppState attach(Application application, MipscopeBuilder builder) {
        if (application.getRenderManager() == null) {
            throw new IllegalStateException("the application has not started: call attach in simpleInitApp, or later");
        }
        if (application.getStateManager().getState(MipscopeAppState.class) != null) {
            throw new IllegalStateException("the application has a MipscopeAppState already");
        }
        MipscopeAppState state = new MipscopeAppState(application, builder);
        state.scene();
        application.getStateManager().attach(state);
        return state;
    }

    /**
     * Returns the streamer, for its figures, settings and commands. The state sets its view, and updates and closes it. A
     * restart of the application's context closes it too, and this then returns a new one from the same builder.
     *
     * @throws IllegalStateException if the state has been detached
     */
    public Mipscope mipscope() {
        return scene().mipscope;
    }

    /**
     * Loads the textures of what is in the scene now, and blocks until the camera's view is sharp or the time is up. Call it
     * behind a loading screen, and before writing a pack.
     */
    public StreamResult streamAll(Duration timeLimit) {
        for (ViewPort view : application.getRenderManager().getMainViews()) {
            view.getScenes().forEach(Spatial::updateGeometricState);
        }
        scene().follow();
        return mipscope().streamAll(timeLimit);
    }

    @Override
    public void render(RenderManager renderManager) {
        if (detached) {
            return;
        }
        StreamedScene.Loaded loaded = scene().follow();
        Mipscope mipscope = mipscope();
        if (loaded == StreamedScene.Loaded.FIRST_TEXTURES) {
            mipscope.streamAll(SCENE_LOAD_LIMIT);
        } else if (loaded == StreamedScene.Loaded.MORE_TEXTURES) {
            mipscope.streamTails();
        }
        mipscope.update();
        if (mipscope.quitRequested()) {
            application.stop();
        }
    }

    @Override
    public void postRender() {
        if (scene != null && scene.hasPicture) {
            Camera screen = application.getGuiViewPort().getCamera();
            int points = application.getContext().getSettings().getWindowWidth();
            application.getRenderer().setFrameBuffer(null);
            float scale = Math.max(1, (float) screen.getWidth() / Math.max(1, points));
            scene.mipscope.overlay().draw(screen.getWidth(), screen.getHeight(), scale);
        }
    }

    @Override
    public void stateAttached(AppStateManager stateManager) {
        detached = false;
    }

    /** The engine never cleans up a state that is detached before its first frame. */
    @Override
    public void stateDetached(AppStateManager stateManager) {
        if (!isInitialized()) {
            cleanup(application);
        }
    }

    @Override
    protected void initialize(Application unused) {}

    @Override
    protected void cleanup(Application unused) {
        detached = true;
        closeScene();
        ImageLoading.uninstall(application.getAssetManager(), isPacked);
    }

    @Override
    protected void onEnable() {
        if (scene().hasPicture && application.getInputManager() != null) {
            application.getInputManager().addRawInputListener(input);
        }
    }

    @Override
    protected void onDisable() {
        if (application.getInputManager() != null) {
            application.getInputManager().removeRawInputListener(input);
        }
    }

    private StreamedScene scene() {
        if (detached) {
            throw new IllegalStateException("the MipscopeAppState has been detached");
        }
        if (scene == null) {
            try {
                scene = new StreamedScene(application, builder, this::closeScene);
            } catch (MipscopeException e) {
                throw new IllegalStateException(e.getMessage(), e);
            }
            isPacked = scene.mipscope::isPacked;
            ImageLoading.install(application.getAssetManager(), isPacked);
        }
        return scene;
    }

    private void closeScene() {
        StreamedScene open = scene;
        scene = null;
        if (open != null) {
            open.close();
        }
    }
}
