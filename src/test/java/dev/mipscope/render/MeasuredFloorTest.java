package dev.mipscope.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mipscope.api.MeshMaterial.UvTransform;
import dev.mipscope.api.TextureSampler;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.scene.mesh.TextureSlot;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A floor one unit below the eye, which reaches 8 units ahead and has 64 texels a unit. */
class MeasuredFloorTest extends MeasuringFixture {
    private static final int LEVELS = 9;
    private static final int GREEN_PER_LEVEL = 28;
    private static final int FLOOR_PIXELS = 256 * 112;

    private FakeTexture texture;

    @BeforeEach
    void colourEachLevel() throws Exception {
        side = 256;
        texture = new FakeTexture(studio.gpu, true, 256, (level, x, y) -> (level * GREEN_PER_LEVEL) << 16 | 0xFF);
    }

    /**
     * A pixel at (x, -y) in clip space sees the floor at (x / y, 1 / y). A step of s sideways moves that by (s / y, 0), and
     * one upwards by (x, 1) * s / y^2. The squares of the footprint's axes add up to those of the steps, and the
     * product of the axes is the area that the steps span.
     */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8})
    void theLevelsAreThoseWorkedOutByHand(int anisotropy) throws Exception {
        texture.anisotropy = anisotropy;
        double step = 2.0 / side;
        int[] expected = new int[LEVELS];
        for (double y = 0.125 + step / 2; y < 1; y += step) {
            for (double x = -1 + step / 2; x < 1; x += step) {
                double across = 64 * step / y;
                double along = 64 * step * Math.hypot(x, 1) / (y * y);
                double squares = across * across + along * along;
                double area = across * 64 * step / (y * y);
                double major = Math.sqrt((squares + Math.sqrt(squares * squares - 4 * area * area)) / 2);
                double texels = anisotropy == 1 ? along : Math.max(area / major, major / anisotropy);
                expected[(int) Math.max(0, Math.log(texels) / Math.log(2))]++;
            }
        }

        assertSameShares(exact(floor(TextureSampler.Filter.LINEAR)).byLevel(texture), expected, 0.01);
        // A row of tiles is 7% of the floor, and a boundary between levels may fall anywhere in it.
        assertSameShares(sampled(floor(TextureSampler.Filter.LINEAR)).byLevel(texture), expected, 0.04);
    }

    /** Anisotropy is off, because OpenGL leaves its levels to the driver. */
    @ParameterizedTest
    @CsvSource({"LINEAR", "POINT"})
    void theLevelsAreThoseThatShowInAPicture(TextureSampler.Filter mipFilter) throws Exception {
        int[] counted = exact(floor(mipFilter)).byLevel(texture);

        renderer.draw(camera, side, side, 1);
        CommandList list = new CommandList();
        list.transition(renderer.picture(), ResourceState.COPY_SOURCE);
        studio.gpu.submit(list);
        ByteBuffer picture = ByteBuffer.allocate(side * side * 4);
        studio.gpu.device().readPixels(renderer.picture(), picture);
        int[] shown = new int[LEVELS];
        for (int pixel = side * side - FLOOR_PIXELS; pixel < side * side; pixel++) {
            // A blend of two levels lies between their colours.
            shown[Byte.toUnsignedInt(picture.get(4 * pixel + 1)) / GREEN_PER_LEVEL]++;
        }

        assertSameShares(counted, shown, 0.01);
    }

    private Quad floor(TextureSampler.Filter mipFilter) {
        TextureSampler sampler = new TextureSampler(
                TextureSampler.Wrap.REPEAT,
                TextureSampler.Wrap.REPEAT,
                TextureSampler.Filter.LINEAR,
                TextureSampler.Filter.LINEAR,
                mipFilter);
        Quad floor = Quad.unlit(texture).at(0, -1, 1);
        floor.world.rotateX((float) -Math.PI / 2).scale(8);
        floor.colorMap = new TextureSlot("slot", texture, 0, sampler, new UvTransform(4, 0, 0, 0, 4, 0));
        return floor;
    }

    /** Compares the pixels that read each level or a finer one. */
    private static void assertSameShares(int[] actual, int[] expected, double tolerance) {
        assertThat(Arrays.stream(actual).sum()).isEqualTo(FLOOR_PIXELS);
        for (int level = 1; level <= LEVELS; level++) {
            assertThat((double) Arrays.stream(actual, 0, level).sum())
                    .as("%s against %s", Arrays.toString(actual), Arrays.toString(expected))
                    .isCloseTo(Arrays.stream(expected, 0, level).sum(), within(tolerance * FLOOR_PIXELS));
        }
    }
}
