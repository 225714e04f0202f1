package dev.mipscope.bench.draw;

import static org.lwjgl.opengl.GL45C.glFinish;

import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.OffscreenGl;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Samples;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.arena.Arenas;
import dev.mipscope.gpu.arena.BufferArena;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;

/** The GL thread's processor time for a frame of 10,000 meshes. All three ways must give the same picture. */
public final class MeshesBenchmark implements Benchmark {
    private static final String WHAT = "Drawing 10,000 small meshes from the arena, CPU time";
    private static final int ARENA_BYTES = 8 << 20;
    private static final int WARM_UP_ROUNDS = 60;
    private static final int ROUNDS = 41;

    @Override
    public List<Row> run(Folders folders) throws Exception {
        Pebbles pebbles = new Pebbles();
        try (OffscreenGl gl = OffscreenGl.open();
                Gpu gpu = new Gpu(gl.device(), false);
                BufferArena arena = Arenas.open(gpu, ARENA_BYTES)) {
            ArenaPebbles ours = new ArenaPebbles(gpu, arena, pebbles);
            BarePebbles bare = new BarePebbles(pebbles);
            ours.draw();
            ByteBuffer picture = ours.pixels();
            requirePicture(picture, bare::drawFromOwnBuffers, bare::pixels);
            requirePicture(picture, bare::drawUploading, bare::pixels);
            List<Samples> millis = Rounds.alternate(
                    WARM_UP_ROUNDS,
                    ROUNDS,
                    () -> millis(ours::draw),
                    () -> millis(bare::drawFromOwnBuffers),
                    () -> millis(bare::drawUploading));
            boolean software = gpu.device().caps().software();
            return List.of(
                    row("A buffer for each mesh", software ? 1.2 : 2, millis.get(0), millis.get(1)),
                    row("Uploading vertices for each draw", software ? 1.7 : 5, millis.get(0), millis.get(2)));
        }
    }

    private static void requirePicture(ByteBuffer ours, Runnable draw, Supplier<ByteBuffer> pixels) {
        draw.run();
        ByteBuffer theirs = pixels.get();
        if (!theirs.equals(ours) || theirs.getInt(0) == theirs.getInt(theirs.limit() - Integer.BYTES)) {
            throw new IllegalStateException("the pictures differ, or are blank");
        }
    }

    /** The wait for the GPU is left out, as a driver may spin in it. */
    private static double millis(Rounds.Work frame) throws Exception {
        double millis = Rounds.cpuMillis(frame);
        glFinish();
        return millis;
    }

    private static Row row(String against, double times, Samples ours, Samples theirs) {
        return Row.speedUp(WHAT, against, Row.Target.atLeast(times, "x faster"), ours, theirs, "ms");
    }
}
