package dev.mipscope.streaming;

import static dev.mipscope.streaming.Rig.MB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.api.StreamResult;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.streaming.status.StreamingStats;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who gets the pool. A 1024 x 1024 BC3 takes 1,403,616 bytes with all its mips and its tail, and 355,040 at 512. */
class BudgetTest {
    private static final long FULL_BYTES = 1_403_616;

    @Test
    void underPressureEverythingGivesALittle() {
        try (Rig rig = new Rig("PoolSize=4", "MemoryMargin=0.5")) {
            List<ManagedTexture> textures = nearTextures(rig, 8);
            assertThat(rig.settle().outcome()).isEqualTo(StreamResult.ALL_THAT_FITS);

            // Eight at 512 leave 829,696 of 3.5 MB, which is not the 1 MB that one more mip takes.
            assertThat(textures).allMatch(texture -> texture.residentMips() == 10);
            assertThat(rig.stats().overBudgetBytes()).isEqualTo(8 * FULL_BYTES - 7 * MB / 2);
            assertThat(rig.status(textures.get(0)).limit()).isEqualTo(Limit.BUDGET);
        }
    }

    @Test
    void aStillCameraJustOverBudgetCausesNoIo() {
        try (Rig rig = new Rig("PoolSize=10.2", "MemoryMargin=0")) {
            rig.inSight.addAll(nearTextures(rig, 8).subList(2, 6));
            rig.settle();
            long streamedIn = rig.stats().streamedInBytes();
            rig.frames(1200);
            assertThat(rig.stats().overBudgetBytes()).isPositive();
            assertThat(rig.stats().streamedInBytes()).isEqualTo(streamedIn);
            assertThat(rig.stats().streamedOutBytes()).isZero();
        }
    }

    @Test
    void aCameraThatShakesAcrossAMipBoundaryLoadsOnce() {
        try (Rig rig = new Rig("PoolSize=4", "MemoryMargin=1")) {
            // Needs exactly 512 texels from z = 0. The two others, out of sight, leave no room for more.
            ManagedTexture edge = rig.placed("edge", 1024, 10, 10);
            rig.placed("a", 1024, 9, 10);
            rig.placed("b", 1024, 9, 10);
            rig.inSight.add(edge);
            rig.moveTo(-0.05f);
            rig.settle();
            long streamedIn = rig.stats().streamedInBytes();
            for (int i = 0; i < 100; i++) {
                rig.moveTo(i % 2 == 0 ? 0.05f : -0.05f);
                rig.frames(20);
            }
            assertThat(rig.stats().streamedInBytes() - streamedIn).isEqualTo(MB);
        }
    }

    @Test
    void aTextureThatLostTheGapAtTheCutOffWaitsBeforeItTakesItAgain() {
        try (Rig rig = new Rig("PoolSize=2", "MemoryMargin=0")) {
            // The last mip of this is refused, which leaves room for one chain of 512 and not for two.
            rig.placed("large", 2048, 0.25f, 2);
            ManagedTexture filler = rig.placed("filler", 1024, 2.5f, 2);
            ManagedTexture visitor = rig.placed("visitor", 512, 1000, 2);
            rig.settle();
            assertThat(filler.residentMips()).isEqualTo(10);

            rig.forces().force(visitor, 1, false);
            rig.frames(170);
            assertThat(filler.residentMips()).isEqualTo(9);
            rig.frames(60);
            assertThat(filler.residentMips()).isEqualTo(10);
        }
    }

    @Test
    void farObjectsYieldToANearOne() {
        try (Rig rig = new Rig("PoolSize=4", "MemoryMargin=1")) {
            ManagedTexture first = rig.placed("far1", 1024, 9, 10);
            ManagedTexture second = rig.placed("far2", 1024, 9, 10);
            rig.settle();
            ManagedTexture near = rig.placed("near", 1024, 1, 10);
            rig.frames(60);
            assertThat(List.of(near.residentMips(), first.residentMips(), second.residentMips()))
                    .containsExactly(11, 10, 10);
        }
    }

    @Test
    void whatIsInSightComesFirstButAGlanceAwayCostsNothing() {
        try (Rig rig = new Rig("PoolSize=2.5", "MemoryMargin=0.5")) {
            List<ManagedTexture> textures = nearTextures(rig, 2);
            ManagedTexture left = textures.get(0);
            ManagedTexture right = textures.get(1);
            rig.inSight.add(right);
            rig.settle();
            assertThat(List.of(left.residentMips(), right.residentMips())).containsExactly(10, 11);

            for (int second = 0; second < 21; second++) {
                rig.inSight.clear();
                rig.inSight.add(second % 2 == 0 ? left : right);
                rig.frames(60);
            }
            assertThat(rig.stats().streamedOutBytes()).isZero();

            rig.frames(5 * 60);
            assertThat(List.of(left.residentMips(), right.residentMips())).containsExactly(11, 10);
        }
    }

