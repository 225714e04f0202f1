package dev.mipscope.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.render.tint.DebugColoring;
import dev.mipscope.render.tint.Tint;
import dev.mipscope.scene.mesh.Material;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A quad fills 16 pixels, so a texture of 64 is read at level 2 and one of 256 at level 4. */
class TintTest {
    /** Dark, so that shading leaves each as it is. The number is the step of the scale, from 1. */
    private static final List<Tint.Ink> SCALE =
            IntStream.rangeClosed(1, 7).mapToObj(TintTest::ink).toList();

    private final Studio studio = new Studio();

    private static Tint.Ink ink(int rgb) {
        return new Tint.Ink(rgb, rgb);
    }

    @AfterEach
    void close() {
        studio.close();
    }

    private FakeTexture white(int side) throws OutOfDeviceMemoryException {
        return new FakeTexture(studio.gpu, true, side, (level, x, y) -> -1);
    }

    private int[] shoot(Function<List<Tint.Sampled>, Tint> painter, Quad... quads) throws OutOfDeviceMemoryException {
        FakeWorld scene = Studio.scene(quads);
        try (Renderer renderer = studio.renderer(scene)) {
            renderer.setColoring(new DebugColoring(painter, null));
            return studio.shoot(renderer, scene);
        }
    }

    private int balance(Quad quad, int colorLevel, int normalLevel) throws OutOfDeviceMemoryException {
        List<Tint.Levels> levels =
                List.of(new Tint.Levels("baseColor", colorLevel, 0, 6), new Tint.Levels("normal", normalLevel, 0, 8));
        return Studio.middle(shoot(sampled -> new Tint.MipBalance(levels, SCALE, ink(9)), quad)) - 4;
    }

    @Test
    void theShortestOfAMaterialsTexturesDecides() throws OutOfDeviceMemoryException {
        Quad quad = new Quad();
        quad.colorMap = white(64).slot();
        quad.normalMap = white(256).slot();

        assertThat(balance(quad, 2, 4)).isZero();
        assertThat(balance(quad, 0, 6)).isEqualTo(2);
        assertThat(balance(quad, 3, 0)).isEqualTo(1);
        assertThat(balance(quad, 0, 3)).isEqualTo(-1);
    }

    @Test
    void holesShowWhatIsBehindAndTranslucentSurfacesShareThePixelsWithIt() throws OutOfDeviceMemoryException {
        Quad behind = new Quad();
        behind.world.translate(0, 0, -0.5f).scale(2);
        Quad front = new Quad();
        // Clear in the left half, and half clear in the right.
        front.colorMap = new FakeTexture(studio.gpu, true, 16, (level, x, y) -> x < 8 ? 0 : 0xFFFFFF90).slot();
        Function<List<Tint.Sampled>, Tint> painter = sampled -> new Tint.Flat(ink(sampled.isEmpty() ? 0x80 : 0x8000));

        front.alphaMode = Material.AlphaMode.MASK;
        assertThat(IntStream.of(shoot(painter, behind, front)).filter(rgb -> Studio.green(rgb) > 0))
                .hasSize(128);
        front.alphaMode = Material.AlphaMode.BLEND;
        assertThat(IntStream.of(shoot(painter, behind, front)).filter(rgb -> Studio.green(rgb) > 0))
                .hasSize(64);
    }

    /** 0x80 dimmed to 0.3 in linear light is 0x48. */
    @Test
    void aSurfaceBeforeAnotherOfTheSameInkIsOutlined() throws OutOfDeviceMemoryException {
        Quad behind = new Quad();
        behind.world.translate(0, 0, -0.5f).scale(2);
        Quad front = new Quad();
        front.world.scale(0.5f);

        int[] pixels = shoot(sampled -> new Tint.Flat(ink(0x80)), behind, front);

        assertThat(Studio.middle(pixels)).isEqualTo(0x80);
        assertThat(IntStream.of(pixels).filter(rgb -> rgb <= 0x48)).hasSize(8 * 8 - 6 * 6);
    }

    @Test
    void aHighlightLeavesOutWhatHidesTheSurface() throws OutOfDeviceMemoryException {
        FakeTexture tracked = white(16);
        Quad behind = new Quad();
        behind.colorMap = tracked.slot();
        Quad front = new Quad();
        front.world.translate(-0.5f, 0, 0.5f).scale(0.5f);
        FakeWorld scene = Studio.scene(behind, front);
        try (Renderer renderer = studio.renderer(scene)) {
            int[] plain = studio.shoot(renderer, scene);
            renderer.setColoring(new DebugColoring(null, tracked::equals));
            int[] marked = studio.shoot(renderer, scene);

            assertThat(IntStream.range(0, plain.length).filter(i -> marked[i] != plain[i]))
                    .isNotEmpty()
                    .allMatch(i -> i % Studio.SIDE >= Studio.SIDE / 2);
        }
    }
}
