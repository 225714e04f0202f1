package dev.mipscope.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.api.TextureSampler.Filter;
import dev.mipscope.api.TextureSampler.Wrap;
import dev.mipscope.gpu.device.DeviceCaps;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.streaming.plan.Plan.UseEstimate;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a texture wants, and how each setting changes that. */
class DemandTest {
    @AutoClose
    private final Rig rig = new Rig();

    /** Needs 512 * 2 / 5 = 204.8 texels, so level floor(log2(1024 / 204.8)) = 2: 256 x 256, 9 of its 11 mips. */
    private final ManagedTexture wall = rig.placed("wall", 1024, 5, 2);

    @ParameterizedTest(name = "{0}={1}")
    @CsvSource(textBlock = """
            # key,                                   value, resident, limit
            PoolSize,                                64,    9,        DISTANCE
            StreamingBoost,                          2,     10,       DISTANCE
            StreamingBoost,                          0,     7,        DISTANCE
            MaxAnisotropy,                           8,     10,       DISTANCE
            MaxAnisotropy,                           Auto,  10,       DISTANCE
            bUseTextureStreaming,                    False, 11,       NONE
            MinTextureResidentMipCount,              10,    10,       DISTANCE
            MaxTextureMipCount,                      8,     8,        MAX_TEXTURE_MIP_COUNT
            GlobalLODBias,                           3,     8,        LOD_BIAS
            GlobalLODBias,                           6,     5,        LOD_BIAS
            TEXTUREGROUP_World.LODBias,              3,     8,        LOD_BIAS
            TEXTUREGROUP_World.MaxLODSize,           128,   8,        MAX_LOD_SIZE
            TEXTUREGROUP_World.NumStreamedMips,      1,     10,       DISTANCE
            TEXTUREGROUP_World.NumStreamedMips,      0,     11,       NONE
            TEXTUREGROUP_Character.MaxLODSize,       128,   9,        DISTANCE
            """)
    void aSettingTakesEffectWhileRunning(String key, String value, int resident, Limit limit) {
        rig.settle();
        rig.set(key, value);
        rig.frames(60);

        assertThat(rig.status(wall).decision().wantedMips()).isEqualTo(resident);
        assertThat(wall.residentMips()).isGreaterThanOrEqualTo(resident);
        assertThat(rig.status(wall).limit()).isEqualTo(limit);
    }

    @ParameterizedTest(name = "{0}={1}")
    @CsvSource(textBlock = """
            # key,             value,     resident, type,   bytes
            LODBias,           3,         8,        STATIC, 27360
            NeverStream,       True,      11,       NONE,   1398128
            bForceMipStreaming, True,     11,       FORCED, 1403616
            LODGroup,          Skybox,    11,       FORCED, 1403616
            LODGroup,          UI,        1,        NONE,   1048576
            """)
    void aTextureKeyTakesEffect(String key, String value, int resident, StreamType type, long bytes) {
        // BC3 chains: 7 mips are 4096 + 1024 + 256 + 64 + 3 * 16 = 5488 bytes, 8 are 21872 and 11 are 1398128.
        rig.settle();
        rig.setTexture(wall, key, value);
        rig.settle();

        TextureStatus status = rig.status(wall);
        assertThat(List.of(status.residentMips(), status.streamType(), status.residentBytes()))
                .containsExactly(resident, type, bytes);
        assertThat(rig.device.textureBytes()).isEqualTo(bytes);
    }

    @Test
    void turningNeverStreamOffKeepsThePictureAndReadsNothing() {
        rig.setTexture(wall, "NeverStream", "True");
        rig.settle();
        long bytesRead = Rig.source(wall).bytesRead.get();

        rig.setTexture(wall, "NeverStream", "False");
        rig.settle();

        assertThat(wall.residentMips()).isEqualTo(11);
        assertThat(rig.stats().nonStreamingBytes()).isZero();
        assertThat(Rig.source(wall).bytesRead).hasValue(bytesRead);
    }

