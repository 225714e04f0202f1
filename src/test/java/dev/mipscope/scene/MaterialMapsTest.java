package dev.mipscope.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.app.AppFixture;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.LayeredImage;
import dev.mipscope.testing.TestImages;
import dev.mipscope.testing.Transcript;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Opens materials with maps that the viewer does not shade, with many UV sets, and with cube maps. */
class MaterialMapsTest extends AppFixture {
    private static final int RED = 0xFFFF0000;
    private static final int GREEN = 0xFF00FF00;
    private static final int BLUE = 0xFF0000FF;
    private static final int YELLOW = 0xFFFFFF00;
    private static final int CYAN = 0xFF00FFFF;
    private static final int WHITE = 0xFFFFFFFF;

    private static final int SIDE = 64;

    /** The quad, of side 2, then fills the picture. */
    private static final String FILLING = "Camera 0 0 1 0 0 0 90";

    private final FakeMipscope mipscope = new FakeMipscope();

    @Test
    void extensionsMapsAreRequestedOnceEachWithTheChannelsThatTheyRead() throws Exception {
        mipscope.load(withImages("wall", "gloss", "sheen", "coat", "bumps")
                .set("{extensionsRequired:['KHR_materials_sheen']}")
                .set("/materials/0", """
                    {extensions:{
                      KHR_materials_pbrSpecularGlossiness:{diffuseTexture:{index:0}, specularGlossinessTexture:{index:1}},
                      KHR_materials_sheen:{sheenRoughnessTexture:{index:2}, sheenColorTexture:{index:2}},
                      KHR_materials_clearcoat:{clearcoatTexture:{index:3}, clearcoatRoughnessTexture:{index:3},
                                               clearcoatNormalTexture:{index:4, scale:2}},
                      KHR_materials_volume:{thicknessTexture:{index:0}}}}""")
                .write(folder));

        assertThat(mipscope.requests)
                .extracting(TextureRequest::name, TextureRequest::kind)
                .containsExactly(
                        tuple("wall", TextureKind.COLOR),
                        tuple("gloss", TextureKind.PACKED_COLOR),
                        tuple("sheen", TextureKind.PACKED_COLOR),
                        tuple("bumps", TextureKind.NORMAL),
                        tuple("coat", TextureKind.DATA));
        assertThat(mipscope.objects.get("node0"))
                .extracting(use -> use.slot() + "=" + use.texture().name())
                .containsExactly(
                        "baseColor=wall",
                        "specularGlossiness=gloss",
                        "sheenRoughness=sheen",
                        "sheenColor=sheen",
                        "clearcoat=coat",
                        "clearcoatRoughness=coat",
                        "clearcoatNormal=bumps",
                        "thickness=wall");
    }

    @Test
    void aFaultyMapOfAnExtensionIsNamedAndTheRestLoads() throws Exception {
        mipscope.load(GltfFile.quad()
                .set("/materials/0", "{extensions:{KHR_materials_sheen:{sheenColorTexture:{index:9}}}}")
                .write(folder));

        assertThat(mipscope.requests).extracting(TextureRequest::name).containsExactly("wall");
        assertThat(mipscope.warnings).singleElement().asString().contains("sheenColor", "texture 9 is out of range");
    }

    @Test
    void aHiddenNodeHidesItsChildrenAndTheirTexturesButNotItsCamera() throws Exception {
        World world = mipscope.load(withImages("wall", "hidden").set("""
                {extensionsRequired:['KHR_node_visibility'], cameras:[{type:'perspective', perspective:{yfov:1, znear:1}}],
                 materials:[{pbrMetallicRoughness:{baseColorTexture:{index:0}}}, {emissiveTexture:{index:1}}],
                 meshes:[{primitives:[{attributes:{POSITION:0}, material:0}]}, {primitives:[{attributes:{POSITION:0}, material:1}]}],
                 nodes:[{name:'shown', mesh:0, extensions:{KHR_node_visibility:{}}},
                        {mesh:1, children:[2], extensions:{KHR_node_visibility:{visible:false}}},
                        {mesh:1, camera:0, translation:[0, 0, 7], extensions:{KHR_node_visibility:{visible:true}}}]}""").write(folder));

        assertThat(world.objects()).extracting(SceneObject::name).containsExactly("shown");
        assertThat(mipscope.requests).extracting(TextureRequest::name).containsExactly("wall");
        assertThat(new Camera(world.startPose(), world.bounds()).eye().z()).isEqualTo(7);
    }

