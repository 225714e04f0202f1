package dev.mipscope.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrameWorkersTest {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final FrameWorkers workers = new FrameWorkers();

    @AfterEach
    void close() {
        workers.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void eachShareRunsOnceAndItsWritesAreSeenWhenTheRunReturns(int threads) {
        workers.setThreads(threads);
        int[] runs = new int[5];
        for (int round = 0; round < 6000; round++) {
            workers.run(round % 6, share -> runs[share]++);
        }

        assertThat(runs).containsExactly(5000, 4000, 3000, 2000, 1000);
    }

    @Test
    void threeThreadsAreTheCallerAndTwoHelpersThatEndWithIt() throws InterruptedException {
        workers.setThreads(3);
        Phaser together = new Phaser(3);
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        workers.run(9, share -> {
            threads.add(Thread.currentThread());
            together.arriveAndAwaitAdvance();
        });

        assertThat(threads.remove(Thread.currentThread())).isTrue();
        assertThat(threads).hasSize(2);
        workers.close();
        for (Thread helper : threads) {
            helper.join(PATIENCE.toMillis());
            assertThat(helper.isAlive()).isFalse();
        }
    }

    @Test
    void aFailureIsThrownOnceAndOnlyAfterEveryShareHasEnded() {
        workers.setThreads(2);
        AtomicInteger ended = new AtomicInteger();

        assertThatThrownBy(() -> workers.run(8, share -> {
                    if (share == 0) {
                        throw new StackOverflowError("share 0");
                    }
                    ended.incrementAndGet();
                }))
                .hasMessage("share 0");
        assertThat(ended).hasValue(7);
        workers.run(8, share -> ended.incrementAndGet());
        assertThat(ended).hasValue(15);
    }

    @Test
    void anInterruptedCallerStillWaitsAndStaysInterrupted() {
        AtomicInteger ended = new AtomicInteger();
        Thread.currentThread().interrupt();
        outlastCaller(ended::incrementAndGet);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(ended).hasValue(1);
    }

    @Test
    void theCallerNeedNotBeTheThreadThatMadeIt() throws Exception {
        FutureTask<Integer> run = new FutureTask<>(() -> outlastCaller(() -> {}), 1);
        Thread caller = new Thread(run);
        caller.setDaemon(true);
        caller.start();

        assertThat(run.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)).isEqualTo(1);
    }

    @Test
    void anInterruptedHelperGoesBackToSleep() {
        AtomicReference<Thread> helper = new AtomicReference<>();
        outlastCaller(() -> {
            helper.set(Thread.currentThread());
            Thread.currentThread().interrupt();
        });

        // A thread cannot park while its flag is set.
        await(() -> !helper.get().isInterrupted());
    }

    /** Runs two shares, of which the helper's does its work only when the caller has gone to sleep. */
    private void outlastCaller(Runnable helpersWork) {
        workers.setThreads(2);
        Thread caller = Thread.currentThread();
        AtomicInteger started = new AtomicInteger();
        workers.run(2, share -> {
            started.incrementAndGet();
            await(() -> started.get() == 2);
            if (!Thread.currentThread().equals(caller)) {
                await(() -> caller.getState() == Thread.State.WAITING);
                helpersWork.run();
            }
        });
    }

    private static void await(BooleanSupplier condition) {
        long startNanos = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - startNanos).isLessThan(PATIENCE.toNanos());
            Thread.onSpinWait();
        }
    }
}
