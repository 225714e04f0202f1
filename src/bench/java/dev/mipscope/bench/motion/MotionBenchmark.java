package dev.mipscope.bench.motion;

import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Row.Target;
import dev.mipscope.bench.Samples;
import dev.mipscope.bench.sponza.Sponza;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The smallest pool in which a moving camera is 99% sharp on average, without the margin. Each course is flown once on
 * OpenGL, and its trace is then run again at each size. Fixed-step runs repeat exactly, so there is one round.
 */
public final class MotionBenchmark implements Benchmark {
    private static final String POOL = "Pool for 99% sharp, ";
    private static final String IDEAL = "The ideal for each frame";
    private static final String ESTIMATE = "The estimate by distance alone";
    private static final String MISSING = "needs its scene and its flight in MIPSCOPE_TEST_DATA";
    private static final String NO_ANISOTROPY = "MaxAnisotropy=1";

    /** The constants of prediction were chosen on walks of other seeds. */
    private static final long SEED = 1;

    // Sponza's textures are small enough for the smaller margin, and the other is the default.
    private static final double SMALL_MARGIN_MB = 2;
    private static final double MARGIN_MB = 4;

    /** In this pool, margin included, what a turning head sees does not all fit. */
    private static final double TIGHT_POOL_MB = 18;

    /** This outlasts the planner's memory of a mip that samples have missed. */
    private static final double TREMBLING_SECONDS = 10;

    private final List<Row> rows = new ArrayList<>();

    @Override
    public List<Row> run(Folders folders) throws Exception {
        Courses courses = new Courses(folders);
        Path trace = folders.work().resolve("motion.trace");
        at720p("Sponza's glide", courses.glide(), 1.5, trace);
        at720p("sponza-walk-1.txt", courses.script("sponza-walk-1"), 1.65, trace);
        at720p("sponza-walk-2.txt", courses.script("sponza-walk-2"), 1.65, trace);
        at1080p("Sponza", courses.sponzaWalk(SEED), trace);
        at1080p("Bistro", courses.bistroWalk(SEED), trace);
        at1080p("the demo", Optional.of(courses.demoWalk(SEED)), trace);
        headShake(courses.script("sponza-head-shake"));
        stillAndTrembling(courses.glide());
        return rows;
    }

    private void at720p(String name, Optional<Course> course, double most, Path trace) throws Exception {
        String what = POOL + name + " at 720p with no anisotropy";
        Target target = Target.atMost(most, "x");
        if (course.isEmpty()) {
            rows.add(Row.skipped(what, IDEAL, target, MISSING));
            return;
        }
        TracedCourse traced = TracedCourse.record(course.get(), trace, SMALL_MARGIN_MB, NO_ANISOTROPY);
        double oursMb = traced.poolMb();
        double idealMb = traced.idealPoolMb();
        rows.add(new Row(what, IDEAL, target, List.of(oursMb / idealMb), Samples.against(oursMb, idealMb, "MB")));
    }

    private void at1080p(String scene, Optional<Course> course, Path trace) throws Exception {
        String what = POOL + "a walk through " + scene + " at 1080p and 8x";
        Target overIdeal = Target.atMost(2, "x");
        Target underEstimate = Target.atLeast(1.5, "x less");
        if (course.isEmpty()) {
            rows.add(Row.skipped(what, IDEAL, overIdeal, MISSING));
            rows.add(Row.skipped(what, ESTIMATE, underEstimate, MISSING));
            return;
        }
        TracedCourse traced = TracedCourse.record(course.get(), trace, MARGIN_MB);
        double oursMb = traced.poolMb();
        double idealMb = traced.idealPoolMb();
        double estimateMb = traced.estimatePoolMb();
        rows.add(new Row(what, IDEAL, overIdeal, List.of(oursMb / idealMb), Samples.against(oursMb, idealMb, "MB")));
        rows.add(new Row(
                what,
                ESTIMATE,
                underEstimate,
                List.of(estimateMb / oursMb),
                Samples.against(oursMb, estimateMb, "MB")));
    }

    private void headShake(Optional<Course> course) throws Exception {
        String what = "Reloads on sponza-head-shake.txt in 18 MB";
        Target target = Target.atMost(20, " reloads");
        if (course.isEmpty()) {
            rows.add(Row.skipped(what, "", target, MISSING));
            return;
        }
        Flight.Result result = inTightPool(course.get());
        String detail = Samples.rounded(result.sharpness().meanPercent()) + "% sharp";
        rows.add(new Row(what, "", target, List.of((double) result.reloads()), detail));
    }

    /** The camera stands and then trembles at each view of the glide in turn. */
    private void stillAndTrembling(Optional<Course> glide) throws Exception {
        String what = "Bytes read with a still or trembling camera, in 18 MB";
        Target target = Target.atMost(0, " bytes");
        if (glide.isEmpty()) {
            rows.add(Row.skipped(what, "", target, MISSING));
            return;
        }
        long bytes = 0;
        int views = 0;
        for (int frame = 0; frame < glide.get().poses().size(); frame += Sponza.FRAMES_PER_LEG, views++) {
            bytes += inTightPool(glide.get()
                            .along(Routes.standAndTremble(glide.get().poses().get(frame), TREMBLING_SECONDS)))
                    .streamedInBytes();
        }
        rows.add(new Row(what, "", target, List.of((double) bytes), "at " + views + " views of Sponza"));
    }

    private static Flight.Result inTightPool(Course course) throws Exception {
        return Flight.run(
                course,
                "ResetStats",
                List.of("PoolSize=" + TIGHT_POOL_MB, "MemoryMargin=" + SMALL_MARGIN_MB, NO_ANISOTROPY));
    }
}
