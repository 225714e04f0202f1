package dev.mipscope.streaming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.config.Settings;
import dev.mipscope.config.layers.ReplayOverrides;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.streaming.Rig.Seen;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.plan.PlanCache;
import dev.mipscope.streaming.replay.Replanner;
import dev.mipscope.streaming.replay.Rerun;
import dev.mipscope.streaming.replay.TraceSummary;
import dev.mipscope.streaming.status.SharpnessStats;
import dev.mipscope.streaming.trace.Framing;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.trace.TraceException;
import dev.mipscope.streaming.trace.TraceReader;
import dev.mipscope.streaming.trace.TraceWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Recording a run, planning it again, and living through it again with another pool. */
class TraceTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void aRecordingThatStartsInMidRunReplaysToTheSameDecisions(long seed) throws Exception {
        Path file = folder.resolve("run.trace");
        try (Rig rig = new Rig("PoolSize=4", "MemoryMargin=1", "SimulatedDiskMBps=4");
                TraceWriter writer = TraceWriter.create(file)) {
            Random random = new Random(seed);
            List<ManagedTexture> textures = new ArrayList<>();
            stir(rig, random, textures);
            rig.streamer.startRecording(writer::add, Framing.NONE);
            stir(rig, random, textures);
            rig.streamer.stopRecording();
        }

        Replanner replanner = new Replanner();
        assertThat(TraceReader.read(file, replanner::accept)).isEqualTo(TraceReader.Ending.STOPPED);
        assertThat(replanner.plans()).isGreaterThan(100);
        assertThat(replanner.differingPlans()).isZero();

