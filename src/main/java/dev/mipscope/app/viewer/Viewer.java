package dev.mipscope.app.viewer;

import dev.mipscope.app.flight.CameraLines;
import dev.mipscope.app.flight.PathRecorder;
import dev.mipscope.app.views.ViewModes;
import dev.mipscope.base.PictureSize;
import dev.mipscope.config.Settings;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.diagnostics.host.HostServices;
import dev.mipscope.diagnostics.host.SampleCheck;
import dev.mipscope.gpu.SystemImage;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.render.MeasureDraws;
import dev.mipscope.render.Renderer;
import dev.mipscope.runtime.Engine;
import dev.mipscope.runtime.FrameClock;
import dev.mipscope.runtime.FrameHooks;
import dev.mipscope.scene.Camera;
import dev.mipscope.scene.Collision;
import dev.mipscope.scene.World;
import dev.mipscope.scene.level.Level;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.streaming.measure.MeasurementIntake;
import dev.mipscope.streaming.trace.Framing;
import dev.mipscope.streaming.trace.TraceEntry;
import java.nio.file.Path;
import java.util.Optional;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** A loaded scene, its camera and its renderer. It keeps the streamer's view in step with the picture. */
public final class Viewer implements FrameHooks, Framing, AutoCloseable {

    /**
     * The camera stays this many near-plane distances from a wall, so that even a wide picture's corners do not clip
     * it.
     */
    private static final int CLEARANCE_NEAR_PLANES = 3;

    private final Engine engine;
    private final World scene;
    private final Screen screen;
    private final Camera camera;
    private final Renderer renderer;

    /** The GPU passes that count which mips the pixels read. */
    private final SceneFeedback feedback;

    private final MeasurementIntake measuring;
    private final FrameClock frames;
    private final PathRecorder recorder;
    private final ViewModes views;
    private final SurfacePick pick;
    private final SceneQueries queries;
    private final FrameDrawer drawer;
    private final SceneLoading loading;
    private final SavedFiles savedFiles;
    private double worldSeconds;

    /** The pose for which the scene was last animated. */
    private @Nullable CameraPose worldPose;

    /** The pose and the picture's height that the streamer was last given. */
    private @Nullable CameraPose followedPose;

    private int followedHeight;

    public Viewer(Engine engine, World scene, Screen screen, CameraPose start, FrameClock frames) {
        this.frames = frames;
        this.engine = engine;
        this.scene = scene;
        this.screen = screen;
        this.camera = new Camera(start, scene.bounds());
        this.recorder = new PathRecorder(camera, () -> worldSeconds);
        this.views = new ViewModes(engine, scene, screen.panels(), frames::seconds);
        this.renderer = new Renderer(engine.gpu(), engine.arena(), scene, engine::binding);
        MeasureDraws.Viewport viewport =
                new MeasureDraws.Viewport(this::cameraForCounting, screen::width, screen::height);
        MeasureDraws draws = new MeasureDraws(engine.gpu(), renderer, viewport, engine::binding, engine::demandScale);
        this.feedback = new SceneFeedback(engine.gpu(), draws, screen::warn);
        this.measuring = engine.streamer().measuring();
        measuring.setSampler(feedback.current());
        measuring.setCameraSampler(feedback.predicted());
        this.pick = new SurfacePick(scene);
        this.queries = new SceneQueries(engine, scene, screen, camera, pick);
        this.drawer = new FrameDrawer(engine, screen, renderer, views, camera, this::updateWorldIfCameraMoved);
        this.loading = new SceneLoading(engine, screen, frames);
        this.savedFiles = new SavedFiles(engine, scene, screen, this::worldEdited);
        engine.setServices(
                new HostServices(screen.panels(), queries, queries, SampleCheck.EXACT_ONLY, this, recorder::stop));
    }

    /** Loads the levels round the start, and tells the streamer what is in sight. Call it before the first frame. */
    public void enter() {
        scene.enter(camera);
        worldSeconds = frames.seconds();
        cutTo(camera.pose());
    }

    /** Replaces the scene, and starts afresh in it. */
    public void open(Path file, ModelDraft draft) throws CommandException {
        CameraPose start = SceneAction.inCommand(() -> scene.replace(file, draft, this::forgetScene));
        recorder.cutTo(start);
        camera.restart(start, scene.bounds());
        screen.setCaption("");
        screen.loaded(scene.name());
        enter();
        engine.streamer().askForView();
    }

    public World scene() {
        return scene;
    }

    @Override
    public Optional<String> cameraCommand() {
        return Optional.of(CameraLines.line(camera.pose()));
    }

    @Override
    public Optional<TraceEntry.Resolution> resolution() {
        return Optional.of(new TraceEntry.Resolution(screen.width(), screen.height()));
    }

    public Renderer renderer() {
        return renderer;
    }

    /** Returns the time to which the scene has been animated. */
    public double worldSeconds() {
        return worldSeconds;
    }

    public Camera camera() {
        return camera;
    }

    public ViewModes views() {
        return views;
    }

    public SurfacePick pick() {
        return pick;
    }

    public SceneQueries queries() {
        return queries;
    }

    public SceneLoading loading() {
        return loading;
    }

    public PathRecorder recorder() {
        return recorder;
    }

