package dev.mipscope.streaming;

import static dev.mipscope.streaming.Rig.MB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.memory.ModelledHeap;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.streaming.transfer.TexturePool;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Panic, pausing and the modelled heap. A 1024 x 1024 BC3 has a tail of 5488 bytes and a body of 1,398,128. */
class PoolControlsTest {
    private static final long TAIL_BYTES = 5488;
    private static final long BODY_BYTES = 1_398_128;

    @Test
    void aPanicPassesOverTexturesWithNothingToGive() {
        try (Rig rig = new Rig("PoolSize=3", "MemoryMargin=0")) {
            IntStream.range(0, 10).forEach(i -> rig.placed("small" + i, 1024, 1000, 2));
            List<ManagedTexture> large = List.of(rig.placed("a", 1024, 1, 2), rig.placed("b", 1024, 1, 2));
            rig.settle();

            ManagedTexture hud = withoutMips(rig, "hud", 1024);
            rig.frames(1);
            rig.streamer.refresh();

            // MinEvictSize asks for 10 MB, so it frees all that there is.
            assertThat(large).allMatch(texture -> texture.residentMips() == 7);
            assertThat(rig.notes)
                    .containsExactly("Panic stream-out: 1.00 MB had to become resident and the pool was 0.73 MB short;"
                            + " freed 2.67 MB from 2 textures.");
            rig.frames(60);
            assertThat(hud.residentMips()).isEqualTo(1);
            assertThat(rig.stats().nonStreamingBytes()).isEqualTo(MB);
            assertThat(large).extracting(ManagedTexture::residentMips).containsExactlyInAnyOrder(11, 10);
            assertThat(rig.streamer.status().details().panics()).isEqualTo(1);
        }
    }

    @Test
    void aPanicTakesTheCharacterGroupsLastAndStopsAtMinEvictSize() {
        try (Rig rig = new Rig("PoolSize=4.2", "MemoryMargin=0", "MinEvictSize=2")) {
            ManagedTexture face = rig.placed("face", 1024, 1, 2);
            rig.setTexture(face, "LODGroup", "TEXTUREGROUP_Character");
            List<ManagedTexture> walls = List.of(rig.placed("a", 1024, 1, 2), rig.placed("b", 1024, 1, 2));
            rig.inSight.addAll(walls);
            rig.settle();

            withoutMips(rig, "hud", 512);
            rig.streamer.refresh();

            assertThat(face.residentMips()).isEqualTo(11);
            assertThat(walls).allMatch(texture -> texture.residentMips() == 7);
        }
    }

    @Test
    void whatFitsCausesNoPanic() {
        try (Rig rig = new Rig("PoolSize=3", "MemoryMargin=0")) {
            rig.placed("a", 1024, 1, 2);
            rig.settle();
            ManagedTexture hud = withoutMips(rig, "hud", 1024);
            rig.frames(30);

            assertThat(hud.residentMips()).isEqualTo(1);
            assertThat(rig.notes).isEmpty();
            assertThat(rig.stats().streamedOutBytes()).isZero();
        }
    }

    @Test
    void streamingOutByHandTakesWhatIsOutOfSightFirstAndAPauseKeepsItOut() {
        try (Rig rig = new Rig()) {
            ManagedTexture seen = rig.placed("seen", 1024, 1, 2);
            ManagedTexture unseen = rig.placed("unseen", 1024, 1, 2);
            rig.inSight.add(seen);
            rig.settle();
            rig.streamer.controls().setPaused(true);

            assertThat(rig.streamer.controls().streamOut(MB)).isEqualTo(new PoolControls.Evicted(BODY_BYTES, 1));
            rig.frames(60);
            assertThat(List.of(seen.residentMips(), unseen.residentMips())).containsExactly(11, 7);
            assertThat(rig.status(unseen).limit()).isEqualTo(Limit.PAUSED);

            rig.streamer.controls().setPaused(false);
            rig.frames(30);
            assertThat(unseen.residentMips()).isEqualTo(11);
        }
    }

