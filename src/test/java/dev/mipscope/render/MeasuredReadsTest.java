package dev.mipscope.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.api.Bounds;
import dev.mipscope.api.MeshMaterial.UvTransform;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureSampler;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.mesh.TextureSlot;
import dev.mipscope.scene.model.SceneObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4f;
import org.junit.jupiter.api.Test;

/** A level of detail of 4 is two texels a pixel, 8 is four, and so on. */
class MeasuredReadsTest extends MeasuringFixture {
    private static final int[] QUAD_INDICES = {0, 2, 1, 1, 2, 3};
    private static final Bounds QUAD_BOUNDS = new Bounds(-1, -1, 0, 1, 1, 0);

    /** The exact count and the sampled one are the same wherever edges fall between tiles. */
    private void assertCounts(Map<Map<StreamedTexture, Integer>, Integer> expected, Quad... quads) throws Exception {
        assertThat(exact(quads).pixels).as("every pixel").isEqualTo(expected);
        assertThat(sampled(quads).pixels).as("sampled").isEqualTo(expected);
    }

    @Test
    void aFacingQuadReadsTheLevelThatHasOneTexelForEachPixel() throws Exception {
        FakeTexture large = white(128);
        FakeTexture small = white(8);

        assertCounts(Map.of(Map.of(large, 8), PIXELS), Quad.unlit(large));
        assertCounts(Map.of(Map.of(large, 12), PIXELS / 4), Quad.unlit(large).at(0, 0, -1));
        assertCounts(Map.of(Map.of(small, -8), PIXELS), Quad.unlit(small));
    }

    @Test
    void aHiddenQuadAndOneThatFacesAwayAreLeftOut() throws Exception {
        FakeTexture front = white(32);
        Quad turned = Quad.unlit(white(64)).at(0, 0, 0.5f);
        turned.world.rotateY((float) Math.PI);

        assertCounts(Map.of(Map.of(front, 0), PIXELS), Quad.unlit(white(64)).at(0, 0, -1), Quad.unlit(front), turned);
        assertCounts(Map.of(), Quad.unlit(front).at(0, 0, -1), Quad.unlit(1, 0, 0));
    }

    @Test
    void theHolesOfAMaskCountForWhatIsBehindThem() throws Exception {
        FakeTexture leftHalf = new FakeTexture(studio.gpu, true, 32, (level, x, y) -> level == 0 && x < 16 ? -1 : 0);
        FakeTexture behind = white(64);
        Quad mask = Quad.unlit(leftHalf);
        mask.alphaMode = Material.AlphaMode.MASK;

        assertCounts(
                Map.of(Map.of(leftHalf, 0), PIXELS / 2, Map.of(behind, 8), PIXELS / 8),
                mask,
                Quad.unlit(behind).at(0, 0, -1));
    }

    @Test
    void aPixelUnderBlendedLayersIsCountedOnceWithAllItsReads() throws Exception {
        FakeTexture wall = white(32);
        FakeTexture decal = translucent(64);
        FakeTexture glow = white(128);

        assertCounts(
                Map.of(Map.of(wall, 0, decal, 4), PIXELS / 2, Map.of(wall, 0, decal, 4, glow, 4), PIXELS / 2),
                Quad.unlit(wall),
                Quad.unlit(decal).as(Material.Kind.DECAL),
                Quad.unlit(glow).as(Material.Kind.ADDITIVE).at(1, 0, 0.5f),
                Quad.unlit(white(16)).as(Material.Kind.SURFACE).at(0, 0, -1));
    }

    @Test
    void aBlendedSurfaceIsNotReadWhereItIsClearAndHidesAllWhereItIsOpaque() throws Exception {
        FakeTexture leftHalf =
                new FakeTexture(studio.gpu, true, 32, (level, x, y) -> x < (16 >> level) || level == 5 ? -1 : 0);
        FakeTexture glass = translucent(64);
        FakeTexture wall = white(128);

        assertCounts(
                Map.of(Map.of(leftHalf, 0), PIXELS / 2, Map.of(glass, 4, wall, 8), PIXELS / 2),
                Quad.unlit(wall),
                Quad.unlit(glass).as(Material.Kind.DECAL),
                Quad.unlit(leftHalf).as(Material.Kind.DECAL));
        assertCounts(Map.of(), Quad.unlit(wall), Quad.unlit(1, 0, 0).as(Material.Kind.DECAL));
    }