    /** A map of 1024 texels that lies once across 64 pixels needs 7 mips, and each halving of its UVs one more. */
    @Test
    void eachMapIsMeasuredByItsOwnUvSetAndTransform() throws Exception {
        String[] names = {"base", "glow", "specular", "tint", "coat", "rough", "thick", "film"};
        for (String name : names) {
            rainbow(name, 1024);
        }
        GltfFile file = withImages(".dds", names).set("/materials/0", """
                {pbrMetallicRoughness:{baseColorFactor:[0, 0, 0, 1], baseColorTexture:{index:0}},
                 emissiveFactor:[1, 1, 1], emissiveTexture:{index:1, texCoord:4},
                 extensions:{
                  KHR_materials_specular:{specularTexture:{index:2, texCoord:1}, specularColorTexture:{index:3, texCoord:2}},
                  KHR_materials_clearcoat:{clearcoatTexture:{index:4, texCoord:3},
                      clearcoatRoughnessTexture:{index:5, texCoord:3, extensions:{KHR_texture_transform:{scale:[4, 4]}}}},
                  KHR_materials_volume:{thicknessTexture:{index:6, extensions:{KHR_texture_transform:{texCoord:2, scale:[0.5, 0.5]}}}},
                  KHR_materials_iridescence:{iridescenceTexture:{index:7, texCoord:4}}}}""");
        for (int set = 1; set <= 4; set++) {
            float end = 1f / (1 << set);
            file.attribute("TEXCOORD_" + set, 2, 0, 0, 0, end, end, end, end, 0);
        }

        Transcript run = AppRun.offscreen(folder, file.write(folder), SIDE, SIDE)
                .exec(
                        FILLING,
                        "StreamAllResources",
                        "Measure",
                        "Screenshot lit.png",
                        "InvestigateTexture rough",
                        "ListTextures",
                        "ListMaterials",
                        "ViewMode MipBalance -slot CLEARCOAT",
                        "Screenshot mode.png")
                .succeed();

        assertThat(Stream.of(names)
                        .map(name -> Transcript.texture(run.answer("Measure"), name)
                                .get("measuredMips")
                                .asInt()))
                .containsExactly(7, 11, 8, 9, 10, 8, 10, 11);
        assertThat(run.answer("Measure").get("sharpPercent").asDouble()).isEqualTo(100);
        assertThat(run.answer("InvestigateTexture").toString()).contains("clearcoatRoughness");
        assertThat(Transcript.texture(run.answer("ListTextures"), "tint").get("slots"))
                .extracting(JsonNode::asText)
                .containsExactly("specularColor");
        assertThat(run.answer("ListMaterials").at("/materials/0/slots/7").toString())
                .isEqualTo("{\"slot\":\"iridescence\",\"texture\":\"film\"}");
        // Only the emissive map's fifth UV set reaches mip 0, which is red.
        Color lit = new Color(picture("lit.png").getRGB(SIDE / 2, SIDE / 2));
        assertThat(lit.getRed()).isGreaterThan(2 * lit.getGreen() + 100);
    }

    /** The left half of each map is opaque: by its brightness, or by its alpha. */
    @ParameterizedTest
    @CsvSource({
        "map_d cut.png, FFFFFFFF, FF000000",
        "map_d cut.png, FF000000, 00FFFFFF",
        "map_Tr cut.png, FFFFFFFF, FF000000",
        "'map_Tr red.png\nmap_d cut.png', FFFFFFFF, FF000000"
    })
    void anObjsOpacityMapCutsHolesThatAreNotMeasuredOrPicked(String maps, String left, String right) throws Exception {
        TestImages.png(folder.resolve("red.png"), 8, 8, (x, y) -> RED);
        TestImages.png(
                folder.resolve("cut.png"), 256, 256, (x, y) -> Integer.parseUnsignedInt(x < 128 ? left : right, 16));
        Files.writeString(folder.resolve("leaf.mtl"), "newmtl leaf\nmap_Kd red.png\n" + maps + "\n");
        Path scene = Files.writeString(
                folder.resolve("leaf.obj"),
                "mtllib leaf.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl leaf\nf 1/1 2/2 3/3 4/4\n");

        Transcript run = AppRun.offscreen(folder, scene, SIDE, SIDE)
                .exec(
                        FILLING,
                        "StreamAllResources",
                        "Measure",
                        "Screenshot leaf.png",
                        "InvestigateTexture -at 10 30",
                        "InvestigateTexture -at 50 30")
                .run();

        assertThat(run.answer("Measure").get("pixels").asInt()).isEqualTo(SIDE * SIDE / 2);
        assertThat(new Color(picture("leaf.png").getRGB(10, 30)))
                .matches(color -> color.getRed() > 2 * color.getBlue());
        assertThat(new Color(picture("leaf.png").getRGB(50, 30))).matches(color -> color.getRed() < color.getBlue());
        assertThat(run.answers("InvestigateTexture"))
                .extracting(answer -> answer.toString().contains("\"cut\""))
                .containsExactly(true, false);
    }

