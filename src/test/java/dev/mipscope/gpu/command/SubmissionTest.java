package dev.mipscope.gpu.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.gpu.Bench;
import dev.mipscope.gpu.DynamicBuffer;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.FrameStats;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferDesc.Placement;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.ResourceState;
import java.nio.BufferOverflowException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SubmissionTest {
    private final Bench bench = new Bench();
    private final Gpu gpu = bench.gpu;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5})
    void aReleaseWaitsForAsManyFramesAsMayBeInFlight(int frames) {
        gpu.timeline().setFramesInFlight(frames);
        List<Long> releasedIn = new ArrayList<>();
        gpu.timeline().retire(() -> releasedIn.add(gpu.timeline().frame()));
        bench.endFrames(9);
        assertThat(releasedIn).containsExactly((long) frames);
    }

    @Test
    void aGpuThatKeepsUpIsNotWaitedFor() {
        Gpu prompt = new Gpu(new NoneDevice(1), false);
        prompt.timeline().setFramesInFlight(8);
        prompt.timeline().endFrame();
        prompt.timeline().endFrame();
        assertThat(prompt.timeline().passedFence()).isEqualTo(1);
    }

    @Test
    void aStallLetsNoFencePass() {
        List<String> released = new ArrayList<>();
        gpu.timeline().retire(() -> released.add("early"));
        gpu.timeline().stall();
        bench.endFrames(2);
        assertThat(released).isEmpty();
    }

    @Test
    void aListRecordsIntoAnotherAllocatorUntilTheFenceOfItsLastHasPassed() {
        List<CommandAllocator> used = new ArrayList<>();
        for (int frame = 0; frame < 20; frame++) {
            used.add(bench.list.allocator());
            bench.inPass(() -> {});
            bench.endFrames(1);
        }
        for (int frame = 2; frame < 20; frame++) {
            assertThat(used.subList(frame - 2, frame + 1)).doesNotHaveDuplicates();
        }
        // Two frames in flight, the one being submitted, and the one that the list takes next.
        assertThat(new HashSet<>(used)).hasSize(4);
    }

    /** Each item passes a token one place on, so it arrives only if every list runs in its turn. */
    @Test
    void listsFromSeveralThreadsRunInOrder() throws Exception {
        int items = 400;
        BufferHandle relay = gpu.device().createBuffer(BufferDesc.managed("relay", items + 1, Placement.SYSTEM));
        gpu.device().mapped(relay).put(0, (byte) 42);
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        Phaser allAtOnce = new Phaser(4);
        gpu.parallelRecorder().setThreads(4);
        gpu.parallelRecorder().recordAndSubmit(items, (list, from, to) -> {
            threads.add(Thread.currentThread());
            allAtOnce.arriveAndAwaitAdvance();
            list.transition(relay, ResourceState.COPY_DEST);
            for (int i = from; i < to; i++) {
                list.copyBuffer(relay, i, relay, i + 1, 1);
            }
        });
        bench.endFrames(1);
        assertThat(threads).hasSize(4);
        assertThat(gpu.device().mapped(relay).get(items)).isEqualTo((byte) 42);
        assertThat(gpu.meter().stats().last()).isEqualTo(new FrameStats.Counts(4, 0, 0, 4));
    }

    @Test
    void aShareThatThrowsSubmitsNothingAndSpoilsNoLaterRecording() {
        gpu.parallelRecorder().setThreads(2);
        assertThatThrownBy(() -> gpu.parallelRecorder().recordAndSubmit(100, (list, from, to) -> {
                    list.beginPass(bench.pass);
                    if (from > 0) {
                        throw new ArithmeticException("in a worker");
                    }
                }))
                .isInstanceOf(ArithmeticException.class);
        gpu.parallelRecorder()
                .recordAndSubmit(100, (list, from, to) -> list.transition(bench.target, ResourceState.COPY_SOURCE));
        bench.endFrames(1);
        assertThat(gpu.meter().stats().last()).isEqualTo(new FrameStats.Counts(2, 0, 0, 2));
    }

    @Test
    void aListThatAnotherThreadHasNotClosedCannotBeSubmitted() throws Exception {
        Thread worker = new Thread(() -> bench.list.transition(bench.target, ResourceState.COPY_DEST), "painter");
        worker.start();
        worker.join();
        assertThatThrownBy(() -> gpu.submit(bench.list)).hasMessageContainingAll("LIST_SHARED", "painter");
    }

    @Test
    void theLaggingDeviceCatchesAWriteToWhatAQueuedDrawReads() throws Exception {
        BufferHandle buffer = bench.buffer("stones", Placement.HOST_VISIBLE);
        bench.draw(buffer, 16, 16);
        gpu.device().mapped(buffer).put(15, (byte) 1).put(32, (byte) 1);
        bench.endFrames(3);

        bench.draw(buffer, 16, 16);
        bench.endFrames(2);
        gpu.device().mapped(buffer).put(31, (byte) 1);
        assertThatThrownBy(() -> bench.endFrames(1)).hasMessageContaining("overwritten");
    }

    @Test
    void dynamicDataThatAQueuedDrawNeedsIsNeverOverwrittenAndThePagesStopGrowing() throws Exception {
        gpu.timeline().setFramesInFlight(5);
        DynamicBuffer sparks = new DynamicBuffer(gpu, "sparks", 1024);
        Random random = new Random(1);
        for (int frame = 0; frame < 300; frame++) {
            for (int draw = 0; draw < 4; draw++) {
                int[] values = random.ints(64).toArray();
                sparks.append(256).put(values);
                bench.list.setConstants(0, new float[] {random.nextFloat()});
                bench.draw(sparks.buffer(), sparks.offsetBytes(), 256);
            }
            bench.endFrames(1);
        }
        gpu.timeline().flush();
        // Each frame fills one page: a DISCARD and three NOOVERWRITEs. The constants never fill theirs.
        assertThat(gpu.discardLocks()).isEqualTo(300 + 1);
        assertThat(gpu.resources())
                .filteredOn(info -> info.label().equals("sparks"))
                .hasSize(5 + 1);
    }

    @Test
    void aWriterStaysWithinItsLock() throws Exception {
        SequentialWriter writer = new DynamicBuffer(gpu, "text", 64).append(8);
        writer.put(new int[] {1});
        assertThatThrownBy(() -> writer.put(new int[] {2, 3})).isInstanceOf(BufferOverflowException.class);
    }
}
