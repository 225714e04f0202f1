package dev.mipscope.bench.sponza;

import static org.lwjgl.opengl.GL45C.GL_COLOR;
import static org.lwjgl.opengl.GL45C.GL_COLOR_ATTACHMENT0;
import static org.lwjgl.opengl.GL45C.GL_RENDERBUFFER;
import static org.lwjgl.opengl.GL45C.GL_RGBA8;
import static org.lwjgl.opengl.GL45C.glClearNamedFramebufferfv;
import static org.lwjgl.opengl.GL45C.glCreateFramebuffers;
import static org.lwjgl.opengl.GL45C.glCreateRenderbuffers;
import static org.lwjgl.opengl.GL45C.glFinish;
import static org.lwjgl.opengl.GL45C.glNamedFramebufferRenderbuffer;
import static org.lwjgl.opengl.GL45C.glNamedRenderbufferStorage;

import dev.mipscope.api.View;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.OffscreenGl;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Samples;
import dev.mipscope.bench.motion.Course;
import dev.mipscope.bench.motion.Flight;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.TextureStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * The slow frames of the Sponza flight, in real time at 60 frames a second. On both sides a frame streams, clears a
 * tiny picture and waits for the GPU. Culling is done beforehand, and with no pixels to count, demand is the estimate.
 */
public final class FrameTimeBenchmark implements Benchmark {
    private enum Run {
        WARM_UP(""),
        FROM_DISK(", mips read from the disk"),
        FROM_SLOW_DISK(", mips read from a simulated disk of " + SLOW_DISK_MBPS + " MB/s");

        final String what;

        Run(String condition) {
            what = "99th-percentile frame time on the Sponza flight" + condition;
        }
    }

    /** One frame of the flight. Textures are numbered as {@link Flight#textures} lists them. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and boxing would be timed.
    private record Frame(View view, int[] texturesInSight, int[] grantedMips) {}

    private interface Streaming {
        void stream(Frame frame) throws IOException;
    }

    private static final String AGAINST = "Uploading each wanted mip on the GL thread as it is needed";
    private static final Row.Target TARGET = Row.Target.atLeast(5, "x lower");

    /** The pool holds about half of all mips, so that mips are evicted as well as loaded. */
    private static final List<String> SETTINGS = List.of("PoolSize=32", "MaxAnisotropy=1");

    private static final long FRAME_NANOS = TimeUnit.SECONDS.toNanos(1) / Course.FRAMES_PER_SECOND;
    private static final int WARM_UP_FLIGHTS = 20;
    private static final int ROUNDS = 3;

    /** This is the speed of a hard disk that never seeks. */
    private static final int SLOW_DISK_MBPS = 100;

    private static final int PICTURE_SIDE = 16;
    /** The baseline follows a plan for every frame, where ours plans ten times a second, so they differ a little. */
    private static final double LEAST_SHARE_OF_BYTES = 0.8;

    private long ourBytes;
    private long theirBytes;

    @Override
    public List<Row> run(Folders folders) throws Exception {
        List<Run> runs = List.of(Run.FROM_DISK, Run.FROM_SLOW_DISK);
        Optional<Sponza> found = Sponza.find(folders);
        if (found.isEmpty()) {
            return runs.stream()
                    .map(run -> Row.skipped(run.what, AGAINST, TARGET, Sponza.MISSING))
                    .toList();
        }
        Sponza sponza = found.get();
        Path plainFiles = folders.work().resolve("sponza-levels");
        List<Frame> frames = rehearse(sponza);
        ours(sponza, frames, Run.WARM_UP);
        theirs(sponza, frames, Run.WARM_UP, plainFiles);
        List<Row> rows = new ArrayList<>();
        for (Run run : runs) {
            List<Samples> millis = Rounds.alternate(
                    0, ROUNDS, () -> ours(sponza, frames, run), () -> theirs(sponza, frames, run, plainFiles));
            String loaded = "they loaded " + (ourBytes >> 20) + " and " + (theirBytes >> 20) + " MB";
            if (ourBytes < LEAST_SHARE_OF_BYTES * theirBytes) {
                throw new IllegalStateException("the two sides did not do the same work: " + loaded);
            }
            String detail = millis.get(0).against(millis.get(1), "ms") + "; " + loaded;
            rows.add(new Row(run.what, AGAINST, TARGET, millis.get(1).over(millis.get(0)), detail));
        }
        return rows;
    }

