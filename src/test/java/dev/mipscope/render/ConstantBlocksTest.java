package dev.mipscope.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.render.tint.DebugColoring;
import dev.mipscope.render.tint.Tint;
import org.junit.jupiter.api.Test;

/** Mesa forgives a draw whose shader declares a block that has no buffer. OpenGL lets a driver end the program. */
class ConstantBlocksTest extends MeasuringFixture {
    @Test
    void everyPassBindsEveryBlockThatItsShadersDeclare() throws OutOfDeviceMemoryException {
        Quad lit = new Quad();
        lit.colorMap = white(4).slot();
        exact(lit);
        Tint paint = new Tint.Flat(new Tint.Ink(1, 1));
        studio.shoot(renderer, world);
        renderer.setColoring(new DebugColoring(sampled -> paint, texture -> true));
        studio.shoot(renderer, world);

        assertThat(studio.spy.passes).contains("every pixel", "near shadows", "scene", "highlight");
        assertThat(studio.spy.unboundBlocks).isEmpty();
    }
}
