package dev.mipscope.app.survey;

import dev.mipscope.app.flight.CameraLines;
import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.base.PictureSize;
import dev.mipscope.base.Vec3;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.diagnostics.shared.Raster;
import dev.mipscope.diagnostics.survey.LoadedWorld;
import dev.mipscope.diagnostics.survey.SamplingSetup;
import dev.mipscope.diagnostics.survey.SurveyProfile;
import dev.mipscope.diagnostics.survey.SurveyView;
import dev.mipscope.diagnostics.survey.SurveyedTexture;
import dev.mipscope.diagnostics.survey.ViewPricer;
import dev.mipscope.gpu.SystemImage;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.MemoryClass;
import dev.mipscope.render.tint.DebugColoring;
import dev.mipscope.runtime.Engine;
import dev.mipscope.scene.Camera;
import dev.mipscope.scene.World;
import dev.mipscope.scene.level.Level;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.SceneExtras;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.measure.CameraState;
import dev.mipscope.streaming.measure.ScriptedLookAhead;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A second camera in the viewer's scene, which takes a survey's views. The levels load round it, while the scene's time
 * stands still. Closing it gives the scene back to the viewer's camera. Owned by the frame thread.
 */
final class SurveyCamera implements AutoCloseable {
    private final Engine engine;
    private final Viewer viewer;
    private final World scene;
    private final Runnable tick;

    /** Whether textures with alpha are forced to be resident; see {@link #loadMasks}. */
    private final boolean loadsMasks;

    private final Camera camera;
    private final SurveyCatalog catalog;
    private final SurveyCounter counter;
    private final HeldTextures held;
    private final Map<SamplingSetup, ScriptedLookAhead> lookAheads = new HashMap<>();
    private int walkedViews;

    /** The textures and objects that were loaded at the scene's revision {@link #worldRevision}. */
    private @Nullable LoadedWorld world;

    private long worldRevision;

    private SurveyCamera(Engine engine, Viewer viewer, Consumer<String> warnings, Runnable tick, boolean loadsMasks) {
        this.loadsMasks = loadsMasks;
        this.engine = engine;
        this.viewer = viewer;
        this.tick = tick;
        scene = viewer.scene();
        camera = new Camera(viewer.camera().pose(), scene.bounds());
        catalog = new SurveyCatalog(engine.streamer());
        counter = new SurveyCounter(engine, viewer.renderer(), camera, catalog, warnings);
        held = new HeldTextures(engine.streamer());
    }

    /** Makes a camera for counting pixels. {@code tick} runs before each move, and may throw to end the survey. */
    static SurveyCamera forCounting(Engine engine, Viewer viewer, Consumer<String> warnings, Runnable tick) {
        return new SurveyCamera(engine, viewer, warnings, tick, /* loadsMasks= */ true);
    }

    /** Makes a camera that streams in only what {@link #picture} is asked for. */
    static SurveyCamera forPictures(Engine engine, Viewer viewer, Consumer<String> warnings, Runnable tick) {
        return new SurveyCamera(engine, viewer, warnings, tick, /* loadsMasks= */ false);
    }

    /** Returns the textures met so far, as a live list. */
    List<SurveyedTexture> textures() {
        return catalog.textures();
    }

    /** Moves the eye, and waits for the levels that load there. */
    void loadLevelsAt(Vector3fc eye) throws CommandException {
        camera.placeEye(eye);
        moveTo(camera.pose());
    }

    /**
     * Returns the ids of the levels that load when the eye is here, as one string by which places can be grouped and
     * sorted.
     */
    String levelsAt(Vector3fc eye) {
        return SurveyGeometry.proximityLevels(scene).stream()
                .filter(level -> Boxes.distance(level.loadWithin().orElseThrow(), eye) == 0)
                .map(SceneExtras.SubLevel::id)
                .collect(Collectors.joining(" "));
    }

    /** Starts a walk, whose views are a tenth of a second apart. The camera's motion is predicted for these setups. */
    void startWalk(Set<SamplingSetup> predicting) {
        lookAheads.clear();
        predicting.forEach(setup -> lookAheads.put(setup, counter.newLookAhead()));
        walkedViews = 0;
    }