    @Test
    void aPauseHoldsUpNeitherANewTailNorASmallerPool() {
        try (Rig rig = new Rig("MemoryMargin=0")) {
            ManagedTexture old = rig.placed("old", 1024, 1, 2);
            rig.settle();
            rig.streamer.controls().setPaused(true);
            ManagedTexture fresh = rig.placed("fresh", 1024, 1, 2);
            rig.frames(30);
            assertThat(List.of(old.residentMips(), fresh.residentMips())).containsExactly(11, 7);

            rig.set("PoolSize", "1");
            rig.frames(30);
            assertThat(rig.device.textureBytes()).isLessThanOrEqualTo(MB);
        }
    }

    @Test
    void cancellingGivesBackTheRoomOfALoadUnderWay() {
        try (Rig rig = new Rig()) {
            ManagedTexture wall = rig.placed("wall", 1024, 1000, 2);
            rig.settle();
            rig.set("SimulatedDiskMBps", "0.1");
            rig.moveTo(999);
            rig.frames(20);
            assertThat(rig.stats().poolUsedBytes()).isEqualTo(TAIL_BYTES + BODY_BYTES);

            rig.streamer.controls().setPaused(true);
            assertThat(rig.streamer.controls().cancelAll()).isEqualTo(1);
            rig.frames(10);
            assertThat(wall.residentMips()).isEqualTo(7);
            assertThat(rig.stats().poolUsedBytes()).isEqualTo(TAIL_BYTES);
            assertThat(rig.streamer.status().details().meter().cancels()).isEqualTo(1);
        }
    }

    @Test
    void aContiguousPoolWithTheBytesButNoHoleIsDefragmentedInOneLine() {
        try (Rig rig = new Rig("PoolSize=2", "MemoryMargin=0", "ContiguousPool=True")) {
            TexturePool pool = checkerboard(rig);
            assertThat(pool.fragmentation()).contains(new TexturePool.Fragmentation(4, MB / 4));

            ManagedTexture large = withoutMips(rig, "large", 1024);
            rig.settle();

            assertThat(large.residentMips()).isEqualTo(1);
            assertThat(rig.notes).containsExactly("Defragmented the texture pool: moved 4 allocations (1.00 MB).");
            assertThat(pool.fragmentation()).contains(new TexturePool.Fragmentation(0, 0));
        }
    }

    @Test
    void defragmentingByHandClosesEveryHole() {
        try (Rig rig = new Rig("PoolSize=2", "MemoryMargin=0", "ContiguousPool=True")) {
            TexturePool pool = checkerboard(rig);

            assertThat(pool.defragment()).isEqualTo(new ModelledHeap.Moves(4, MB));
            assertThat(pool.fragmentation()).contains(new TexturePool.Fragmentation(0, MB));
        }
    }

    @Test
    void aByteBudgetNeverFragments() {
        try (Rig rig = new Rig("PoolSize=2", "MemoryMargin=0")) {
            checkerboard(rig);
            ManagedTexture large = withoutMips(rig, "large", 1024);
            rig.settle();

            assertThat(large.residentMips()).isEqualTo(1);
            assertThat(rig.notes).isEmpty();
        }
    }

    /** Fills 2 MB with eight quarters, and frees the first, third, fifth and seventh. */
    private static TexturePool checkerboard(Rig rig) {
        List<ManagedTexture> quarters = IntStream.range(0, 8)
                .mapToObj(i -> withoutMips(rig, "quarter" + i, 512))
                .toList();
        rig.settle();
        IntStream.of(0, 2, 4, 6).mapToObj(quarters::get).forEach(rig.streamer.inventory()::removeTexture);
        rig.settle();
        return rig.streamer.controls().pool();
    }

    private static ManagedTexture withoutMips(Rig rig, String name, int side) {
        return rig.texture(name, new MipChain(TextureFormat.BC3, side, side, 1));
    }
}
