package dev.mipscope.diagnostics.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.base.Units;
import org.junit.jupiter.api.Test;

class SweepCacheTest {
    @Test
    void cachesInUseAtOnceDivideAnEighthOfTheHeapOr512Megabytes() {
        assertThat(Sweep.cacheBytes(2048L * Units.MB, 1)).isEqualTo(256L * Units.MB);
        assertThat(Sweep.cacheBytes(2048L * Units.MB, 8)).isEqualTo(32L * Units.MB);
        assertThat(Sweep.cacheBytes(16_384L * Units.MB, 4)).isEqualTo(128L * Units.MB);
    }
}
