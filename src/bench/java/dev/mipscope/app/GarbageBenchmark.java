package dev.mipscope.app;

import com.sun.management.ThreadMXBean;
import dev.mipscope.app.viewer.DeviceKind;
import dev.mipscope.base.PictureSize;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.sponza.Sponza;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the GL thread allocates in whole frames of the program, in a window, with the camera at rest. A round's mean
 * also holds the frames that sample pixels or ask for a plan.
 */
public final class GarbageBenchmark implements Benchmark {
    private static final String WHAT = "Java garbage on the GL thread in a steady frame, ";
    private static final Row.Target NONE = Row.Target.atMost(0, " bytes");
    private static final PictureSize SIZE = new PictureSize(64, 36);
    private static final int WARM_UP_ROUNDS = 6;
    private static final int ROUNDS = 3;
    private static final int FRAMES_PER_ROUND = 60;

    @Override
    public List<Row> run(Folders folders) throws Exception {
        Optional<Sponza> sponza = Sponza.find(folders);
        Path cache = folders.cache();
        String still = WHAT + "Sponza";
        return List.of(
                sponza.isEmpty()
                        ? Row.skipped(still, "", NONE, Sponza.MISSING)
                        : row(still, sponza.get().file(), sponza.get().cache()),
                row(WHAT + "the demo with its animations and particles", SteppedApp.demo(cache), cache));
    }

    private static Row row(String what, Path scene, Path cache) throws Exception {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        List<Double> means = new ArrayList<>();
        int cleanFrames = 0;
        try (SteppedApp app = new SteppedApp(scene, DeviceKind.WINDOW, SIZE, cache)) {
            for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
                long roundBytes = 0;
                for (int frame = 0; frame < FRAMES_PER_ROUND; frame++) {
                    long before = threads.getCurrentThreadAllocatedBytes();
                    app.frame();
                    long bytes = threads.getCurrentThreadAllocatedBytes() - before;
                    roundBytes += bytes;
                    cleanFrames += round >= 0 && bytes == 0 ? 1 : 0;
                }
                if (round >= 0) {
                    means.add((double) roundBytes / FRAMES_PER_ROUND);
                }
            }
        }
        return new Row(what, "", NONE, means, cleanFrames + " of " + ROUNDS * FRAMES_PER_ROUND + " frames made none");
    }
}
