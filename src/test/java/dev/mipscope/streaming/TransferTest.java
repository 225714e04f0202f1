package dev.mipscope.streaming;

import static dev.mipscope.streaming.Rig.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mipscope.api.StreamResult;
import dev.mipscope.streaming.clock.FixedStepClock;
import dev.mipscope.streaming.clock.WallClock;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.streaming.status.SettleResult;
import dev.mipscope.streaming.status.TextureChange;
import dev.mipscope.streaming.transfer.TransferEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** How mips get in and out. The time limit only turns a hang into a failure. */
@Timeout(120)
class TransferTest {
    @Test
    void theTailComesInOneReadAndNoLevelIsReadTwice() {
        try (Rig rig = new Rig()) {
            ManagedTexture texture = rig.placed("t", 1024, 5, 2);
            rig.streamer.loadTails();
            assertThat(texture.residentMips()).isEqualTo(7);
            assertThat(Rig.source(texture).reads).hasValue(1);

            rig.settle();
            rig.moveTo(4.5f);
            rig.settle();
            assertThat(Rig.source(texture).bytesRead).hasValue(1_398_128);
            assertThat(rig.stats().streamedInBytes()).isEqualTo(1_398_128);
        }
    }

    @Test
    void aLargeTextureGoesUpOverSeveralFramesUnderTheCap() {
        try (Rig rig = new Rig("MaxUploadPerFrame=2")) {
            ManagedTexture texture = rig.placed("t", 4096, 1, 100);
            rig.streamer.loadTails();
            rig.streamer.refresh();
            int frames = 0;
            for (; texture.residentMips() < 13; frames++) {
                rig.frames(1);
            }
            // One frame starts the reads, and 21.3 MB at 2 MB a frame take eleven more.
            assertThat(frames).isEqualTo(12);
        }
    }

    @Test
    void withNoMarginOneLargeTextureIsSwappedForAnotherAndThenThePoolIsHalved() {
        try (Rig rig = new Rig("PoolSize=22", "MemoryMargin=0")) {
            ManagedTexture first = rig.placed("first", 4096, 0, 10);
            ManagedTexture second = rig.placed("second", 4096, 1000, 10);
            rig.settle();
            assertThat(first.residentMips()).isEqualTo(13);

            rig.moveTo(1000);
            rig.frames(60);
            assertThat(second.residentMips()).isEqualTo(13);

            rig.set("PoolSize", "11");
            rig.frames(60);
            assertThat(second.residentMips()).isEqualTo(12);
            assertThat(rig.stats().pendingRequests()).isZero();
        }
    }

    @Test
    void spareMipsMakeWayBeforeAVisibleTextureWouldFallBackOnItsTail() {
        try (Rig rig = new Rig("PoolSize=32")) {
            IntStream.range(0, 20).forEach(i -> rig.placed("small" + i, 1024, -1000, 2));
            ManagedTexture large = rig.placed("large", 4096, 0, 4);
            rig.moveTo(-1000);
            rig.settle();
            rig.moveTo(-1.5f);
            rig.settle();
            assertThat(large.residentMips()).isEqualTo(12);

            List<TransferEvent> events = eventsOf(rig, large);
            rig.moveTo(-0.5f);
            rig.settle();
            assertThat(events).containsExactly(TransferEvent.LOAD_STARTED, TransferEvent.STREAMED_IN);
        }
    }

    @Test
    void halvingThePoolOfManyTexturesKeepsEachFramesWorkCapped() {
        try (Rig rig = new Rig("PoolSize=1000")) {
            IntStream.range(0, 10_000).forEach(i -> rig.placed("t" + i, 256, 1, 2));
            rig.settle();
            int[] moves = {0};
            rig.streamer
                    .inventory()
                    .observe((texture, change) -> moves[0] += change instanceof TextureChange.Moved ? 1 : 0);

            rig.set("PoolSize", "500");
            for (int frame = 0; frame < 200; frame++) {
                long before = rig.device.textureBytes();
                moves[0] = 0;
                rig.frames(1);
                // At most 128 are started, and 256 that were under way can finish.
                assertThat(moves[0]).isLessThanOrEqualTo(128 + 256);
                assertThat(rig.device.textureBytes()).isLessThanOrEqualTo(Math.max(before, 500 * MB));
            }
            assertThat(rig.stats().pendingRequests()).isZero();
            assertThat(rig.device.textureBytes()).isBetween(495 * MB, 496 * MB);
        }
    }

