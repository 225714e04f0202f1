package dev.mipscope.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.api.MeshMaterial.UvTransform;
import dev.mipscope.api.TextureSampler;
import dev.mipscope.scene.mesh.Material.Kind;
import dev.mipscope.scene.mesh.TextureSlot;
import dev.mipscope.scene.model.Fog;
import java.util.Arrays;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** By the sRGB curve, linear 0.2, 0.25, 0.6 and 0.75 are the bytes 0x7C, 0x89, 0xCB and 0xE1. */
class MaterialKindsTest {
    private final Studio studio = new Studio();

    @AfterEach
    void close() {
        studio.close();
    }

    @Test
    void anAdditiveSurfaceAddsItsColourTimesAlphaAndStopsAtWhite() throws Exception {
        Quad glow = Quad.unlit(0.8f, 0, 1).as(Kind.ADDITIVE);
        glow.color.w = 0.5f;
        assertThat(studio.middleOf(glow, Quad.unlit(0.2f, 0.25f, 0.75f).at(0, 0, -1)))
                .isEqualTo(0xCB89FF);
    }

    @Test
    void aWallHidesAnAdditiveSurface() throws Exception {
        assertThat(studio.middleOf(Quad.unlit(1, 0, 0).as(Kind.ADDITIVE).at(0, 0, -1), Quad.unlit(0, 0, 1)))
                .isEqualTo(0x0000FF);
    }

    @Test
    void aLightmapOnTheSecondUvSetTakesThePlaceOfSunAndSky() throws Exception {
        FakeTexture leftLit = new FakeTexture(studio.gpu, true, 16, (level, x, y) -> x < 8 ? 0xFFFFFFFF : 0xFF);
        Quad quad = new Quad();
        quad.color.set(0.1f, 0.3f, 0.375f, 1);
        quad.lightmap = new TextureSlot("lightmap", leftLit, 1, TextureSampler.DEFAULT, UvTransform.NONE);
        quad.lightmapIntensity = 2;
        int[] pixels = studio.shoot(Studio.scene(quad));
        assertThat(pixels[2]).isZero();
        assertThat(pixels[13]).isEqualTo(0x7CCBE1);
        assertThat(leftLit.timesMarked).isOne();
        assertThat(studio.spy.passes).containsExactly("scene", "encode");
    }

    /** The decal lies in the wall's plane but is turned and smaller, so that its depths are rounded differently. */
    @ParameterizedTest
    @CsvSource({"1, 0, 1", "1, 1.2, 4", "1000, 0.7, 1", "0.001, 0.7, 1"})
    void aDecalCoversTheSurfaceThatItLiesIn(float unit, float slantRadians, int samples) throws Exception {
        Quad wall = Quad.unlit(0, 0, 1);
        wall.world.scale(unit).rotateY(slantRadians).scale(9);
        Quad decal = Quad.unlit(1, 0, 0).as(Kind.DECAL);
        decal.world.set(wall.world).rotateZ(0.3f).scale(0.77f);
        studio.eye.set(0, 0, unit);
        studio.samples = samples;
        int[] pixels = studio.shoot(Studio.scene(decal, wall));
        for (int row = 0; row < Studio.SIDE; row++) {
            assertThat(Arrays.copyOfRange(pixels, row * Studio.SIDE, row * Studio.SIDE + 9))
                    .containsOnly(0xFF0000);
        }
    }

    @Test
    void theLaterDecalLiesOnTopAndWhatStandsBeforeThemHidesBoth() throws Exception {
        Quad earlier = Quad.unlit(1, 0, 0).as(Kind.DECAL);
        Quad later = Quad.unlit(0, 1, 0).as(Kind.DECAL).at(0.5f, 0, 0);
        assertThat(studio.middleOf(earlier, later)).isEqualTo(0x00FF00);
        assertThat(studio.middleOf(earlier, later, Quad.unlit(0, 0, 1).at(0, 0, 0.01f)))
                .isEqualTo(0x0000FF);
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 500})
    void theSkyGoesWithTheEyeAndLiesBehindWhatIsFartherThanItsMesh(float x) throws Exception {
        Quad sky = Quad.unlit(0, 1, 0).as(Kind.SKY).at(0, 0, -1);
        Quad farAway = Quad.unlit(1, 0, 0);
        farAway.world.translate(x, 0, -99).scale(20);
        studio.eye.set(x, 0, 1);
        studio.target.set(x, 0, 0);
        int[] pixels = studio.shoot(Studio.scene(sky, farAway));
        assertThat(Studio.middle(pixels)).isEqualTo(0xFF0000);
        assertThat(pixels).containsOnly(0xFF0000, 0x00FF00);
    }

    @Test
    void theSmallerOfTwoSkiesIsInFrontAndOneBehindTheEyeIsNotDrawn() throws Exception {
        FakeTexture unseen = studio.color(0);
        Quad outer = Quad.unlit(0, 0, 1).as(Kind.SKY);
        outer.world.scale(3).translate(0, 0, -1);
        assertThat(studio.middleOf(
                        Quad.unlit(0, 1, 0).as(Kind.SKY).at(0, 0, -1),
                        outer,
                        Quad.unlit(unseen).as(Kind.SKY).at(0, 0, 2)))
                .isEqualTo(0x00FF00);
        assertThat(unseen.timesMarked).isZero();
    }

    /** Fog that leaves a quarter at the middle pixel, which looks along (1/16, -1/16, -1). */
    @ParameterizedTest
    @CsvSource({"SURFACE, 0x8900E1", "ADDITIVE, 0x8900E1", "SKY, 0xFF0000"})
    void fogHidesASurfaceOnceAndLeavesTheSkyClear(Kind kind, int expected) throws Exception {
        Quad red = Quad.unlit(1, 0, 0).as(kind);
        FakeWorld world = kind == Kind.SKY ? Studio.scene(red.at(0, 0, -1)) : Studio.scene(red, Quad.unlit(0, 0, 0));
        world.fog = new Fog(new Vector3f(0, 0, 1), (float) (Math.sqrt(1 + 2 / 256.0) / Math.log(4)));
        assertThat(Studio.middle(studio.shoot(world))).isEqualTo(expected);
    }
}
