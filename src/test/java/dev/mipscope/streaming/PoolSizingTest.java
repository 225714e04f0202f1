package dev.mipscope.streaming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mipscope.config.layers.ReplayOverrides;
import dev.mipscope.diagnostics.trace.PoolSizing;
import dev.mipscope.diagnostics.trace.PoolVerdict;
import dev.mipscope.diagnostics.trace.Sweep;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.streaming.Rig.Seen;
import dev.mipscope.streaming.clock.ScriptedClock;
import dev.mipscope.streaming.replay.Judgement;
import dev.mipscope.streaming.trace.Framing;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.trace.TraceException;
import dev.mipscope.streaming.trace.TraceWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The pool that a trace is said to need. Each poster is 1.34 MB whole, and the margin is a quarter of the pool, so one
 * poster takes a pool of 2 MB, two take 4 MB, and four take 8 MB.
 */
class PoolSizingTest {
    @TempDir
    Path folder;

    /** Four posters that the estimate always wants whole, on a machine that shows so many frames a second. */
    private static final class Gallery implements AutoCloseable {
        final ScriptedClock clock = new ScriptedClock();
        final Rig rig;
        final List<ManagedTexture> posters;
        final int framesPerSecond;
        float z = 1;

        Gallery(int framesPerSecond, String... settings) {
            this.framesPerSecond = framesPerSecond;
            rig = new Rig(clock, settings);
            posters = IntStream.range(0, 4)
                    .mapToObj(i -> rig.placed("poster" + i, 1024, 0, 1000))
                    .toList();
            rig.moveTo(z);
            see(1);
        }

        /** Fills the picture with so many posters, in equal shares and at their largest mip. */
        void see(int count) {
            rig.measure(posters.stream()
                    .limit(count)
                    .map(poster -> new Seen(1200 / count, 0, poster))
                    .toArray(Seen[]::new));
        }

        void stand(double seconds) {
            for (int frame = 0; frame < seconds * framesPerSecond; frame++) {
                frame();
            }
        }

        void walk(double seconds, int postersSeen) {
            for (int frame = 0; frame < seconds * framesPerSecond; frame++) {
                z += 1f / framesPerSecond;
                rig.moveTo(z);
                see(postersSeen);
                frame();
            }
        }

        void frame() {
            rig.frames(1);
            clock.sleepUntil(clock.seconds() + 1.0 / framesPerSecond);
        }

        @Override
        public void close() {
            rig.close();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 600})
    void standingIdleAtAnEasyViewDoesNotHideTheFlight(int idleSeconds) throws Exception {
        PoolSizing sizing = size(new Gallery(10), gallery -> {
            gallery.stand(idleSeconds);
            gallery.walk(1, 1);
            gallery.walk(100, 2);
            gallery.walk(1, 1);
            gallery.stand(idleSeconds);
        });

        assertThat(sizing.recommended().orElseThrow().poolMb()).isEqualTo(4);
        assertThat(sizing.itinerary().motionSeconds()).isCloseTo(102, within(0.21));
    }

    @Test
    void aPauseInMidFlightIsAViewHoweverLongTheFlight() throws Exception {
        PoolSizing sizing = size(new Gallery(10), gallery -> {
            gallery.walk(100, 1);
            gallery.stand(0.2);
            gallery.see(4);
            gallery.stand(0.5);
            gallery.walk(1, 1);
        });

        assertThat(sizing.itinerary().views()).hasSize(2);
        assertThat(sizing.recommended().orElseThrow().poolMb()).isEqualTo(8);
        assertThat(sizing.decidingView().orElseThrow().view().seconds()).isCloseTo(99.9, within(0.01));
    }

    @Test
    void whatPassesBeforeAStandingCameraIsJudgedAtItsWorst() throws Exception {
        PoolSizing sizing = size(new Gallery(10), gallery -> {
            gallery.stand(100);
            gallery.see(2);
            gallery.stand(0.5);
            gallery.see(1);
            gallery.stand(100);
        });

        assertThat(sizing.itinerary().views()).hasSize(1);
        assertThat(sizing.itinerary().motionSeconds()).isZero();
        assertThat(sizing.recommended().orElseThrow().poolMb()).isEqualTo(4);
    }

    @Test
    void aLevelThatLoadsOnTheWayCountsFromThenOn() throws Exception {
        PoolSizing sizing = size(new Gallery(10), gallery -> {
            gallery.walk(2, 1);
            // 5.34 MB whole, and so 7.12 MB with the margin.
            ManagedTexture mural = gallery.rig.placed("mural", 2048, 0, 1000);
            gallery.rig.measure(new Seen(100, 0, mural));
            gallery.stand(1);
        });

        assertThat(sizing.recommended().orElseThrow().poolMb()).isEqualTo(8);
    }