    @Test
    void aLoadThatIsNoLongerWantedIsCancelledAndItsRoomComesBack() {
        try (Rig rig = new Rig("SimulatedDiskMBps=1")) {
            ManagedTexture texture = rig.placed("t", 4096, 1, 100);
            rig.streamer.loadTails();
            List<TransferEvent> events = eventsOf(rig, texture);
            rig.frames(30);
            assertThat(rig.status(texture).limit()).isEqualTo(Limit.LOADING);
            assertThat(rig.stats().inFlightBytes()).isEqualTo(22_369_648);

            rig.moveTo(-10_000);
            rig.frames(60);
            assertThat(events).containsExactly(TransferEvent.LOAD_STARTED, TransferEvent.CANCELLED);
            assertThat(rig.device.textureBytes()).isEqualTo(5488);
            assertThat(Rig.source(texture).bytesRead.get()).isLessThan(2 * MB);
        }
    }

    @Test
    void theSimulatedDiskSetsThePaceAndATimeLimitEndsTheWait() {
        try (Rig rig = new Rig("SimulatedDiskMBps=2")) {
            rig.placed("t", 4096, 1, 100);
            rig.streamer.loadTails();
            SettleResult cutShort = rig.streamer.settle(4, () -> false);
            assertThat(cutShort.outcome()).isEqualTo(StreamResult.TIMED_OUT);

            // 21.33 MB at 2 MB a second.
            SettleResult rest = rig.settle();
            assertThat(cutShort.seconds() + rest.seconds()).isCloseTo(10.67, within(0.05));
            assertThat(rest.texturesStreamed()).isEqualTo(1);
        }
    }

    @Test
    void theSimulatedDiskKeepsItsPaceAfterWorkWithoutItHasThrown() {
        try (Rig rig = new Rig("SimulatedDiskMBps=2")) {
            assertThatThrownBy(() -> rig.streamer.withoutSimulatedDisk(() -> {
                        throw new IllegalStateException("failed");
                    }))
                    .hasMessage("failed");
            rig.placed("t", 1024, 1, 100);

            // 1.33 MB at 2 MB a second.
            assertThat(rig.settle().seconds()).isCloseTo(0.67, within(0.05));
        }
    }

    @Test
    void newMipsFadeInFromWhatWasThere() {
        try (Rig rig = new Rig("MipFadeInTime=1")) {
            ManagedTexture texture = rig.placed("t", 1024, 5, 2);
            rig.settle();
            assertThat(texture.minLod()).isZero();

            rig.moveTo(4.5f);
            while (texture.residentMips() == 9) {
                rig.frames(1);
            }
            assertThat(texture.minLod()).isCloseTo(2 - 2 / 60f, within(1e-4f));
            rig.frames(14);
            assertThat(texture.minLod()).isCloseTo(1.5f, within(1e-4f));
            rig.settle();
            assertThat(texture.minLod()).isZero();
        }
    }

    @Test
    void aFailedReadKeepsTheOldMipsSaysSoOnceAndCanBeRetried() {
        try (Rig rig = new Rig()) {
            ManagedTexture texture = rig.placed("t", 1024, 5, 2);
            rig.settle();
            long bytes = rig.device.textureBytes();
            Rig.source(texture).broken = true;
            rig.moveTo(4.5f);
            rig.frames(600);

            assertThat(texture.residentMips()).isEqualTo(9);
            assertThat(rig.status(texture).limit()).isEqualTo(Limit.READ_ERROR);
            assertThat(rig.warnings).singleElement().asString().contains("pack.bin: cut short");
            assertThat(rig.stats().pendingRequests()).isZero();
            assertThat(rig.device.textureBytes()).isEqualTo(bytes);

            Rig.source(texture).broken = false;
            rig.streamer.inventory().retryFaults();
            assertThat(rig.settle().outcome()).isEqualTo(StreamResult.ALL_LOADED);
        }
    }

