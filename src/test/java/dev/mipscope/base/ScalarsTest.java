package dev.mipscope.base;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class ScalarsTest {
    @Test
    void aValueIsClampedToTheBoundThatItPasses() {
        assertEquals(2, Scalars.clamp(-7, 2, 5));
        assertEquals(4L, Scalars.clamp(4L, 2, 5));
        assertEquals(5f, Scalars.clamp(5.5f, 2, 5));
        assertEquals(1.0, Scalars.saturate(1.25));
    }

    @Test
    void theMinimumWinsWhereTheBoundsCross() {
        assertEquals(0, Scalars.clamp(3, 0, -1));
    }

    @Test
    void theLogarithmOfEveryTextureSideIsWhole() {
        for (int level = 0; level <= 14; level++) {
            assertEquals(level, Scalars.log2(1 << level));
            assertEquals(level, Scalars.fastLog2(1 << level), 1e-14);
        }
    }
}