    @Test
    void aSlowAndAFastMachineGiveTheSameFigures() throws Exception {
        Consumer<Gallery> flight = gallery -> {
            gallery.stand(1);
            // A second poster slides in, until after five seconds it has half of the picture.
            int frames = 5 * gallery.framesPerSecond;
            for (int frame = 1; frame <= frames; frame++) {
                int pixels = 1000 * frame / frames;
                gallery.rig.moveTo(1 + pixels / 1000f);
                gallery.rig.measure(
                        new Seen(2000 - pixels, 0, gallery.posters.get(0)),
                        new Seen(pixels, 0, gallery.posters.get(1)));
                gallery.frame();
            }
        };

        PoolSizing slow = size(new Gallery(2), flight);
        PoolSizing fast = size(new Gallery(200), flight);

        assertThat(slow.recommended().orElseThrow().poolMb()).isEqualTo(4);
        assertThat(fast.recommended().orElseThrow().poolMb()).isEqualTo(4);
        // In 2 MB the second poster is never whole, and on average it has a quarter of the picture.
        for (PoolSizing sizing : List.of(slow, fast)) {
            Sweep.Point tight = sizing.curve().stream()
                    .filter(point -> point.poolMb() == 2)
                    .findAny()
                    .orElseThrow();
            assertThat(tight.judgement().motionPercent()).isCloseTo(75, within(1.0));
            assertThat(tight.judgement().motionSeconds()).isCloseTo(5, within(0.05));
        }
    }

    @Test
    void aViewThatWasNeverCountedIsUnknown() throws Exception {
        PoolSizing sizing = size(new Gallery(10), gallery -> {
            gallery.stand(1);
            gallery.rig.moveTo(50);
            gallery.stand(1);
        });

        assertThat(sizing.recommended().orElseThrow().judgement().views()).hasSize(1);
        assertThat(sizing.uncountedViews()).isEqualTo(1);
        assertThat(String.join(" ", new PoolVerdict(sizing).paragraphs()))
                .contains("at every counted view", "1 more view were never counted");
    }

    @Test
    void whatFollowsAnExpiredCountIsUnknownAndNotSharp() throws Exception {
        Path file = folder.resolve("expired.trace");
        try (Gallery gallery = new Gallery(10);
                TraceWriter writer = TraceWriter.create(file)) {
            gallery.rig.streamer.startRecording(writer::add, Framing.NONE);
            gallery.walk(1, 1);
            gallery.rig.streamer.sharpness().expired(gallery.clock.seconds());
            writer.add(new TraceEntry.CountExpired());
            for (int frame = 0; frame < 100; frame++) {
                gallery.rig.moveTo(3 + frame);
                gallery.frame();
            }
            gallery.stand(1);
            gallery.rig.streamer.stopRecording();
        }

        Judgement tooSmall = sweep(file).judge(1);
        assertThat(tooSmall.motionSeconds()).isCloseTo(0.9, within(0.01));
        assertThat(tooSmall.motionPercent()).isZero();
        assertThat(size(file).uncountedViews()).isEqualTo(1);
    }

    @Test
    void whereNoPoolIsSharpInMotionTheViewsStillHold() throws Exception {
        PoolSizing sizing = size(new Gallery(10, "SimulatedDiskMBps=0.1"), gallery -> {
            gallery.see(4);
            gallery.stand(1);
            ManagedTexture late = gallery.rig.placed("late", 512, 0, 1000);
            for (int frame = 0; frame < 10; frame++) {
                gallery.rig.moveTo(2 + frame);
                gallery.rig.measure(new Seen(100, 0, late));
                gallery.frame();
            }
        });

        assertThat(sizing.recommended()).isEmpty();
        assertThat(sizing.nearBest().orElseThrow().poolMb()).isEqualTo(8);
        assertThat(new PoolVerdict(sizing).recommendation())
                .contains("No pool is 99% sharp", "with no limit, motion is");
    }

    @Test
    void theEstimateAlonePaysForWhatIsHidden() throws Exception {
        PoolSizing sizing = size(new Gallery(10), gallery -> {
            // The estimate ranks a far wall that fills the picture below the four posters, which it hides.
            ManagedTexture wall = gallery.rig.placed("wall", 1024, 2, 2);
            gallery.rig.measure(new Seen(100, 0, wall));
            gallery.stand(1);
        });

        assertThat(sizing.recommended().orElseThrow().poolMb()).isEqualTo(2);
        // Five times 1.34 MB is 6.69 MB, which three quarters of 9 MB hold.
        assertThat(sizing.estimateOnly().orElseThrow().poolMb()).isEqualTo(9);
    }