    @Test
    void aRefusedAllocationKeepsTheOldMipsIsCountedAndIsTriedAgain() {
        try (Rig rig = new Rig()) {
            ManagedTexture texture = rig.placed("t", 1024, 5, 2);
            rig.settle();
            rig.device.largestTextureBytes = MB;
            rig.moveTo(4.5f);
            rig.settle();

            assertThat(texture.residentMips()).isEqualTo(9);
            assertThat(rig.status(texture).limit()).isEqualTo(Limit.OUT_OF_MEMORY);
            assertThat(rig.stats().ootmCount()).isEqualTo(1);

            rig.device.largestTextureBytes = Long.MAX_VALUE;
            rig.frames(6 * 60);
            assertThat(texture.residentMips()).isEqualTo(11);
        }
    }

    @Test
    void aSourceThatThrowsOnAnIoThreadCountsAsAFailedRead() {
        try (Rig rig = new Rig()) {
            ManagedTexture bad = rig.placed("bad", 1024, 1, 2);
            ManagedTexture good = rig.placed("good", 1024, 1, 2);
            Rig.source(bad).beforeRead = () -> {
                throw new ArithmeticException("/ by zero");
            };
            rig.settle();

            assertThat(good.residentMips()).isEqualTo(11);
            assertThat(rig.warnings).singleElement().asString().contains("pack.bin", "/ by zero");
        }
    }

    @Test
    void aBlockingStreamInTakesNoFramesHoweverSmallTheUploadCap() {
        FixedStepClock clock = new FixedStepClock();
        try (Rig rig = new Rig(clock, "MaxUploadPerFrame=0.25")) {
            ManagedTexture wall = rig.placed("wall", 4096, 1, 100);

            assertThat(rig.settle().outcome()).isEqualTo(StreamResult.ALL_LOADED);
            assertThat(wall.residentMips()).isEqualTo(13);
            assertThat(clock.seconds()).isZero();
        }
    }

    @Test
    void twentyRunsOfOneStoryMakeTheSameMovesOnTheSameFrames() {
        Set<List<String>> runs = new HashSet<>();
        for (int run = 0; run < 20; run++) {
            FixedStepClock clock = new FixedStepClock();
            try (Rig rig = new Rig(clock, "PoolSize=4", "MemoryMargin=1")) {
                List<String> moves = new ArrayList<>();
                rig.streamer
                        .inventory()
                        .observe((texture, change) -> moves.add(clock.seconds() + texture.name() + change));
                TraceTest.stir(rig, new Random(7), new ArrayList<>());
                runs.add(List.copyOf(moves));
            }
        }

        assertThat(runs).singleElement().satisfies(moves -> assertThat(moves).hasSizeGreaterThan(100));
    }

    @Test
    void framesGoOnWhileAReadIsStuck() {
        CompletableFuture<Void> disk = new CompletableFuture<>();
        AtomicReference<String> reader = new AtomicReference<>();
        try (Rig rig = new Rig(new WallClock())) {
            ManagedTexture texture = rig.placed("t", 1024, 1, 2);
            rig.streamer.loadTails();
            Rig.source(texture).beforeRead = () -> {
                reader.set(Thread.currentThread().getName());
                disk.join();
            };
            try {
                while (reader.get() == null) {
                    rig.frames(1);
                }
                rig.frames(100);
                assertThat(reader).hasValue("mipscope-io");
                assertThat(texture.residentMips()).isEqualTo(7);
            } finally {
                disk.complete(null);
            }
            while (texture.residentMips() < 11) {
                rig.frames(1);
            }
        }
    }

    private static List<TransferEvent> eventsOf(Rig rig, ManagedTexture watched) {
        List<TransferEvent> events = new ArrayList<>();
        rig.streamer.inventory().observe((texture, change) -> {
            if (texture.equals(watched) && change instanceof TextureChange.Moved moved) {
                events.add(moved.event());
            }
        });
        return events;
    }
}