    @Test
    void slowerTurnsOfTheHeadReloadOnceEachAndAreCounted() {
        try (Rig rig = new Rig("PoolSize=2.5", "MemoryMargin=0.5")) {
            List<ManagedTexture> textures = nearTextures(rig, 2);
            rig.inSight.add(textures.get(0));
            rig.settle();

            for (int turn = 1; turn <= 4; turn++) {
                rig.inSight.clear();
                rig.inSight.add(textures.get(turn % 2));
                rig.frames(10 * 60);
            }

            // The first turn loads a mip that has never been there.
            assertThat(rig.streamer.status().details().meter().reloads()).isEqualTo(3);
        }
    }

    @Test
    void fromAColdStartALargerPoolNeverShowsLess() {
        long before = 0;
        for (int poolMb : new int[] {1024, 2047, 2048, 4096, 8192}) {
            try (Rig rig = new Rig("PoolSize=" + poolMb)) {
                List<ManagedTexture> textures = IntStream.range(0, 240)
                        .mapToObj(i -> rig.placed("t" + i, 4096, 1 + i / 100f, 100))
                        .toList();
                rig.settle();

                long mips =
                        textures.stream().mapToInt(ManagedTexture::residentMips).sum();
                assertThat(mips).as("with %d MB", poolMb).isGreaterThanOrEqualTo(before);
                before = mips;
            }
        }
        assertThat(before).isEqualTo(240 * 13);
    }

    @Test
    void mipsThatNobodyWantsStayUntilTheRoomIsNeeded() {
        try (Rig rig = new Rig("PoolSize=16")) {
            List<ManagedTexture> textures = IntStream.range(0, 8)
                    .mapToObj(i -> rig.placed("t" + i, 1024, i * 1000, 2))
                    .toList();
            for (int visit = 0; visit < 16; visit++) {
                rig.moveTo(visit % 8 * 1000 - 1);
                rig.frames(30);
            }
            assertThat(textures).allMatch(texture -> texture.residentMips() == 11);
            assertThat(rig.stats().streamedOutBytes()).isZero();
            assertThat(rig.stats().spareBytes()).isEqualTo(7 * 1_398_128L);

            rig.set("PoolSize", "2");
            assertThat(rig.settle().outcome()).isEqualTo(StreamResult.ALL_LOADED);
            assertThat(textures.get(7).residentMips()).isEqualTo(11);
        }
    }

    @Test
    void forcedTexturesThatDoNotFitShareThePoolWithOneWarning() {
        try (Rig rig = new Rig("PoolSize=2", "MemoryMargin=0")) {
            List<ManagedTexture> textures = nearTextures(rig, 4);
            textures.subList(0, 3).forEach(texture -> rig.setTexture(texture, "bForceMipStreaming", "True"));
            rig.settle();
            rig.frames(60);
            assertThat(textures.subList(0, 3)).allMatch(texture -> texture.residentMips() == 10);
            assertThat(rig.warnings).singleElement().asString().contains("forced textures alone do not fit");
        }
    }

    @Test
    void aTextureWhoseFloorDoesNotFitGetsAPlaceholderUntilItDoes() {
        try (Rig rig = new Rig("PoolSize=1")) {
            ManagedTexture large = rig.placed("large", 1024, 1, 2);
            rig.setTexture(large, "NeverStream", "True");
            ManagedTexture other = rig.placed("other", 1024, 1, 2);
            rig.settle();

            assertThat(List.of(large.residentMips(), other.residentMips())).containsExactly(0, 10);
            assertThat(rig.status(large).limit()).isEqualTo(Limit.OUT_OF_MEMORY);
            assertThat(rig.stats().ootmCount()).isEqualTo(1);
            assertThat(rig.warnings).singleElement().asString().contains("Out of texture memory", "large");

            rig.set("PoolSize", "8");
            assertThat(rig.settle().outcome()).isEqualTo(StreamResult.ALL_LOADED);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {2047, 2048, 4096, 8192})
    void figuresAreExactPastTwoGigabytes(long poolMb) {
        try (Rig rig = new Rig("PoolSize=" + poolMb)) {
            IntStream.range(0, 240).forEach(i -> rig.placed("t" + i, 4096, 1, 100));
            rig.settle();

            // 22,369,648 bytes for 13 mips and 5488 for the tail; the largest step is 16 MB.
            long wanted = 240 * 22_375_136L;
            long budget = (poolMb - 4) * MB;
            StreamingStats stats = rig.stats();
            assertThat(stats.wantedBytes()).isEqualTo(wanted);
            assertThat(stats.overBudgetBytes()).isEqualTo(Math.max(0, wanted - budget));
            assertThat(stats.poolUsedBytes()).isBetween(Math.min(wanted, budget - 16 * MB), Math.min(wanted, budget));
        }
    }

    private static List<ManagedTexture> nearTextures(Rig rig, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> rig.placed("t" + i, 1024, 1, 2))
                .toList();
    }
}
