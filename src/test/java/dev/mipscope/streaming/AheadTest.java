package dev.mipscope.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.api.StreamResult;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.plan.Plan.ViewEstimate;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Streaming ahead of need. Textures are 1024 x 1024 with a texel factor of 2, so they need 1024 / d texels. */
class AheadTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final ManagedTexture near = rig.placed("near", 1024, 5, 2);
    private final ManagedTexture far = rig.placed("far", 1024, 1000, 2);

    @Test
    void aSecondViewHasItsOwnSizeAndFieldAndEndsOnTime() {
        // 400 pixels over 90 degrees are 200 to a unit at a distance of one: 2 * 200 / 1 = 400 texels.
        rig.streamer.views().add(Viewpoint.of(0, 0, 999, 400, Math.PI / 2), 1, 2);
        rig.frames(119);

        assertThat(List.of(near.residentMips(), far.residentMips())).containsExactly(9, 10);
        assertThat(rig.streamer.status().views(far))
                .extracting(ViewEstimate::wantedMips)
                .containsExactly(7, 10);
        rig.frames(1);
        assertThat(wanted(far)).isEqualTo(7);
    }

    @Test
    void aSecondViewsBoostIsItsOwn() {
        rig.streamer.views().add(new Viewpoint(0, 0, 995, 512), 4, 1);

        assertThat(List.of(wanted(near), wanted(far))).containsExactly(9, 11);
    }

    @Test
    void aViewBoostFallsBackUnlessItIsRenewed() {
        rig.streamer.views().boost(2);
        rig.frames(1);
        assertThat(wanted(near)).as("409.6 texels").isEqualTo(10);

        rig.frames(1);
        assertThat(wanted(near)).as("204.8 texels").isEqualTo(9);
    }

    @Test
    void aTimedBoostOfAnObjectLastsItsSecondsAndTouchesNoOther() {
        ManagedTexture twin = rig.placed("twin", 1024, 5, 2);
        rig.objects().boost(rig.object("near"), 4, 1);
        rig.frames(59);
        assertThat(List.of(near.residentMips(), twin.residentMips())).containsExactly(11, 9);

        rig.frames(1);
        assertThat(wanted(near)).isEqualTo(9);
    }

    @Test
    void thePlayerIsBoostedAndFactorsMultiply() {
        rig.setObject("near", "bIsPlayer", "True");
        assertThat(wanted(near)).as("3 * 204.8 texels").isEqualTo(11);

        rig.set("BoostPlayerTextures", "2");
        assertThat(wanted(near)).isEqualTo(10);
        rig.setObject("near", "StreamingDistanceMultiplier", "0.25");
        assertThat(wanted(near)).isEqualTo(8);
        rig.streamer.views().boost(2, 1);
        assertThat(wanted(near)).isEqualTo(9);
    }

    @Test
    void prestreamingRanksAboveTheEstimateAndBelowAForce() {
        // Room for one whole chain (1,403,616 bytes), but not for two.
        rig.set("MemoryMargin", "0");
        rig.set("PoolSize", "2.2");
        rig.moveTo(4.5f);
        rig.inSight.add(near);
        rig.forces().prestream(far, 60);
        rig.settle();
        assertThat(List.of(near.residentMips(), far.residentMips())).containsExactly(10, 11);

        rig.forces().force(near, 60, false);
        rig.settle();
        assertThat(List.of(near.residentMips(), far.residentMips())).containsExactly(11, 10);
    }

    @Test
    void aShorterPrestreamDoesNotCutALongerOneShort() {
        rig.forces().prestream(far, 2);
        rig.forces().prestream(far, 1);
        rig.frames(119);
        assertThat(wanted(far)).isEqualTo(11);

        rig.frames(1);
        assertThat(wanted(far)).isEqualTo(7);
    }

    @Test
    void aStreamInForObjectsReportsWhenTheirMipsAreThere() {
        CompletableFuture<StreamIns.Report> report = streamIn(10, List.of(rig.object("far")), Optional.empty());
        List<Integer> residentAtReport = new ArrayList<>();
        CompletableFuture<Void> noted = report.thenRun(() -> residentAtReport.add(far.residentMips()));
        rig.frames(60);

        assertThat(noted).isDone();
        assertThat(report.join().outcome()).isEqualTo(StreamResult.ALL_LOADED);
        assertThat(residentAtReport).containsExactly(11);
        assertThat(wanted(far)).as("the demand outlasts the report").isEqualTo(11);
    }

    @Test
    void aCutThatFollowsAStreamInIsSharpAtOnce() {
        rig.settle();
        CompletableFuture<Float> minLodAtReport = streamIn(10, List.of(), Optional.of(new Viewpoint(0, 0, 999, 512)))
                .thenApply(unused -> far.minLod());
        rig.frames(60);

        assertThat(far.residentMips()).isEqualTo(11);
        assertThat(minLodAtReport).isCompletedWithValue(0f);
    }

    @Test
    void aTeleportWhileOverBudgetReportsAllThatFits() {
        rig.set("MemoryMargin", "0");
        rig.set("PoolSize", "1");
        rig.settle();
        CompletableFuture<StreamIns.Report> report =
                streamIn(10, List.of(), Optional.of(new Viewpoint(0, 0, 999, 512)));
        rig.frames(60);

        assertThat(report.getNow(null))
                .extracting(StreamIns.Report::outcome, StreamIns.Report::shortTextures)
                .containsExactly(StreamResult.ALL_THAT_FITS, 1);
        assertThat(far.residentMips()).isEqualTo(10);
    }

    @Test
    void aStreamInThatTheDiskCannotServeTimesOutOnTime() {
        rig.settle();
        rig.set("SimulatedDiskMBps", "0.5");
        CompletableFuture<StreamIns.Report> report = streamIn(1, List.of(rig.object("far")), Optional.empty());
        rig.frames(59);
        assertThat(report).isNotDone();

        rig.frames(1);
        assertThat(report.getNow(null).outcome()).isEqualTo(StreamResult.TIMED_OUT);
    }

    @Test
    void atMapLoadTheCharacterGroupsComeFirst() {
        ManagedTexture face = rig.placed("face", 1024, 1.9f, 2);
        rig.setTexture(face, "LODGroup", "TEXTUREGROUP_CharacterNormalMap");
        rig.moveTo(0);
        ManagedTexture floor = rig.placed("floor", 1024, 0.1f, 2);
        rig.inSight.add(floor);
        rig.streamer.loadTails();
        // Time for one chain of 1.33 MB, and not for two.
        rig.set("SimulatedDiskMBps", "1");

        assertThat(rig.streamer.settle(2, () -> false).outcome()).isEqualTo(StreamResult.TIMED_OUT);
        assertThat(List.of(face.residentMips(), floor.residentMips())).containsExactly(11, 7);
    }

    @Test
    void aRingOfFarInstancesRoundTheEyeAsksForLittle() {
        ManagedTexture bark = rig.texture("bark", MipChain.full(TextureFormat.BC3, 1024, 1024));
        for (int i = 0; i < 36; i++) {
            float x = (float) (11 * Math.cos(Math.toRadians(10 * i)));
            float z = (float) (11 * Math.sin(Math.toRadians(10 * i)));
            rig.place("tree" + i, bark, false, x - 1, -1, z - 1, x + 1, 1, z + 1, 2);
        }

        assertThat(wanted(bark)).as("about 107 texels, from 9.6 away").isEqualTo(8);
    }

    private CompletableFuture<StreamIns.Report> streamIn(
            double seconds, List<PlacedObject> objects, Optional<Viewpoint> at) {
        return rig.streamer.streamIns().start(new StreamIns.Request(seconds, objects, at, List.of()));
    }

    private int wanted(ManagedTexture texture) {
        return rig.status(texture).decision().wantedMips();
    }
}
