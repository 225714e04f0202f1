package dev.mipscope.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.gpu.resource.ResourceInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When counts are made. */
class MeasurementIntakeTest extends MeasuringFixture {
    private FakeTexture texture;
    private int frame;

    @BeforeEach
    void showAQuad() throws Exception {
        texture = white(128);
        show(Quad.unlit(texture));
    }

    private void run(int frames) {
        for (int i = 0; i < frames; i++) {
            intake.beginFrame();
            intake.beforeDrawing();
            studio.gpu.timeline().endFrame();
            clock.nextFrame();
            frame++;
        }
    }

    @Test
    void aMovingViewIsSampledTenTimesASecondAndEachSampleComesWhenItsFencePasses() {
        List<Integer> arrivals = new ArrayList<>();
        while (frame < 24) {
            camera.move(-0.01, 0, 0);
            run(1);
            if (counts.size() > arrivals.size()) {
                arrivals.add(frame - 1);
            }
        }

        // Two frames may be in flight after the one that drew the sample.
        assertThat(arrivals).containsExactly(3, 9, 15, 21);
        assertThat(counts).noneMatch(count -> count.exact);
    }

    @Test
    void anExactCountStandsUntilTheViewChangesAndNoLateSampleReplacesIt() throws Exception {
        run(1);
        intake.countEveryPixel();
        studio.spy.passes.clear();
        run(30);
        intake.catchUp();
        intake.countEveryPixel();

        assertThat(counts).singleElement().matches(count -> count.exact);
        assertThat(studio.spy.passes).isEmpty();

        camera.move(-1, 0, 0);
        run(10);
        assertThat(counts).hasSize(2);
        assertThat(latest().pixels).isEqualTo(Map.of(Map.of(texture, 12), PIXELS / 4));
    }

    @Test
    void catchingUpFollowsTheSizeTheSamplerAndTheObjects() throws Exception {
        intake.catchUp();
        side = 64;
        intake.catchUp();
        assertThat(latest().pixels).isEqualTo(Map.of(Map.of(texture, 4), 4 * PIXELS));

        texture.anisotropy = 4;
        intake.catchUp();
        assertThat(counts).hasSize(3);

        world.show();
        intake.catchUp();
        assertThat(latest().pixels).isEmpty();
    }

    @Test
    void animationIsSampledButBlocksNobodyUnlessItWasAnEdit() throws Exception {
        Quad deformed = Quad.unlit(texture);
        deformed.deformed = true;
        exact(deformed);
        intake.catchUp();
        assertThat(counts).hasSize(1);

        intake.worldEdited();
        intake.catchUp();
        assertThat(counts).hasSize(2);

        run(4);
        assertThat(counts).hasSize(3);
    }

    @Test
    void theSameCountIsSentAgainWhenThePlannerHasForgottenATexture() throws Exception {
        intake.countEveryPixel();
        intake.textureForgotten();
        run(12);

        assertThat(counts).hasSize(2).allSatisfy(count -> {
            assertThat(count.exact).isTrue();
            assertThat(count.pixels).isEqualTo(Map.of(Map.of(texture, 8), PIXELS));
        });
    }

    @Test
    void aSampleThatFindsNoRoomIsTriedAgainLater() {
        studio.spy.refusesBuffers = true;
        run(12);
        assertThat(counts).isEmpty();

        studio.spy.refusesBuffers = false;
        run(12);
        assertThat(counts).hasSize(1);
    }

    @Test
    void aStillViewsCountNeverExpires() {
        run(300);

        assertThat(counts).hasSize(1);
        assertThat(expiries).isZero();
    }

    @Test
    void aStaleCountThatCannotBeReplacedExpiresAfterASecondOrWhenItIsAskedFor() {
        intake.countEveryPixel();
        studio.spy.refusesBuffers = true;
        camera.move(-1, 0, 0);
        run(59);
        assertThat(expiries).isZero();
        run(4);
        assertThat(expiries).isEqualTo(1);

        studio.spy.refusesBuffers = false;
        assertThat(intake.countEveryPixel()).isTrue();
        studio.spy.refusesBuffers = true;
        camera.move(-1, 0, 0);
        intake.catchUp();
        assertThat(expiries).isEqualTo(2);
    }

    @Test
    void theFullSizeTargetsLastOneFrameAndClosingLeavesNothing() throws Exception {
        intake.catchUp();
        intake.countEveryPixel();
        assertThat(labels()).contains("every pixel", "every pixel readback", "sampled pixels");

        run(3);
        assertThat(labels()).noneMatch(label -> label.startsWith("every pixel"));

        closeRenderer();
        studio.gpu.timeline().flush();
        assertThat(labels()).noneMatch(label -> label.contains("pixel") || label.startsWith("measure"));
    }

    private List<String> labels() {
        return studio.gpu.resources().stream().map(ResourceInfo::label).toList();
    }
}