    /** A face of 256 texels fills 64 pixels, so it is read at 7 of its 9 mips. */
    @Test
    void aSkyShowsItsCubeMapByDirectionAndIsMeasuredByIt() throws Exception {
        LayeredImage.cube(256, RED, GREEN, BLUE, YELLOW, CYAN, WHITE).write(folder.resolve("sky.ktx2"));
        Path scene = GltfFile.of(-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1, -1, -1, 1, 1, -1, 1, -1, 1, 1, 1, 1, 1)
                .indices(
                        0, 1, 2, 1, 2, 3, 4, 5, 6, 5, 6, 7, 0, 2, 4, 2, 4, 6, 1, 3, 5, 3, 5, 7, 0, 1, 4, 1, 4, 5, 2, 3,
                        6, 3, 6, 7)
                .set(GltfFile.PRIMITIVE, "{material:0}")
                .set("{images:[{uri:'sky.ktx2'}], textures:[{source:0}]}")
                .set(
                        "{materials:[{doubleSided:true, pbrMetallicRoughness:{baseColorTexture:{index:0}}, extras:{mipscope:{sky:true}}}]}")
                .write(folder);

        Transcript run = AppRun.offscreen(folder, scene, SIDE, SIDE)
                .exec(
                        "Camera 0 0 0 0 0 -1 90",
                        "StreamAllResources",
                        "Screenshot ahead.png",
                        "Measure",
                        "Camera 0 0 0 0.01 1 0 90",
                        "Screenshot up.png",
                        "Camera 0 0 0 1 0 0 90",
                        "Screenshot right.png",
                        "Measure")
                .succeed();

        assertThat(Stream.of(picture("ahead.png"), picture("up.png"), picture("right.png"))
                        .map(shot -> shot.getRGB(SIDE / 2, SIDE / 2)))
                .containsExactly(CYAN, BLUE, RED);
        assertThat(run.answers("Measure"))
                .extracting(answer ->
                        Transcript.texture(answer, "sky").get("measuredMips").asInt())
                .containsExactly(7, 7);
    }

    @Test
    void aCubeMapOpensAsACrossAndKeepsAllItsBytesInATrace() throws Exception {
        Path file =
                LayeredImage.cube(512, RED, GREEN, BLUE, YELLOW, CYAN, WHITE).write(folder.resolve("sky.dds"));

        Transcript run = AppRun.offscreen(folder, file, SIDE, SIDE)
                .exec(
                        FILLING,
                        "StreamAllResources",
                        "Screenshot cross.png",
                        "Record sky.trace",
                        "Camera 0.25 0 0.02 0.25 0 0",
                        "StreamAllResources",
                        "ListTextures",
                        "DumpTexture sky faces.png",
                        "StopRecording",
                        "SweepPool sky.trace")
                .succeed();

        BufferedImage cross = picture("cross.png");
        assertThat(new int[] {
                    cross.getRGB(40, 32),
                    cross.getRGB(8, 32),
                    cross.getRGB(24, 16),
                    cross.getRGB(24, 48),
                    cross.getRGB(24, 32),
                    cross.getRGB(56, 32)
                })
                .containsExactly(RED, GREEN, BLUE, YELLOW, CYAN, WHITE);
        JsonNode sky = Transcript.texture(run.answer("ListTextures"), "sky");
        assertThat(sky.get("shape").asText()).isEqualTo("cube");
        // Each face has 349,525 texels of 4 bytes, and the six make just under 8 MB.
        assertThat(sky.get("sourceBytes").asLong()).isEqualTo(6 * 349_525 * 4);
        assertThat(picture("faces.png").getRGB(0, 3 * 512)).isEqualTo(YELLOW);
        assertThat(run.answer("SweepPool").get("recommendedPoolMB").asInt()).isBetween(8, 11);
    }

    private static GltfFile withImages(String... names) {
        return withImages(".png", names);
    }

    /** Returns the quad with one texture for each name, in order. */
    private static GltfFile withImages(String extension, String[] names) {
        return GltfFile.quad()
                .set(Stream.of(names)
                        .map(name -> "{uri:'" + name + extension + "'}")
                        .collect(Collectors.joining(",", "{images:[", "]}")))
                .set(IntStream.range(0, names.length)
                        .mapToObj(i -> "{source:" + i + "}")
                        .collect(Collectors.joining(",", "{textures:[", "]}")));
    }
}