    public Screen screen() {
        return screen;
    }

    /** Moves the camera, and tells the streamer at once what is now in sight, for the commands later in this frame. */
    public void cutTo(CameraPose pose) {
        camera.setPose(pose);
        followCamera();
        updateVisibility();
    }

    /**
     * Cuts to a view that the user chose, rather than passed on the way. Peak figures and traces then include that
     * view, even if no frame shows it.
     */
    public void stopAt(CameraPose pose) {
        cutTo(pose);
        engine.streamer().askForView();
    }

    /**
     * Makes the run's time wait for a slow frame while a trace is recorded, so that the trace gets all of a scripted
     * flight. Call it in each frame of the flight.
     */
    public void paceFlight() {
        engine.streamer().paceFlight();
    }

    /** Stops at a view that the camera did not fly to, which a recorded flight and the streamer both take as a cut. */
    public void jumpTo(CameraPose pose) {
        recorder.cutTo(pose);
        engine.streamer().cameraCut();
        stopAt(pose);
    }

    /** Edits the world, and tells the streamer at once what is now visible. */
    public <T> T change(SceneAction<T> edit) throws CommandException {
        T changed = SceneAction.inCommand(edit);
        worldEdited();
        return changed;
    }

    private void worldEdited() {
        measuring.worldEdited();
        updateVisibility();
    }

    /** Does all of a frame's work except drawing. */
    public void update() {
        pollInput();
        followCamera();
        engine.update();
        recorder.sample();
    }

    /** Takes the window's input, and flies the camera by it. */
    private void pollInput() {
        Vector3fc from = camera.eye();
        screen.pollInput(camera, frames.seconds());
        if (!camera.eye().equals(from) && engine.config().get(Settings.CAMERA_COLLISION)) {
            camera.placeEye(
                    Collision.slide(scene.objects(), from, camera.eye(), CLEARANCE_NEAR_PLANES * camera.nearPlane()));
        }
    }

    /** Resizes the picture, or leaves it as it was if there is no GPU memory for its render targets. */
    public void resize(PictureSize size, boolean fullscreen) throws CommandException {
        PictureSize before = screen.size();
        boolean wasFullscreen = screen.isFullscreen();
        screen.resize(size, fullscreen);
        try {
            followResize();
        } catch (CommandException noRoom) {
            screen.resize(before, wasFullscreen);
            followResize();
            throw noRoom;
        }
    }

    /** Tells the streamer of the screen's new size, and makes the render targets for it. */
    private void followResize() throws CommandException {
        stopAt(camera.pose());
        drawer.drawForCommand(/* withPanels= */ false);
    }

    /** Gives the streamer the camera's view, if that has changed. */
    public void followCamera() {
        CameraPose pose = camera.pose();
        if (!pose.equals(followedPose) || screen.height() != followedHeight) {
            followedPose = pose;
            followedHeight = screen.height();
            engine.api().setView(camera.view(followedHeight));
        }
    }

    public void drawFrame() throws OutOfDeviceMemoryException {
        drawer.drawFrame(frames);
    }

    /** Draws the present view and reads it back as RGBA8, top row first. The caller closes the image. */
    public SystemImage capture(boolean withPanels) throws CommandException {
        return drawer.capture(withPanels);
    }

    @Override
    public void remakeContext() throws DeviceUnavailableException {
        screen.remakeContext();
    }

    @Override
    public void beforeCommands() {
        worldSeconds = frames.seconds();
        updateWorld();
        savedFiles.poll();
    }

    @Override
    public boolean pollLevels() {
        if (isLoadingLevels()) {
            updateVisibility();
        }
        boolean reloading = savedFiles.poll();
        return reloading || isLoadingLevels();
    }

    @Override
    public void whileBlocked() {
        screen.stayResponsive();
    }

    @Override
    public void close() {
        savedFiles.close();
        measuring.setSampler(null);
        measuring.setCameraSampler(null);
        feedback.close();

        renderer.close();
    }

    /** Drops all that refers to a scene that is being replaced. */
    private void forgetScene() {
        pick.clear();
        savedFiles.forget();
        try {
            // A picture with no area makes the renderer let go of the old objects, whose memory the new ones may need.
            renderer.draw(camera, 0, 0, 1);
        } catch (OutOfDeviceMemoryException e) {
            throw new IllegalStateException("an empty world asked for GPU memory", e);
        }
        engine.streamer().forgetScene();
        engine.latestSurvey().clear();
    }

    private boolean isLoadingLevels() {
        return scene.levels().stream().anyMatch(level -> level.state() == Level.State.LOADING);
    }

    /** Tells the streamer which textures the camera sees now, without waiting for the next picture. */
    private void updateVisibility() {
        updateWorld();
        engine.streamer().inventory().restartDrawn();
        renderer.cull(camera, screen.width(), screen.height());
    }

    private void updateWorld() {
        worldPose = camera.pose();
        scene.update(worldSeconds, camera);
    }

    private Camera cameraForCounting() {
        updateWorldIfCameraMoved();
        return camera;
    }

    /** Updates the world again if a flight has moved the camera since, because particles must face the camera. */
    private void updateWorldIfCameraMoved() {
        if (!camera.pose().equals(worldPose)) {
            updateWorld();
        }
    }
}