    @Test
    void aGroupsFiltersOverrideTheMaterials() {
        SamplerDesc wish =
                new SamplerDesc(Filter.LINEAR, Filter.LINEAR, Filter.LINEAR, Wrap.REPEAT, Wrap.REPEAT, 1, false);
        Descriptor smooth = wall.sampler(wish);
        rig.set("TEXTUREGROUP_World.MipFilter", "point");
        Descriptor nearestMip = wall.sampler(wish);
        rig.set("TEXTUREGROUP_World.MinMagFilter", "point");

        assertThat(List.of(smooth, nearestMip, wall.sampler(wish))).doesNotHaveDuplicates();
    }

    @Test
    void lightmapsAndShadowmapsHaveFactorsOfTheirOwn() {
        rig.set("LightmapStreamingFactor", "0.5");
        rig.set("ShadowmapStreamingFactor", "4");
        rig.setTexture(wall, "LODGroup", "Lightmap");
        assertThat(rig.status(wall).decision().wantedMips()).isEqualTo(8);
        rig.setTexture(wall, "LODGroup", "Shadowmap");
        assertThat(rig.status(wall).decision().wantedMips()).isEqualTo(11);
    }

    @Test
    void aDeviceWithLessAnisotropyIsAskedForTheSameMips() {
        rig.device.caps = new DeviceCaps("plain", false, false, 16384, 1, 1, 16, false, Set.of());
        rig.set("MaxAnisotropy", "Auto");

        assertThat(rig.streamer.inventory().anisotropy()).isEqualTo(8);
        assertThat(rig.status(wall).decision().wantedMips()).isEqualTo(10);
    }

    @Test
    void theAnisotropyBoostAppliesOnlyWhereFilteringIsAnisotropic() {
        rig.set("MaxAnisotropy", "8");
        rig.set("AnisotropyBoost", "3");
        assertThat(rig.status(wall).decision().wantedMips()).isEqualTo(11);
        rig.set("TEXTUREGROUP_World.MinMagFilter", "linear");
        assertThat(rig.status(wall).decision().wantedMips()).isEqualTo(9);
    }

    @Test
    void anObjectsMultiplierAndForceFlagApplyToItsUseAlone() {
        rig.place("far", wall, 100, 2);
        rig.setObject("wall", "StreamingDistanceMultiplier", "2");
        assertThat(wantedByUse()).containsExactly(10, 7);

        rig.setObject("far", "bForceMipStreaming", "True");
        assertThat(wantedByUse()).containsExactly(10, 11);
        assertThat(rig.status(wall).streamType()).isEqualTo(StreamType.FORCED);
    }

    @Test
    void thePatchWithTheMostTexelsDecidesEvenIfItIsNotTheNearest() {
        ManagedTexture texture = rig.texture("t", MipChain.full(TextureFormat.BC1, 1024, 1024));
        rig.place("o", texture, false, -1, -1, 2, 1, 1, 9, 0.5f, 3, 4, -1, 8, 8, 1, 4);
        rig.streamer.refresh();

        // The second box is 5 away, as 3, 4, 5: it needs 409.6 texels against the first one's 128.
        assertThat(rig.streamer.status().instances(texture).get(0).estimate())
                .isEqualTo(new UseEstimate("main", 5, 4, 409.6f, 10));
    }

    @Test
    void anEyeInsideAPatchWantsEverythingAndMoreThanTheSourceHas() {
        rig.moveTo(5);
        rig.settle();
        assertThat(rig.status(wall).limit()).as("out of sight").isEqualTo(Limit.NONE);
        rig.inSight.add(wall);
        rig.settle();
        assertThat(rig.status(wall).limit()).isEqualTo(Limit.SOURCE_RESOLUTION);
    }

    @Test
    void aLongTextureOnALongSurfaceGetsTheMipsOfItsLongSide() {
        // 1024 x 256 on 4 x 1 units is a texel factor of 2. From 3 away, 4 units cover 683 pixels and need mip 0.
        ManagedTexture banner = rig.texture("banner", MipChain.full(TextureFormat.BC1, 1024, 256));
        rig.place("banner", banner, 3, 2);
        assertThat(rig.status(banner).decision().wantedMips()).isEqualTo(11);
    }

    private List<Integer> wantedByUse() {
        rig.streamer.refresh();
        return rig.streamer.status().instances(wall).stream()
                .map(use -> use.estimate().wantedMips())
                .toList();
    }
}
