package dev.mipscope.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.config.layers.ConfigLoader;
import dev.mipscope.console.Console;
import dev.mipscope.console.output.Origin;
import dev.mipscope.console.output.Output;
import dev.mipscope.diagnostics.trace.SweepCommand;
import dev.mipscope.diagnostics.trace.Traces;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.streaming.clock.WallClock;
import dev.mipscope.streaming.trace.Framing;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.trace.TraceWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClosingDuringSweepTest {
    @Test
    void closingEndsTheThreadsOfASweepAndStartsNoFurtherRun(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("long.trace");
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        AtomicInteger runs = new AtomicInteger();
        CountDownLatch started = new CountDownLatch(1);
        try (Rig rig = new Rig()) {
            try (TraceWriter writer = TraceWriter.create(file)) {
                rig.streamer.startRecording(writer::add, Framing.NONE);
                rig.streamer.stopRecording();
                for (int frame = 0; frame < 200_000; frame++) {
                    writer.add(new TraceEntry.Frame(frame / 60.0));
                }
            }
            Console console = new Console(new Output(), () -> 0, () -> 0);
            try (Traces traces =
                    new Traces(console, rig.streamer, new WallClock(), () -> Framing.NONE, Optional::empty, () -> {})) {
                console.registry()
                        .add(
                                "Traces",
                                new SweepCommand(
                                                console.output(),
                                                () -> {
                                                    threads.add(Thread.currentThread());
                                                    runs.incrementAndGet();
                                                    started.countDown();
                                                    return new NoneDevice();
                                                },
                                                traces,
                                                ConfigLoader.forViewer().load(warning -> {}))
                                        .command());
                StringBuilder command = new StringBuilder("SweepPool \"" + file + "\"");
                for (int size = 1; size <= 64; size++) {
                    command.append(" ").append(size);
                }
                console.submit(command.toString(), Origin.SCRIPT);
                console.drain();
                assertThat(started.await(1, TimeUnit.MINUTES)).isTrue();
            }
        }

        for (Thread thread : threads) {
            thread.join(TimeUnit.MINUTES.toMillis(1));
        }
        assertThat(threads).noneMatch(Thread::isAlive);
        // A sweep that went on would run each size twice.
        assertThat(runs.get()).isLessThan(64);
    }
}
