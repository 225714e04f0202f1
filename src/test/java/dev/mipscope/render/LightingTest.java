package dev.mipscope.render;

import static dev.mipscope.render.Studio.green;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.render.draw.Sun;
import dev.mipscope.scene.mesh.Material.AlphaMode;
import java.util.Arrays;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LightingTest {
    private static final float QUARTER_TURN = (float) Math.PI / 2;

    private final Studio studio = new Studio();

    @AfterEach
    void close() {
        studio.close();
    }

    @Test
    void blackMetalShowsOnlyWhatItEmits() throws Exception {
        Quad quad = inShade();
        quad.color.set(0, 0, 0, 1);
        quad.metallic = 1;
        quad.emissive.set(0.25f, 1, 0.05f);
        quad.emissiveMap = studio.color(0xFF00FFFF).slot();
        assertThat(studio.middleOf(quad)).isEqualTo(0x89003F);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fullOcclusionLeavesNoLightInTheShade(boolean packedWithRoughness) throws Exception {
        Quad quad = inShade();
        assertThat(green(studio.middleOf(quad))).isGreaterThan(128);
        quad.occlusionMap = studio.data(0x00FFFFFF).slot();
        quad.metallicRoughnessMap = packedWithRoughness ? quad.occlusionMap : null;
        assertThat(studio.middleOf(quad)).isZero();
    }

    /** In the shade, only the normal's direction matters. 0xDA and 0x25 stand for plus and minus sin 45 degrees. */
    @ParameterizedTest
    @CsvSource({
        "true, 1, 0x80DA, 0, 1", "true, 1, 0x8025, 0, -1", "true, 1, 0xDA80, 1, 0", "true, -1, 0x80DA, 0, 1",
        "true, -1, 0x2580, 1, 0", "false, 1, 0x80DA, 0, 1", "false, 1, 0xDA80, 1, 0", "false, -1, 0x2580, 1, 0"
    })
    void aNormalMapLightsASurfaceAsIfItWereTurnedThatWay(boolean tangents, int scaleX, int redGreen, int right, int up)
            throws Exception {
        Quad mapped = inShade();
        mapped.world.scale(scaleX, 1, 1);
        mapped.hasTangents = tangents;
        int flat = green(studio.middleOf(mapped, roof()));
        mapped.normalMap = studio.data(redGreen << 16 | 0xFF).slot();
        Quad turned = inShade();
        turned.world.rotateY(right * QUARTER_TURN / 2).rotateX(-up * QUARTER_TURN / 2);
        int expected = green(studio.middleOf(turned, roof()));
        assertThat(green(studio.middleOf(mapped, roof())))
                .isCloseTo(expected, within(1))
                .isNotEqualTo(flat);
    }

    @Test
    void aSignedNormalMapIsNotUnpacked() throws Exception {
        Quad quad = inShade();
        int flat = studio.middleOf(quad);
        FakeTexture zero = studio.data(0x000000FF);
        zero.signed = true;
        quad.normalMap = zero.slot();
        assertThat(studio.middleOf(quad)).isEqualTo(flat);
    }

    @Test
    void theBackOfADoubleSidedSurfaceIsLitAsAFrontWouldBe() throws Exception {
        Quad back = new Quad();
        back.doubleSided = true;
        int front = studio.middleOf(inShade());
        assertThat(studio.middleOf(back)).isEqualTo(front);
    }

    @ParameterizedTest
    @ValueSource(floats = {0.001f, 1, 1000})
    void aRoofKeepsTheSunOffTheFloorInAnyUnit(float unit) throws Exception {
        Quad floor = floor(unit);
        Quad roof = roof();
        roof.world.scaleLocal(unit);
        assertThat(studio.shoot(Studio.scene(floor))).as("no acne").matches(pixels -> darkest(pixels) > 200);
        floor.occlusionMap = noAmbient().slot();
        assertThat(green(studio.middleOf(floor))).isGreaterThan(128);
        assertThat(studio.middleOf(floor, roof)).isZero();
    }

    @Test
    void aMaskedShadowFollowsTheSmallMipsWhenTheyArriveAndIgnoresLargerOnes() throws Exception {
        Quad floor = floor(1);
        floor.occlusionMap = noAmbient().slot();
        int sunlit = studio.middleOf(floor);
        FakeTexture mask = studio.color(0xFFFFFFFF);
        Quad roof = roof();
        roof.alphaMode = AlphaMode.MASK;
        roof.colorMap = mask.slot();
        FakeWorld scene = Studio.scene(floor, roof);
        try (Renderer renderer = studio.renderer(scene)) {
            assertThat(Studio.middle(studio.shoot(renderer, scene))).isZero();
            mask.replace(128, (level, x, y) -> level == 0 ? 0xFFFFFFFF : 0);
            assertThat(Studio.middle(studio.shoot(renderer, scene))).isEqualTo(sunlit);
        }
    }

    private FakeTexture noAmbient() throws OutOfDeviceMemoryException {
        return studio.data(0x000000FF);
    }

    /** A quad that faces away from the sun, with the eye moved round to its front. */
    private Quad inShade() {
        Quad quad = new Quad();
        quad.world.rotateY(2 * QUARTER_TURN);
        studio.eye.set(0, 0, -1);
        return quad;
    }

    private Quad floor(float unit) {
        Quad floor = new Quad();
        floor.world.scale(unit).rotateX(-QUARTER_TURN);
        studio.eye.set(0, unit / 2, 0);
        return floor;
    }

    /** Level, between the origin and the sun, and out of sight. */
    private static Quad roof() {
        Quad roof = new Quad();
        roof.world.translate(new Vector3f(Sun.DIRECTION).mul(5)).scale(2).rotateX(-QUARTER_TURN);
        return roof;
    }

    private static int darkest(int[] pixels) {
        return Arrays.stream(pixels).map(Studio::green).min().orElseThrow();
    }
}