    /**
     * Counts a sample of a view's pixels once for each setup, which is a picture's shape and texture filtering.
     * {@code place} is the number of the place or walk that the view belongs to.
     */
    SurveyView sample(int place, CameraPose pose, List<SamplingSetup> setups) throws CommandException {
        LoadedWorld loaded = moveTo(pose);
        Map<SamplingSetup, Measurement> counts = new HashMap<>();
        Map<SamplingSetup, List<JournalEntry>> predictions = new HashMap<>();
        BitSet drawn = new BitSet();
        BitSet drawnUntracked = new BitSet();
        for (SamplingSetup setup : setups) {
            counts.put(setup, counter.count(setup, setup.size(), /* exact= */ false));
            counter.markDrawn(drawn, drawnUntracked);
            ScriptedLookAhead lookAhead = lookAheads.get(setup);
            if (lookAhead != null) {
                predictions.put(setup, lookAhead.follow(stateAt(setup.size().height()), walkedViews / 10.0));
            }
        }
        walkedViews++;
        Vector3fc eye = pose.eye();
        return new SurveyView(
                place,
                CameraLines.line(pose),
                new SurveyView.Eye(eye.x(), eye.y(), eye.z(), pose.yawRadians(), camera.fovYRadians()),
                loaded,
                drawn,
                drawnUntracked,
                Map.copyOf(counts),
                Map.copyOf(predictions));
    }

    /**
     * Counts every pixel of a view at a profile's resolution, and returns the least storage that makes them all sharp,
     * with all tails. Measure reports the same figure as {@code neededBytes}.
     */
    long neededBytes(CameraPose pose, SurveyProfile profile) throws CommandException {
        LoadedWorld loaded = moveTo(pose);
        return new ViewPricer(profile, textures()::get)
                .bytesForEveryPixel(loaded, counter.count(profile.setup(), profile.size(), /* exact= */ true));
    }

    /**
     * Moves the camera, and counts the mips that its pixels read: every pixel if {@code exact}, and otherwise a sample.
     */
    Measurement count(CameraPose pose, SamplingSetup setup, PictureSize pictureSize, boolean exact)
            throws CommandException {
        moveTo(pose);
        return counter.count(setup, pictureSize, exact);
    }

    /**
     * Draws the present view, once all the mips of these textures that fit the pool are resident. They stay forced
     * until the next picture.
     */
    Raster picture(PictureSize pictureSize, Set<ManagedTexture> textures) throws CommandException {
        held.streamIn(textures);
        int width = pictureSize.width();
        int height = pictureSize.height();
        viewer.renderer().setColoring(DebugColoring.NONE);
        try {
            viewer.renderer().draw(camera, width, height, /* samples= */ 1);
        } catch (OutOfDeviceMemoryException e) {
            throw new CommandException("Out of GPU memory: " + e.getMessage() + ".", e);
        }
        byte[] rgba = new byte[4 * width * height];
        try (SystemImage image = new SystemImage(engine.gpu(), "report", width, height, MemoryClass.SCRATCH)) {
            image.readFrom(viewer.renderer().picture());
            if (engine.gpu().device().isLost()) {
                throw new CommandException(
                        "The device was lost while it drew a picture. It is back in the next frame.");
            }
            image.lockRows(0, height).get(rgba);
        }
        engine.gpu().timeline().endFrame();
        return new Raster(width, height, rgba);
    }

    @Override
    public void close() {
        held.release();
        counter.close();
        scene.enter(viewer.camera());
        viewer.cutTo(viewer.camera().pose());
    }

    private CameraState stateAt(int heightPixels) {
        CameraPose pose = camera.pose();
        Vector3d ahead = CameraPose.direction(pose.yawRadians(), pose.pitchRadians());
        return CameraState.of(
                Viewpoint.of(pose.eye().x(), pose.eye().y(), pose.eye().z(), heightPixels, camera.fovYRadians()),
                heightPixels,
                new Vec3(ahead.x, ahead.y, ahead.z),
                new Vec3(0, 1, 0));
    }

    /** Moves the camera, waits for the levels that load there, and returns what is loaded. */
    private LoadedWorld moveTo(CameraPose pose) throws CommandException {
        tick.run();
        camera.setPose(pose);
        scene.enter(camera);
        scene.update(viewer.worldSeconds(), camera);
        if (world == null || scene.revision() != worldRevision) {
            world = catalog.worldOf(scene);
            worldRevision = scene.revision();
            if (loadsMasks) {
                loadMasks();
            }
        }
        for (Level level : scene.levels()) {
            if (level.failure().isPresent()) {
                throw new CommandException("The level " + level.id() + " failed to load, so what the scene needs is"
                        + " unknown: " + level.failure().get().getMessage());
            }
        }
        return world;
    }

    /**
     * Streams in the base colour textures of alpha-tested and blended materials, with every mip that fits. Which pixels
     * show through them depends on the resident mips, and must not depend on where the viewer's camera stood.
     */
    private void loadMasks() {
        held.streamIn(scene.objects().stream()
                .map(SceneObject::material)
                .filter(material -> material.alphaMode() != Material.AlphaMode.OPAQUE)
                .flatMap(material -> Stream.ofNullable(material.baseColor()))
                .map(slot -> engine.binding(slot.texture()))
                .collect(Collectors.toCollection(LinkedHashSet::new)));
    }
}
