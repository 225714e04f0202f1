package dev.mipscope.bench.motion;

import dev.mipscope.api.View;
import dev.mipscope.bench.OffscreenGl;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ConfigLoader;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.console.Console;
import dev.mipscope.console.output.Output;
import dev.mipscope.feedback.FeedbackPass;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.render.MeasureDraws;
import dev.mipscope.render.Renderer;
import dev.mipscope.runtime.Engine;
import dev.mipscope.runtime.FrameClock;
import dev.mipscope.scene.Camera;
import dev.mipscope.scene.World;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.StatusReader;
import dev.mipscope.streaming.measure.MeasurementIntake;
import dev.mipscope.streaming.status.SharpnessStats;
import java.util.List;

/**
 * The program's engine, scene and culling on a {@link Course}. Most rows leave out the shaded picture: streaming does
 * not depend on it, and it takes a software rasteriser a third of a second in each frame.
 */
public final class Flight implements AutoCloseable {
    public record Result(SharpnessStats sharpness, long streamedInBytes, long reloads) {}

    public final Engine engine;

    private final Course course;
    private final FrameClock clock = new FrameClock();
    private final Console console = new Console(new Output(), clock::frame, clock::seconds);
    private final World world;
    private final Camera camera;
    private final Renderer renderer;
    private final MeasureDraws draws;
    private final FeedbackPass feedback;
    private final FeedbackPass feedbackAhead;

    /** Takes over the device. Each setting is {@code Key=Value}. */
    public Flight(Course course, Device device, boolean fixedStep, List<String> settings)
            throws ConfigException, OutOfDeviceMemoryException, SceneException {
        this.course = course;
        ConfigStack stack = ConfigLoader.forViewer().settings(settings).load(Flight::refuse);
        engine = new Engine(new Engine.Parts(device, fixedStep, stack, course.cache(), console, clock));
        world = World.open(course.scene(), engine.api(), Flight::refuse, true);
        camera = new Camera(course.poses().get(0), world.bounds());
        renderer = new Renderer(engine.gpu(), engine.arena(), world, engine::binding);
        draws = new MeasureDraws(
                engine.gpu(),
                renderer,
                new MeasureDraws.Viewport(() -> camera, course.size()::width, course.size()::height),
                engine::binding,
                engine::demandScale);
        feedback = new FeedbackPass(engine.gpu(), draws, Flight::refuse);
        feedbackAhead = new FeedbackPass(engine.gpu(), draws, warning -> {});
        world.enter(camera);
        cutTo(0);
    }

    /** Flies a whole course on OpenGL and a fixed step, from a settled start at which it runs some commands. */
    public static Result run(Course course, String commands, List<String> settings) throws Exception {
        try (OffscreenGl gl = OffscreenGl.open();
                Flight flight = new Flight(course, gl.device(), true, settings)) {
            flight.countPixels();
            flight.engine.streamInAtLoad();
            flight.execute(commands);
            flight.flyAll();
            return new Result(
                    flight.status().sharpness().orElseThrow(),
                    flight.status().stats().streamedInBytes(),
                    flight.engine.streamer().inventory().transfers.meter().reloads());
        }
    }

    /** Makes frames and blocking stream-ins count pixels, as the program's do. */
    public void countPixels() {
        engine.streamer().measuring().setSampler(feedback);
        engine.streamer().measuring().setCameraSampler(feedbackAhead);
    }

    /** Runs a frame for each pose of the course, with all but the shaded picture. */
    public void flyAll() {
        for (int frame = 0; frame < course.poses().size(); frame++) {
            moveTo(frame);
            engine.update();
            engine.streamer().measuring().beforeDrawing();
            cull();
        }
    }

    public void moveTo(int frame) {
        camera.setPose(course.poses().get(frame));
        world.update(clock.seconds(), camera);
        engine.api().setView(view());
    }

    public View view() {
        return camera.view(course.size().height());
    }

    /** Jumps, so that what was in sight a moment ago no longer counts as drawn. */
    public void cutTo(int frame) {
        moveTo(frame);
        engine.streamer().inventory().restartDrawn();
        cull();
    }

    /** Tells the streamer what is in sight. */
    public void cull() {
        renderer.cull(camera, course.size().width(), course.size().height());
    }

    public void draw() throws OutOfDeviceMemoryException {
        renderer.draw(camera, course.size().width(), course.size().height(), 1);
    }

    /** Does all of a frame's sampling, of which an update would do the reading back, so that its whole cost can be timed. */
    public void sampleInIsolation() {
        MeasurementIntake intake = engine.streamer().measuring();
        countPixels();
        intake.beginFrame();
        intake.beforeDrawing();
        intake.setSampler(null);
        intake.setCameraSampler(null);
    }

    /** Runs a command that ends in the frame in which it starts. */
    public void execute(String command) {
        engine.api().execute(command);
        engine.update();
        if (console.scriptFailed()) {
            throw new IllegalStateException(command + " failed");
        }
    }

    public List<ManagedTexture> textures() {
        return List.copyOf(engine.streamer().inventory().textures().all());
    }

    public int[] residentMips() {
        return textures().stream().mapToInt(ManagedTexture::residentMips).toArray();
    }

    public StatusReader status() {
        return engine.streamer().status();
    }

    @Override
    public void close() {
        try (engine;
                world;
                renderer;
                draws;
                feedbackAhead) {
            feedback.close();
        }
    }

    private static void refuse(String warning) {
        throw new IllegalStateException(warning);
    }
}
