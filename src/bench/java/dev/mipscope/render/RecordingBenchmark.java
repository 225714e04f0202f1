package dev.mipscope.render;

import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Samples;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.arena.Arenas;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.gpu.device.FrameStats;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.render.cull.VisibleSet;
import dev.mipscope.render.draw.DrawSection;
import dev.mipscope.render.draw.Drawables;
import dev.mipscope.render.draw.Frustum;
import dev.mipscope.render.draw.Pipelines;
import dev.mipscope.render.tint.DebugColoring;
import dev.mipscope.scene.Camera;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.SceneObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/**
 * The renderer's own culling and passes on the {@code none} device, where it would otherwise record nothing. Submitting
 * belongs to one thread, so its time is left out of the ratio and given beside it.
 */
public final class RecordingBenchmark implements Benchmark {
    private static final int OBJECTS = 50_000;
    private static final int KINDS = 200;
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 720;

    /** A round has more frames than {@link FrameStats} averages over. */
    private static final int FRAMES_PER_ROUND = 32;

    private final Gpu gpu = new Gpu(new NoneDevice(), true);
    private final VisibleSet visibility = new VisibleSet(gpu.parallelRecorder().workers());
    private FrameStats last;

    @Override
    public List<Row> run(Folders folders) throws Exception {
        FakeWorld world = new FakeWorld(objects());
        try (gpu;
                BufferArena arena = Arenas.open(gpu, 1 << 20);
                Drawables drawables = new Drawables(gpu, arena, world, FakeTexture.class::cast);
                Pipelines pipelines = new Pipelines(gpu);
                FramePasses passes = new FramePasses(gpu, pipelines);
                FrameTargets targets = FrameTargets.create(gpu, WIDTH, HEIGHT, 1)) {
            drawables.prepare(pipelines);
            List<DrawSection> all = drawables.sections();
            passes.setObjects(all);
            Camera camera = new Camera(new CameraPose(new Vector3f(0, 0, 1), new Vector3f(), 90), world.bounds());
            Rounds.Work frame = () -> frame(camera, all, passes, targets);
            List<Samples> millis = Rounds.alternate(2, 9, () -> millis(1, frame), () -> millis(2, frame));
            String detail = millis.get(1).against(millis.get(0), "ms") + "; submitting the "
                    + last.last().draws() + " draws then takes " + Samples.rounded(1000 * last.submitSeconds()) + " ms";
            return List.of(new Row(
                    "Culling and recording 50,000 objects on 2 threads, `none` device",
                    "1 thread",
                    Row.Target.atLeast(1.6, "x faster"),
                    millis.get(0).over(millis.get(1)),
                    detail));
        }
    }

    /** Scatters objects before the eye, so that most are in sight. Each has one of a few hundred meshes and materials. */
    private static List<SceneObject> objects() {
        Random random = new Random(1);
        List<SceneObject> kinds = new ArrayList<>();
        for (int kind = 0; kind < KINDS; kind++) {
            kinds.add(Quad.unlit(random.nextFloat(), random.nextFloat(), random.nextFloat())
                    .build());
        }
        List<SceneObject> objects = new ArrayList<>();
        for (int i = 0; i < OBJECTS; i++) {
            SceneObject kind = kinds.get(random.nextInt(KINDS));
            Matrix4f place = new Matrix4f()
                    .translation(random.nextFloat(-500, 500), random.nextFloat(-50, 50), -random.nextFloat(1000));
            objects.add(new SceneObject("object", kind.mesh(), kind.material(), place, false, true, null));
        }
        return objects;
    }

    private void frame(Camera camera, List<DrawSection> drawables, FramePasses passes, FrameTargets targets)
            throws OutOfDeviceMemoryException {
        Frustum frustum = new Frustum(camera, (float) WIDTH / HEIGHT);
        visibility.update(drawables, frustum);
        visibility.markTexturesDrawn();
        visibility.useMeshes();
        passes.draw(visibility, null, targets, DebugColoring.NONE);
        gpu.timeline().endFrame();
    }

    private double millis(int threads, Rounds.Work frame) throws Exception {
        gpu.parallelRecorder().setThreads(threads);
        for (int i = 0; i < FRAMES_PER_ROUND; i++) {
            frame.run();
        }
        last = gpu.meter().stats();
        if (last.last().draws() < OBJECTS) {
            throw new IllegalStateException("too little was drawn: " + last);
        }
        return 1000 * (last.frameSeconds() - last.submitSeconds());
    }
}
