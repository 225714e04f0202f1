package dev.mipscope.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.api.StreamResult;
import dev.mipscope.config.Config;
import dev.mipscope.config.TextureGroup;
import dev.mipscope.streaming.Rig.Seen;
import dev.mipscope.streaming.status.SharpnessStats;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** No default withholds a mip, and what the user's settings withhold shows in the source figures. */
class CapsTest {
    @AutoClose
    private final Rig rig = new Rig("PoolSize=0");

    @Test
    void everyStockGroupAllowsTheLargestImageWhole() {
        ManagedTexture strip = rig.texture("strip", MipChain.full(TextureFormat.BC1, MipChain.MAX_SIDE, 4));
        for (TextureGroup group : Config.defaults().groups()) {
            rig.setTexture(strip, "LODGroup", group.name());
            assertThat(strip.policy().rules().allowedMips())
                    .as(group.name())
                    .isEqualTo(strip.chain().mipCount());
        }
    }

    @Test
    void theLargestImageStreamsInWhole() {
        ManagedTexture terrain = rig.texture("terrain", MipChain.full(TextureFormat.BC1, 16384, 16384));
        rig.place("ground", terrain, 0.01f, 2);

        assertThat(rig.settle().outcome()).isEqualTo(StreamResult.ALL_LOADED);
        assertThat(terrain.residentMips()).isEqualTo(15);
    }

    @Test
    void theLeastAndMeanOfTheSourcesRememberACap() {
        ManagedTexture wall = rig.placed("wall", 1024, 1, 2);
        rig.set("GlobalLODBias", "2");
        rig.measure(new Seen(30, 1, wall), new Seen(10, 2, wall));
        rig.settle();
        assertThat(rig.status(wall).cappedPixels()).isEqualTo(30);
        assertThat(rig.status(wall).blurryPixels()).isZero();

        rig.set("GlobalLODBias", "0");
        rig.moveTo(0.5f);
        rig.settle();
        SharpnessStats stats = rig.sharpness();
        assertThat(stats.minPercent()).isEqualTo(100);
        assertThat(stats.sourcePercent()).isEqualTo(100);
        assertThat(stats.minSourcePercent()).isEqualTo(25);
        assertThat(stats.meanSourcePercent()).isEqualTo(62.5);

        rig.streamer.status().reset();
        assertThat(rig.sharpness().minSourcePercent()).isEqualTo(100);
    }
}
