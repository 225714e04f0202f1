package dev.mipscope.streaming;

import static dev.mipscope.streaming.Rig.MB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.streaming.policy.TextureSpec;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.ReservedPoolSpace;
import dev.mipscope.texture.TextureFormat;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What has no room is over budget. The pool of 4 MB has a margin of 1. */
class NoRoomTest {
    /** The whole chain of a 2048 x 2048 BC1. */
    private static final long CHAIN_BYTES = 2_796_216;

    @AutoClose
    private final Rig rig = new Rig("PoolSize=4");

    @Test
    void aNonStreamingTextureThatIsLeftOutCountsNowAndInThePeak() {
        neverStreamed("a");
        ManagedTexture second = neverStreamed("b");
        rig.settle();

        assertThat(second.residentMips()).isZero();
        assertThat(rig.stats().overBudgetBytes()).isEqualTo(2 * CHAIN_BYTES - 3 * MB);
        assertThat(rig.stats().demandBytes()).isEqualTo(2 * CHAIN_BYTES);
        assertThat(rig.streamer.status().load().demandBytes()).isEqualTo(2 * CHAIN_BYTES);

        rig.streamer.inventory().removeTexture(second);
        assertThat(rig.stats().overBudgetBytes()).isZero();
        assertThat(rig.stats().peakOverBudgetBytes()).isEqualTo(2 * CHAIN_BYTES - 3 * MB);
    }

    @Test
    void aReservationThatIsNotGrantedCountsButIsNoSource() {
        rig.streamer
                .inventory()
                .addTexture(new TextureSpec(
                        "targets", ReservedPoolSpace.of(16 * MB), "RenderTarget", 0, TextureSpec.Look.DATA));
        rig.settle();

        assertThat(rig.stats().overBudgetBytes()).isEqualTo(13 * MB);
        assertThat(rig.stats().sourceBytes()).isZero();
    }

    @Test
    void tailsThatAreLeftOutCount() {
        rig.set("MinTextureResidentMipCount", "11");
        for (int i = 0; i < 8; i++) {
            rig.texture("t" + i, MipChain.full(TextureFormat.BC1, 2048, 2048));
        }
        rig.settle();

        assertThat(rig.stats().overBudgetBytes()).isEqualTo(8 * 699_064 - 3 * MB);
        assertThat(rig.stats().sourceBytes()).isEqualTo(8 * CHAIN_BYTES);
    }

    @Test
    void whatTheGpuRefusesCountsThroughEveryRetryUntilItIsGranted() {
        ManagedTexture wall = rig.placed("wall", 1024, 1, 2);
        rig.device.largestTextureBytes = 100_000;
        rig.settle();
        rig.measure(new Rig.Seen(100, 0, wall));
        assertThat(rig.sharpness().visibleOverBudgetBytes()).isEqualTo(1_398_128);

        for (int frame = 0; frame < 400; frame++) {
            rig.frames(1);
            assertThat(rig.stats().overBudgetBytes()).isEqualTo(1_398_128);
        }
        rig.device.largestTextureBytes = Long.MAX_VALUE;
        rig.frames(400);
        assertThat(wall.residentMips()).isEqualTo(11);
        assertThat(rig.stats().overBudgetBytes()).isZero();
        assertThat(rig.stats().peakOverBudgetBytes()).isGreaterThanOrEqualTo(1_398_128);
    }

    private ManagedTexture neverStreamed(String name) {
        ManagedTexture texture = rig.texture(name, MipChain.full(TextureFormat.BC1, 2048, 2048));
        rig.setTexture(texture, "NeverStream", "True");
        return texture;
    }
}
