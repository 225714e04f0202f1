package dev.mipscope.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.api.MeshMaterial.UvTransform;
import dev.mipscope.api.TextureSampler;
import dev.mipscope.scene.mesh.Material.AlphaMode;
import dev.mipscope.scene.mesh.TextureSlot;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** By the sRGB curve, linear 0.002, 0.2, 0.25, 0.6 and 0.75 are the bytes 0x07, 0x7C, 0x89, 0xCB and 0xE1. */
class ColorTest {
    private final Studio studio = new Studio();

    @AfterEach
    void close() {
        studio.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void anUnlitTextureReachesThePictureUnchangedForEveryByte(int samples) throws Exception {
        studio.samples = samples;
        FakeTexture ramp = new FakeTexture(studio.gpu, true, 16, (level, x, y) -> rampAt(16 * y + x) << 8 | 0xFF);
        assertThat(studio.shoot(Studio.scene(Quad.unlit(ramp))))
                .isEqualTo(IntStream.range(0, 256).map(ColorTest::rampAt).toArray());
    }

    @Test
    void linearFactorsAndVertexColoursMultiplyAndAreEncodedAsSrgb() throws Exception {
        Quad quad = Quad.unlit(0.002f, 0.4f, 1);
        quad.vertexColor.set(1, 0.5f, 0.6f, 1);
        quad.emissive.set(1);
        assertThat(studio.middleOf(quad)).isEqualTo(0x077CCB);
    }

    @ParameterizedTest
    @CsvSource({"0.39, 0xFF0000", "0.41, 0x0000FF"})
    void aMaskKeepsOnlyAlphaThatReachesTheCutoff(float cutoff, int expected) throws Exception {
        Quad masked = Quad.unlit(studio.color(0xFF000066));
        masked.alphaMode = AlphaMode.MASK;
        masked.alphaCutoff = cutoff;
        assertThat(studio.middleOf(masked, behind(Quad.unlit(0, 0, 1), 1))).isEqualTo(expected);
    }

    @Test
    void aMaskInThePlaneOfAnotherSurfaceShowsItThroughItsHoles() throws Exception {
        Quad masked = Quad.unlit(new FakeTexture(studio.gpu, true, 16, (level, x, y) -> x < 8 ? 0xFF0000FF : 0));
        masked.alphaMode = AlphaMode.MASK;
        int[] pixels = studio.shoot(Studio.scene(masked, Quad.unlit(0, 0, 1)));
        assertThat(new int[] {pixels[7], pixels[8]}).containsExactly(0xFF0000, 0x0000FF);
    }

    @Test
    void anOpaqueMaterialIgnoresAlpha() throws Exception {
        assertThat(studio.middleOf(Quad.unlit(studio.color(0xFF000000)))).isEqualTo(0xFF0000);
    }

    @Test
    void layersBlendInLinearLightFromBackToFront() throws Exception {
        Quad front = Quad.unlit(1, 0, 0);
        front.color.w = 0.2f;
        front.alphaMode = AlphaMode.BLEND;
        Quad between = behind(Quad.unlit(0, 1, 0), 1);
        between.color.w = 0.25f;
        between.alphaMode = AlphaMode.BLEND;
        // Red 0.2, green 0.8 * 0.25 and blue 0.8 * 0.75.
        assertThat(studio.middleOf(front, between, behind(Quad.unlit(0, 0, 1), 2)))
                .isEqualTo(0x7C7CCB);
    }

    @ParameterizedTest
    @CsvSource({"0, 0xFF0000", "1, 0x00FF00", "1.25, 0x00E189", "2, 0x0000FF"})
    void aFadeKeepsTheLargerMipsFromBeingRead(float minLod, int expected) throws Exception {
        int[] levels = {0xFF0000FF, 0x00FF00FF, 0x0000FFFF};
        FakeTexture texture = new FakeTexture(studio.gpu, true, 4, (level, x, y) -> levels[level]);
        texture.minLod = minLod;
        assertThat(studio.middleOf(Quad.unlit(texture))).isEqualTo(expected);
    }

    @Test
    void aFadeLeavesATextureThatIsAlreadySmallOnScreenAlone() throws Exception {
        // 64 texels over 16 pixels is level 2.
        FakeTexture texture = new FakeTexture(studio.gpu, true, 64, (level, x, y) -> level == 2 ? 0x00FF00FF : 0xFF);
        texture.minLod = 1;
        assertThat(studio.middleOf(Quad.unlit(texture))).isEqualTo(0x00FF00);
    }

    @Test
    void aSlotChoosesItsUvSetAndThenTransformsIt() throws Exception {
        FakeTexture ramp = new FakeTexture(studio.gpu, true, 16, (level, x, y) -> x << 24 | y << 16 | 0xFF);
        Quad quad = Quad.unlit(ramp);
        // The top left pixel is texel (15, 0) in the second set; swapped and moved, that is (4, 15).
        quad.colorMap =
                new TextureSlot("baseColor", ramp, 1, TextureSampler.DEFAULT, new UvTransform(0, 1, 0.25f, 1, 0, 0));
        assertThat(studio.shoot(Studio.scene(quad))[0]).isEqualTo(0x040F00);
    }

    @ParameterizedTest
    @CsvSource({"false, 1, 0x0000FF", "true, 1, 0xFF0000", "false, -1, 0xFF0000"})
    void aBackFaceShowsOnlyWhenDoubleSidedAndAMirroredNodeKeepsItsFront(boolean doubleSided, int scaleZ, int expected)
            throws Exception {
        Quad turnedAway = Quad.unlit(1, 0, 0);
        turnedAway.doubleSided = doubleSided;
        turnedAway.world.scale(-1, 1, -scaleZ);
        assertThat(studio.middleOf(turnedAway, behind(Quad.unlit(0, 0, 1), 1))).isEqualTo(expected);
    }

    private static int rampAt(int i) {
        return i << 16 | (255 - i) << 8 | (i * 7 & 0xFF);
    }

    private static Quad behind(Quad quad, float distance) {
        quad.world.translate(0, 0, -distance);
        return quad;
    }
}