    /** A pool of 2 MB holds one poster, and the one that has it keeps it until a rival has twice its pixels. */
    @Test
    void aViewIsJudgedAsTheWayThereLeavesItAndAWaitForgetsThatWay() throws Exception {
        Path file = folder.resolve("way.trace");
        try (Gallery gallery = new Gallery(10, "PoolSize=2");
                TraceWriter writer = TraceWriter.create(file)) {
            gallery.rig.settle();
            gallery.rig.streamer.startRecording(writer::add, Framing.NONE);
            gallery.rig.measure(new Seen(40, 0, gallery.posters.get(0)), new Seen(60, 0, gallery.posters.get(1)));
            gallery.stand(10);
            gallery.rig.streamer.stopRecording();
            assertThat(gallery.rig.sharpness().percent()).isEqualTo(40);

            gallery.rig.settle();
            assertThat(gallery.rig.sharpness().percent()).isEqualTo(60);
        }

        assertThat(sweep(file).judge(2).worstViewPercent()).isEqualTo(40);
    }

    /** Textures that tie are served in the order in which they were added, which is not that of their names here. */
    @Test
    void aRerunBreaksTiesAsTheRunDid() throws Exception {
        Path file = folder.resolve("tie.trace");
        double real;
        try (Rig rig = new Rig("PoolSize=2", "UseMeasuredDemand=False", "MemoryMargin=0.2");
                TraceWriter writer = TraceWriter.create(file)) {
            ManagedTexture first = rig.placed("zebra", 1024, 1, 1000);
            rig.measure(new Seen(70, 0, first), new Seen(30, 0, rig.placed("aardvark", 1024, 1, 1000)));
            rig.settle();
            rig.streamer.startRecording(writer::add, Framing.NONE);
            rig.frames(30);
            rig.streamer.stopRecording();
            real = rig.sharpness().percent();
        }

        assertThat(real).isEqualTo(70);
        assertThat(sweep(file).at(2).sharpPercent()).isEqualTo(70);
    }

    /** Version 1 has no stops. Its bare cuts were never counted, and its exact counts stand for the others. */
    @Test
    void aTraceWithoutStopsIsJudgedAsFarAsItCanBe() throws Exception {
        Set<Class<?>> newer = Set.of(TraceEntry.Stop.class, TraceEntry.Refreshed.class, TraceEntry.Resolution.class);
        Path file = folder.resolve("old.trace");
        try (Gallery gallery = new Gallery(10);
                TraceWriter writer = TraceWriter.create(file)) {
            gallery.rig.streamer.startRecording(
                    entry -> {
                        if (!newer.contains(entry.getClass())) {
                            writer.add(entry);
                        }
                    },
                    Framing.NONE);
            writer.add(new TraceEntry.Camera("Camera 0"));
            for (int cut = 1; cut <= 3; cut++) {
                writer.add(new TraceEntry.Command(0, "Camera " + cut));
                writer.add(new TraceEntry.Camera("Camera " + cut));
                gallery.rig.moveTo(1 + cut);
                if (cut > 1) {
                    gallery.see(cut == 2 ? 4 : 1);
                    gallery.rig.streamer.refresh();
                }
            }
            gallery.stand(10);
            gallery.rig.streamer.stopRecording();
        }

        PoolSizing sizing = size(file);

        assertThat(sizing.itinerary().views())
                .extracting(view -> view.camera() + " " + view.counted())
                .containsExactly("Camera 0 true", "Camera 1 false", "Camera 2 true", "Camera 3 true");
        assertThat(sizing.recommended().orElseThrow().poolMb()).isEqualTo(8);
    }

    private PoolSizing size(Gallery gallery, Consumer<Gallery> flight) throws TraceException {
        Path file = folder.resolve("flight.trace");
        try (gallery;
                TraceWriter writer = TraceWriter.create(file)) {
            gallery.rig.streamer.startRecording(writer::add, Framing.NONE);
            flight.accept(gallery);
            gallery.rig.streamer.stopRecording();
        }
        return size(file);
    }

    private static Sweep sweep(Path file) {
        return new Sweep(file, ReplayOverrides.NONE, NoneDevice::new, () -> false);
    }

    private static PoolSizing size(Path file) throws TraceException {
        return PoolSizing.find(sweep(file), sweep(file).readFacts(), List.of(), 99, (done, total) -> {});
    }
}
