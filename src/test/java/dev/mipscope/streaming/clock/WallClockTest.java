package dev.mipscope.streaming.clock;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WallClockTest {
    private double realSeconds;
    private final WallClock clock = new WallClock(() -> realSeconds);

    @Test
    void aSlowFrameLastsNoLongerThanItsLimitAndTheNextHasNone() {
        realSeconds = 1;
        clock.limitFrame(0.25);
        realSeconds = 5;
        assertThat(clock.seconds()).isEqualTo(1.25);

        clock.nextFrame();
        realSeconds = 7;
        assertThat(clock.seconds()).isEqualTo(3.25);
    }

    @Test
    void aFrameWithinItsLimitLosesNoTime() {
        clock.limitFrame(0.25);
        realSeconds = 0.125;
        clock.nextFrame();
        realSeconds = 2;

        assertThat(clock.seconds()).isEqualTo(2);
    }

    @Test
    void aSleepPastTheLimitEnds() {
        WallClock real = new WallClock();
        real.limitFrame(0);
        double until = real.seconds() + 0.001;

        real.sleepUntil(until);

        assertThat(real.seconds()).isGreaterThanOrEqualTo(until);
    }
}
