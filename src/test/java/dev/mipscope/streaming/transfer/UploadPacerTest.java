package dev.mipscope.streaming.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

/** A new pace assumes 10^9 bytes a second and grants 1.5% of a frame, so a sixtieth of a second is worth 250,000 bytes. */
class UploadPacerTest {
    private final UploadPacer pace = new UploadPacer();

    @Test
    void noFrameGetsLessThanASlice() {
        assertThat(pace.beginFrame(0.001)).isEqualTo(256 * 1024);
    }

    @Test
    void theAllowanceGrowsByHalfInEachFrameThatWorkWaitsAndFallsBackWhenNoneDoes() {
        for (int frame = 1; frame <= 2; frame++) {
            pace.beginFrame(frame / 60.0);
            pace.endFrame(0, 0, true);
        }
        assertThat(pace.beginFrame(3 / 60.0)).isCloseTo(562_500, within(1L));

        pace.endFrame(0, 0, false);
        assertThat(pace.beginFrame(4 / 60.0)).isEqualTo(256 * 1024);
    }

    /** Three sixtieths: three times the time, and 1.5 squared times the share. */
    @Test
    void aSlowFrameNeedNotWaitForMoreOfThem() {
        assertThat(pace.beginFrame(0.05)).isCloseTo(1_687_500, within(1L));
    }

    @Test
    void aDriverThatTakesUploadsTenTimesFasterGetsTenTimesAsMuch() {
        for (int frame = 0; frame < 100; frame++) {
            pace.endFrame(10_000_000, 0.001, false);
        }

        assertThat(pace.beginFrame(1 / 60.0)).isCloseTo(2_500_000, within(100L));
    }
}