    @Test
    void aTextureWhoseSmallMipsAreAllClearIsReadButALayerThatItsFactorsMakeClearIsNot() throws Exception {
        FakeTexture clear = new FakeTexture(studio.gpu, true, 32, (level, x, y) -> 0);
        Quad faded = Quad.unlit(white(64)).as(Material.Kind.SURFACE);
        faded.vertexColor.w = 0;

        assertCounts(Map.of(Map.of(clear, 0), PIXELS), Quad.unlit(clear).as(Material.Kind.SURFACE), faded);
    }

    @Test
    void ofOneDrawsOverlappingTrianglesTheOneThatNeedsTheFinestMipCounts() throws Exception {
        FakeTexture smoke = translucent(32);
        FakeTexture glass = translucent(64);
        Quad puff = Quad.unlit(smoke).as(Material.Kind.DECAL);
        float[] corners = puff.build().mesh().vertices();
        float[] uvScales = {4, 1, 8, 2};
        float[] vertices = new float[uvScales.length * corners.length];
        int[] indices = new int[uvScales.length * 6];
        Arrays.setAll(indices, i -> i / 6 * 4 + QUAD_INDICES[i % 6]);
        for (int i = 0; i < vertices.length; i++) {
            int attribute = i % Mesh.FLOATS_PER_VERTEX;
            boolean isUv = attribute == Mesh.UV0 || attribute == Mesh.UV0 + 1;
            vertices[i] = corners[i % corners.length] * (isUv ? uvScales[i / corners.length] : 1);
        }
        List<Mesh.Cluster> oneDraw = List.of(new Mesh.Cluster(0, indices.length, QUAD_BOUNDS));

        show(Studio.scene(List.of(
                Quad.unlit(glass).as(Material.Kind.DECAL).build(), reshaped(puff, vertices, indices, oneDraw))));
        intake.countEveryPixel();

        assertThat(latest().pixels).isEqualTo(Map.of(Map.of(smoke, 0, glass, 4), PIXELS));
    }

    @Test
    void aDrawWhoseNumberNeedsMoreThan18BitsIsCounted() throws Exception {
        FakeTexture wall = white(64);
        Quad speck = Quad.unlit(1, 0, 0).at(0, 0, 0.5f);
        int[] indices = new int[3 << 19];
        Bounds behindTheEye = new Bounds(-1, -1, 9, 1, 1, 9);
        List<Mesh.Cluster> draws = new ArrayList<>();
        for (int first = 0; first < indices.length; first += 3) {
            // Neighbours in view would be joined into one draw.
            draws.add(new Mesh.Cluster(first, 3, first % 2 == 0 ? QUAD_BOUNDS : behindTheEye));
        }

        show(Studio.scene(List.of(
                reshaped(speck, speck.build().mesh().vertices(), indices, draws),
                Quad.unlit(wall).build())));
        intake.countEveryPixel();

        assertThat(renderer.visibleSet(camera, side, side).draws().size()).isEqualTo((1 << 18) + 1);
        assertThat(latest().pixels).isEqualTo(Map.of(Map.of(wall, 4), PIXELS));
    }

    @Test
    void pastTheLimitTheLayersOnTopAreCounted() throws Exception {
        Quad[] decals = new Quad[36];
        Map<StreamedTexture, Integer> top32 = new HashMap<>();
        Map<StreamedTexture, Integer> top4 = new HashMap<>();
        for (int i = 0; i < decals.length; i++) {
            FakeTexture texture = translucent(32);
            decals[i] = Quad.unlit(texture).as(Material.Kind.DECAL);
            if (i >= 4) {
                top32.put(texture, 0);
            }
            if (i >= 32) {
                top4.put(texture, 0);
            }
        }

        assertThat(exact(decals).pixels).isEqualTo(Map.of(top32, PIXELS));
        assertThat(sampled(decals).pixels).isEqualTo(Map.of(top4, PIXELS));
    }

    @Test
    void theSkyCountsWhereNothingHidesIt() throws Exception {
        FakeTexture sky = white(64);

        assertCounts(
                Map.of(Map.of(sky, 4), PIXELS * 3 / 4),
                Quad.unlit(sky).as(Material.Kind.SKY).at(0, 0, -1),
                Quad.unlit(1, 0, 0).at(0, 0, -1));
    }

