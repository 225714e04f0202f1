package dev.mipscope.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Each stream type on a 1024 x 1024 texture, whose tail is 7 of its 11 mips. A second is 60 frames. */
class StreamTypesTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final ManagedTexture skin = rig.texture("skin", MipChain.full(TextureFormat.BC3, 1024, 1024));

    @Test
    void aDynamicObjectFollowsItsMovesItsBoundsAndItsScale() {
        PlacedObject hero = dynamicAt(5);
        assertWants(StreamType.DYNAMIC, 9, "204.8 texels");

        rig.objects().place(hero, new float[] {0, 0, 2.5f, 0, 0, 2.5f, 1});
        assertWants(StreamType.DYNAMIC, 10, "409.6 texels");
        rig.objects().place(hero, new float[] {0, 0, 10, 0, 0, 12, 1});
        assertWants(StreamType.DYNAMIC, 8, "102.4 texels");
        rig.objects().place(hero, new float[] {0, 0, 1.5f, 0, 0, 12, 1});
        assertWants(StreamType.DYNAMIC, 11, "683 texels, as the box has grown towards the eye");
        rig.objects().place(hero, new float[] {0, 0, 10, 0, 0, 12, 4});
        assertWants(StreamType.DYNAMIC, 10, "409.6 texels, at four times the size");
    }

    @Test
    void aDetachedObjectMakesNoDemandUntilItIsAttachedAgain() {
        PlacedObject hero = dynamicAt(1);
        rig.objects().setShown(hero, false);
        rig.settle();
        assertThat(skin.residentMips()).isEqualTo(7);

        rig.objects().setShown(hero, true);
        assertWants(StreamType.DYNAMIC, 11, "1024 texels");
    }

    @Test
    void theLargestDemandGivesTheType() {
        rig.place("statue", skin, 5, 2);
        PlacedObject hero = dynamicAt(10);
        assertWants(StreamType.STATIC, 9, "the statue is nearer");

        rig.objects().place(hero, new float[] {0, 0, 2.5f, 0, 0, 2.5f, 1});
        assertWants(StreamType.DYNAMIC, 10, "the hero is nearer");
    }

    @Test
    void withoutDynamicStreamingAMovingObjectCountsAsUntracked() {
        dynamicAt(10);
        rig.set("UseDynamicStreaming", "False");
        rig.inSight.add(skin);
        rig.frames(1);

        assertWants(StreamType.LAST_RENDER_TIME, 11, "it is drawn, from who knows where");
    }

    @Test
    void aTimedForceEndsOnItsLastFrame() {
        rig.place("statue", skin, 10, 2);
        rig.forces().force(skin, 2, false);
        rig.frames(119);
        assertWants(StreamType.FORCED, 11, "one frame is left");
        assertThat(skin.residentMips()).isEqualTo(11);
        assertThat(rig.status(skin).forcedSecondsLeft()).isBetween(0.016, 0.017);

        rig.frames(1);
        assertWants(StreamType.STATIC, 8, "102.4 texels");
    }

    @Test
    void aTimedForceCanBeReleasedOrShortenedButTheFlagOutlastsIt() {
        rig.place("statue", skin, 10, 2);
        rig.forces().force(skin, 100, false);
        rig.forces().force(skin, 0, false);
        assertWants(StreamType.STATIC, 8, "released");

        rig.forces().force(skin, 100, false);
        rig.forces().force(skin, 1, false);
        rig.frames(60);
        assertWants(StreamType.STATIC, 8, "the later time holds");

        rig.setTexture(skin, "bForceMipStreaming", "True");
        rig.forces().force(skin, 0, false);
        assertWants(StreamType.FORCED, 11, "the flag is still set");
    }

    @Test
    void aHiddenObjectsForceFlagDoesNotCount() {
        PlacedObject statue = rig.place("statue", skin, 10, 2);
        rig.setObject("statue", "bForceMipStreaming", "True");
        assertWants(StreamType.FORCED, 11, "shown");

        rig.objects().setShown(statue, false);
        assertWants(StreamType.ORPHANED, 7, "hidden before anything was loaded");
    }

    @Test
    void anEffectCloseUpIsSharpThoughAFarWallSharesItsTextureAndStaysSoFor90Seconds() {
        rig.place("wall", skin, 100, 2);
        rig.inSight.add(skin);
        assertWants(StreamType.STATIC, 7, "10 texels");

        rig.inEffects.add(skin);
        rig.frames(30);
        assertThat(skin.residentMips()).isEqualTo(11);

        rig.inEffects.clear();
        rig.frames(89 * 60);
        assertWants(StreamType.LAST_RENDER_TIME, 11, "a second is left");
        rig.frames(61);
        assertWants(StreamType.STATIC, 7, "drawing the wall does not renew the effect's clock");
    }

    @Test
    void aTextureThatNothingUsesOrHasDrawnKeepsToItsTail() {
        rig.frames(60);

        assertWants(StreamType.LAST_RENDER_TIME, 7, "never drawn");
        assertThat(skin.residentMips()).isEqualTo(7);
    }

    @Test
    void anOrphanWantsAllButItsLargestMipForOrphanTime() {
        rig.set("OrphanTime", "3");
        PlacedObject hero = dynamicAt(1);
        rig.settle();
        rig.objects().remove(hero);

        rig.frames(179);
        assertWants(StreamType.ORPHANED, 10, "one less than its maximum");
        rig.frames(1);
        assertWants(StreamType.LAST_RENDER_TIME, 7, "no effect ever drew it");
    }

    @Test
    void despawningCausesNoLoadInAHundredSeconds() {
        PlacedObject hero = dynamicAt(5);
        rig.inSight.add(skin);
        rig.frames(60);
        long bytesRead = Rig.source(skin).bytesRead.get();
        rig.inSight.clear();
        rig.objects().remove(hero);
        assertWants(StreamType.ORPHANED, 9, "what it has");

        rig.frames(100 * 60);
        assertThat(bytesRead).isEqualTo(87_408);
        assertThat(Rig.source(skin).bytesRead).hasValue(bytesRead);
    }

    @Test
    void aTextureIsNoOrphanWhileAnyTrackedObjectUsesIt() {
        rig.place("statue", skin, 10, 2);
        rig.objects().remove(dynamicAt(1));

        assertWants(StreamType.STATIC, 8, "the statue's 102.4 texels");
    }

    @Test
    void cinematicMipsNeedBothAForceAndTheirGroup() {
        rig.place("statue", skin, 1, 2);
        rig.setTexture(skin, "NumCinematicMipLevels", "2");
        rig.settle();
        assertWants(StreamType.STATIC, 9, "1024 texels are needed, but two mips are withheld");
        assertThat(rig.status(skin).limit()).isEqualTo(Limit.CINEMATIC);

        rig.forces().allowCinematicMips("World", 1);
        assertWants(StreamType.STATIC, 9, "not forced");
        rig.forces().force(skin, 10, false);
        assertWants(StreamType.FORCED, 11, "both");

        rig.forces().allowCinematicMips("Character", 10);
        rig.frames(60);
        assertWants(StreamType.FORCED, 9, "only another group is still on");
        rig.frames(30);
        assertThat(skin.residentMips()).as("they are not kept as spares").isEqualTo(9);

        rig.forces().force(skin, 10, true);
        assertWants(StreamType.FORCED, 11, "this force includes them");
    }

    /** With a texel factor of 2, so that it needs 1024 / z texels. */
    private PlacedObject dynamicAt(float z) {
        return rig.place("hero", skin, true, 0, 0, z, 0, 0, z, 2);
    }

    private void assertWants(StreamType type, int mips, String why) {
        TextureStatus status = rig.status(skin);
        assertThat(List.of(status.streamType(), status.decision().wantedMips()))
                .as(why)
                .containsExactly(type, mips);
    }
}