        Replanner misled = new Replanner();
        TraceReader.read(
                file, entry -> misled.accept(entry instanceof TraceEntry.Views ? new TraceEntry.End() : entry));
        assertThat(misled.differingPlans()).as("without the views").isPositive();
        assertThat(rerun(file, ReplayOverrides.NONE).stats().poolPeakBytes()).isBetween(1L, 4 * Rig.MB);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "2", "3", "5", "16"})
    void aRerunPredictsARealRunAtThatSize(String poolMb) throws Exception {
        Path file = folder.resolve("walk.trace");
        try (TraceWriter writer = TraceWriter.create(file)) {
            walk("4", writer::add);
        }

        Rerun.Outcome predicted = rerun(file, ReplayOverrides.NONE.with(Settings.POOL_SIZE, poolMb));
        double real = walk(poolMb, entry -> {});
        assertThat(predicted.sharpness().orElseThrow().meanPercent()).isBetween(real - 1, real + 1);
    }

    @Test
    void aRerunLeavesOutTheTimeInWhichTheCountHadExpired() throws Exception {
        Path file = folder.resolve("expired.trace");
        try (Rig rig = new Rig();
                TraceWriter writer = TraceWriter.create(file)) {
            ManagedTexture poster = rig.placed("poster", 1024, 1, 2);
            rig.measure(new Seen(500, 0, poster));
            rig.streamer.startRecording(writer::add, Framing.NONE);
            rig.frames(30);
            rig.streamer.sharpness().expired(0.5);
            rig.frames(60);
            rig.measure(new Seen(500, 0, poster));
            rig.frames(30);
            rig.streamer.stopRecording();
        }

        // Half a megabyte cannot hold mip 0, which every counted pixel reads.
        Rerun.Outcome outcome = rerun(file, ReplayOverrides.NONE.with(Settings.POOL_SIZE, "0.5"));
        assertThat(outcome.sharpness().orElseThrow().meanPercent()).isZero();
    }

    @Test
    void theIdealAndOtherSettingsArePricedByHand() throws Exception {
        Path file = folder.resolve("still.trace");
        try (Rig rig = new Rig();
                TraceWriter writer = TraceWriter.create(file)) {
            ManagedTexture a = rig.placed("a", 1024, 1000, 2);
            ManagedTexture b = rig.placed("b", 1024, 1000, 2);
            rig.measure(new Seen(60, 0, a), new Seen(40, 0, b));
            rig.streamer.startRecording(writer::add, Framing.NONE);
            rig.frames(60);
            rig.streamer.stopRecording();
        }

        // Two whole chains take 2.68 MB: they fit in 3 MB, but not beside its margin of 0.75.
        ReplayOverrides three = ReplayOverrides.NONE.with(Settings.POOL_SIZE, "3");
        assertThat(rerun(file, three).sharpness().orElseThrow().meanPercent()).isEqualTo(60);
        assertThat(rerun(file, three).idealPercent()).isEqualTo(100);
        assertThat(rerun(file, ReplayOverrides.NONE.with(Settings.POOL_SIZE, "2"))
                        .idealPercent())
                .isEqualTo(60);

        Path ini = Files.writeString(folder.resolve("bias.ini"), "[Texture b]\nLODBias=1\n");
        ReplayOverrides biased = ReplayOverrides.read(ini, warning -> {}).with(Settings.POOL_SIZE, "3");
        assertThat(rerun(file, biased).sharpness().orElseThrow())
                .extracting(SharpnessStats::meanPercent, SharpnessStats::meanSourcePercent)
                .containsExactly(100.0, 60.0);
    }

    @Test
    void aTraceThatIsCutShortOrDamagedGivesAllBeforeThat() throws Exception {
        Path file = folder.resolve("long.trace");
        try (TraceWriter writer = TraceWriter.create(file)) {
            // Nine bytes each, so at least three chunks.
            IntStream.range(0, 300_000).forEach(frame -> writer.add(new TraceEntry.Frame(frame / 60.0)));
        }
        byte[] bytes = Files.readAllBytes(file);

        TraceSummary cut = new TraceSummary();
        Files.write(file, Arrays.copyOf(bytes, bytes.length - 1));
        assertThat(TraceReader.read(file, cut)).isEqualTo(TraceReader.Ending.CUT_SHORT);
        assertThat(cut.frames()).isBetween(100_000L, 300_000L);
        assertThat(cut.seconds()).isEqualTo((cut.frames() - 1) / 60.0);

        TraceSummary damaged = new TraceSummary();
        bytes[bytes.length - 1] ^= 1;
        assertThat(TraceReader.read(Files.write(file, bytes), damaged)).isEqualTo(TraceReader.Ending.DAMAGED);
        assertThat(damaged.frames()).isEqualTo(cut.frames());
    }

    @Test
    void otherFilesAreNeitherReadNorReplaced() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "keep me");
        Path future = Files.writeString(folder.resolve("future.trace"), "MIPTRACE\0\0\0\3");

        assertThatThrownBy(() -> TraceWriter.create(notes)).hasMessageContaining("not a trace");
        assertThat(notes).hasContent("keep me");
        assertThatThrownBy(() -> TraceReader.read(notes, entry -> {})).hasMessageContaining("notes.txt is not a trace");
        assertThatThrownBy(() -> TraceReader.read(future, entry -> {})).hasMessageContaining("version 3");
    }

    static Rerun.Outcome rerun(Path file, ReplayOverrides overrides) throws TraceException {
        try (Rerun rerun = new Rerun(new NoneDevice(), overrides, new PlanCache(0), () -> false)) {
            TraceReader.read(file, rerun::accept);
            return rerun.finish();
        } catch (OutOfDeviceMemoryException e) {
            throw new AssertionError(e);
        }
    }

    /** Walks past eight posters on a slow disk, seeing the next three, and returns the mean sharpness. */
    private static double walk(String poolMb, Consumer<TraceEntry> trace) {
        try (Rig rig = new Rig("PoolSize=" + poolMb, "SimulatedDiskMBps=3")) {
            List<ManagedTexture> posters = IntStream.range(0, 8)
                    .mapToObj(i -> rig.placed("poster" + i, 1024, 4 * i, 2))
                    .toList();
            for (int frame = 0; frame < 1200; frame++) {
                int nearest = frame / 240;
                rig.moveTo(frame / 60f);
                if (frame % 6 == 0) {
                    rig.measure(
                            new Seen(500, 0, posters.get(nearest)),
                            new Seen(300, 1, posters.get(nearest + 1)),
                            new Seen(200, frame % 240 < 120 ? 2 : 0, posters.get(nearest + 2)));
                }
                if (frame == 0) {
                    rig.settle();
                    rig.streamer.status().reset();
                    rig.streamer.startRecording(trace, Framing.NONE);
                }
                rig.frames(1);
            }
            rig.streamer.stopRecording();
            return rig.sharpness().meanPercent();
        }
    }

    /** Does a little of everything that the streamer can be told. */
    static void stir(Rig rig, Random random, List<ManagedTexture> textures) {
        for (int step = 0; step < 150; step++) {
            if (textures.size() < 4) {
                textures.add(
                        rig.placed("t" + random.nextInt(1 << 30), 256 << random.nextInt(3), random.nextInt(20), 4));
            }
            ManagedTexture texture = textures.get(random.nextInt(textures.size()));
            switch (random.nextInt(12)) {
                case 0 -> textures.add(rig.placed("u" + random.nextInt(1 << 30), 1024, random.nextInt(20), 4));
                case 1 -> {
                    List.copyOf(texture.users).forEach(rig.objects()::remove);
                    if (random.nextBoolean()) {
                        textures.remove(texture);
                        rig.inSight.remove(texture);
                        rig.inEffects.remove(texture);
                        rig.streamer.inventory().removeTexture(texture);
                    }
                }
                case 2 -> rig.forces().force(texture, random.nextInt(3), random.nextBoolean());
                case 3 -> rig.forces().prestream(texture, random.nextInt(3));
                case 4 -> rig.setTexture(texture, "LODBias", Integer.toString(random.nextInt(3)));
                case 5 -> rig.streamer.views().add(new Viewpoint(0, 0, random.nextInt(20), 300), 2, 1);
                case 6 -> rig.inSight.add(texture);
                case 7 -> {
                    rig.inEffects.clear();
                    rig.inEffects.add(texture);
                }
                case 8 -> rig.settle();
                case 9 ->
                    rig.measure(
                            new Seen(1 + random.nextInt(999), random.nextInt(3), texture),
                            new Seen(1 + random.nextInt(999), random.nextInt(3), texture, textures.get(0)));
                default -> rig.moveTo(random.nextFloat() * 20);
            }
            rig.frames(random.nextInt(20));
        }
    }
}