    @Test
    void eachMapHasItsOwnUvSetTransformAndSize() throws Exception {
        FakeTexture[] maps = {white(32), white(32), white(32), white(32), white(256)};
        Quad quad = new Quad();
        quad.secondUvScale = 4;
        quad.colorMap = maps[0].slot();
        quad.metallicRoughnessMap = slot(maps[1], 1, UvTransform.NONE);
        // Turned by a right angle and stretched three times: 4 * log2(3) is 6.3.
        quad.normalMap = slot(maps[2], 0, new UvTransform(0, 3, 0.25f, -1, 0, 0));
        quad.occlusionMap = slot(maps[3], 1, new UvTransform(0.125f, 0, 0, 0, 0.125f, 0));
        quad.emissiveMap = maps[4].slot();

        assertCounts(Map.of(Map.of(maps[0], 0, maps[1], 8, maps[2], 6, maps[3], -4, maps[4], 12), PIXELS), quad);
    }

    @Test
    void aMapThatTheShaderDoesNotSampleIsReadAllTheSame() throws Exception {
        FakeTexture lightmap = white(16);
        Quad quad = new Quad();
        quad.secondUvScale = 8;
        quad.lightmap = slot(lightmap, 1, UvTransform.NONE);
        FakeTexture normals = white(64);
        quad.normalMap = normals.slot();

        assertCounts(Map.of(Map.of(lightmap, 8, normals, 4), PIXELS), quad);
    }

    /** The quad is 32 pixels wide, so a map reads level log2(side * tiling / 32). The second UV set tiles 8 times. */
    @Test
    void anyNumberOfMapsAreEachReadAtTheirOwnLevel() throws Exception {
        Quad quad = new Quad();
        quad.secondUvScale = 8;
        Map<StreamedTexture, Integer> expected = new HashMap<>();
        for (int i = 0; i < 20; i++) {
            FakeTexture map = white(8 << i % 5);
            int tiling = 1 << i % 3;
            // Some are turned a quarter, and some are stretched along one axis alone.
            UvTransform transform = i % 4 == 0
                    ? new UvTransform(0, tiling, 0.3f, -tiling, 0, 0)
                    : new UvTransform(tiling, 0, 0, 0, i % 3 == 2 ? 1 : tiling, 0);
            quad.otherMaps.add(new TextureSlot("map" + i, map, i % 2, TextureSampler.DEFAULT, transform));
            expected.put(map, 4 * (i % 5 - 2 + i % 3 + 3 * (i % 2)));
        }

        assertCounts(Map.of(expected, PIXELS), quad);
    }

    @Test
    void moreThanSixUnrelatedTilingsErrByAtMostAQuarterLevelTowardsTheFiner() throws Exception {
        Quad quad = new Quad();
        for (int tiling = 3; tiling < 30; tiling += 2) {
            quad.otherMaps.add(slot(white(32), 0, new UvTransform(tiling, 0, 0, 0, tiling, 0)));
        }

        Map<StreamedTexture, Integer> lods =
                exact(quad).pixels.keySet().iterator().next();

        for (TextureSlot slot : quad.otherMaps) {
            int exact = (int) Math.floor(4 * Math.log(slot.transform().uu()) / Math.log(2) + 1 / 64.0);
            assertThat(lods.get(slot.texture())).isBetween(exact - 1, exact);
        }
    }

    private FakeTexture translucent(int textureSide) throws Exception {
        return new FakeTexture(studio.gpu, true, textureSide, (level, x, y) -> 0xFFFFFF80);
    }

    private static SceneObject reshaped(Quad quad, float[] vertices, int[] indices, List<Mesh.Cluster> draws) {
        Mesh mesh = new Mesh(Mesh.Topology.TRIANGLES, vertices, indices, draws);
        return new SceneObject("reshaped", mesh, quad.material(), new Matrix4f(quad.world), false, true, null);
    }

    private static TextureSlot slot(FakeTexture texture, int uvSet, UvTransform transform) {
        return new TextureSlot("slot", texture, uvSet, TextureSampler.DEFAULT, transform);
    }
}