    /** Culls and plans every frame. The baseline is given what the planner grants, and so decides at no cost. */
    private static List<Frame> rehearse(Sponza sponza) throws Exception {
        List<Frame> frames = new ArrayList<>();
        try (Flight flight = new Flight(sponza.glide(), new NoneDevice(), true, SETTINGS)) {
            flight.engine.streamInAtLoad();
            for (int frame = 0; frame < sponza.frames(); frame++) {
                flight.moveTo(frame);
                flight.engine.update();
                flight.cull();
                flight.engine.streamer().refresh();
                List<TextureStatus> statuses =
                        flight.textures().stream().map(flight.status()::of).toList();
                frames.add(new Frame(
                        flight.view(),
                        IntStream.range(0, statuses.size())
                                .filter(i -> statuses.get(i).isInSight())
                                .toArray(),
                        statuses.stream()
                                .mapToInt(status -> status.decision().targetMips())
                                .toArray()));
            }
        }
        return frames;
    }

    private double ours(Sponza sponza, List<Frame> frames, Run run) throws Exception {
        try (OffscreenGl gl = OffscreenGl.open();
                Flight flight = new Flight(sponza.glide(), gl.device(), run == Run.WARM_UP, SETTINGS)) {
            flight.engine.streamInAtLoad();
            flight.engine
                    .api()
                    .set("SimulatedDiskMBps", run == Run.FROM_SLOW_DISK ? Integer.toString(SLOW_DISK_MBPS) : "0");
            flight.status().reset();
            List<ManagedTexture> textures = flight.textures();
            double millis = slowFrameMillis(frames, run, sponza.cache(), frame -> {
                flight.engine.api().setView(frame.view());
                flight.engine.update();
                for (int texture : frame.texturesInSight()) {
                    flight.engine.streamer().inventory().markDrawn(textures.get(texture));
                }
            });
            ourBytes = flight.status().stats().streamedInBytes();
            return millis;
        }
    }

    private double theirs(Sponza sponza, List<Frame> frames, Run run, Path plainFiles) throws Exception {
        try (OffscreenGl gl = OffscreenGl.open();
                Flight sources = new Flight(sponza.glide(), new NoneDevice(), true, SETTINGS);
                BareTextures textures = new BareTextures(sources.textures(), plainFiles)) {
            textures.resize(frames.get(0).grantedMips());
            theirBytes = 0;
            return slowFrameMillis(frames, run, plainFiles, frame -> {
                long readBytes = textures.resize(frame.grantedMips());
                theirBytes += readBytes;
                if (run == Run.FROM_SLOW_DISK) {
                    waitUntil(System.nanoTime() + TimeUnit.SECONDS.toNanos(readBytes) / (SLOW_DISK_MBPS << 20));
                }
            });
        }
    }

    private static double slowFrameMillis(List<Frame> frames, Run run, Path files, Streaming streaming)
            throws IOException {
        if (run == Run.FROM_DISK) {
            FileCache.evict(files);
        } else {
            FileCache.fill(files);
        }
        int picture = glCreateRenderbuffers();
        glNamedRenderbufferStorage(picture, GL_RGBA8, PICTURE_SIDE, PICTURE_SIDE);
        int framebuffer = glCreateFramebuffers();
        glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, picture);
        float[] black = new float[4];
        double[] millis = new double[frames.size() * (run == Run.WARM_UP ? WARM_UP_FLIGHTS : 1)];
        long startNanos = System.nanoTime();
        for (int frame = 0; frame < millis.length; frame++) {
            long frameNanos = System.nanoTime();
            streaming.stream(frames.get(frame % frames.size()));
            glClearNamedFramebufferfv(framebuffer, GL_COLOR, 0, black);
            glFinish();
            millis[frame] = (System.nanoTime() - frameNanos) / 1e6;
            if (run != Run.WARM_UP) {
                waitUntil(startNanos + (frame + 1) * FRAME_NANOS);
            }
        }
        Arrays.sort(millis);
        return millis[(int) Math.ceil(0.99 * millis.length) - 1];
    }

    private static void waitUntil(long dueNanos) {
        while (System.nanoTime() < dueNanos) {
            LockSupport.parkNanos(dueNanos - System.nanoTime());
        }
    }
}
