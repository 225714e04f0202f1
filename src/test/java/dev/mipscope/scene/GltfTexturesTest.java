package dev.mipscope.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.mipscope.api.MeshMaterial.UvTransform;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.api.TextureSampler;
import dev.mipscope.api.TextureUse;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.mesh.TextureSlot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GltfTexturesTest {
    private static final String THREE_MATERIALS = """
            {meshes:[{primitives:[{attributes:{POSITION:0}, material:0}, {attributes:{POSITION:0}, material:1},
                                  {attributes:{POSITION:0}, material:2}]}]}""";

    private final FakeMipscope mipscope = new FakeMipscope();

    @TempDir
    Path folder;

    @Test
    void onlyDrawnImagesAreRequestedOnceForEachKindInOneCall() throws Exception {
        load(GltfFile.quad().set("""
                {images:[{uri:'a.png'}, {uri:'orm.png'}, {uri:'unused.png'}, {uri:'./a.png'}],
                 textures:[{source:0}, {source:1}, {source:2}, {source:3}],
                 materials:[{pbrMetallicRoughness:{baseColorTexture:{index:0}, metallicRoughnessTexture:{index:1}},
                             normalTexture:{index:0}, occlusionTexture:{index:1}, emissiveTexture:{index:3}},
                            {emissiveTexture:{index:2}}]}"""));

        assertThat(mipscope.loadCalls).isEqualTo(1);
        assertThat(mipscope.requests)
                .extracting(TextureRequest::name, TextureRequest::kind)
                .containsExactly(
                        tuple("a", TextureKind.COLOR), tuple("orm", TextureKind.DATA), tuple("a", TextureKind.NORMAL));
        assertThat(mipscope.objects.get("node0"))
                .extracting(TextureUse::slot)
                .containsExactly("baseColor", "metallicRoughness", "normal", "occlusion", "emissive");
    }

    @Test
    void eachWayOfReadingAlphaIsARequestOfItsOwn() throws Exception {
        load(GltfFile.quad().set(THREE_MATERIALS).set("""
                {materials:[{pbrMetallicRoughness:{baseColorTexture:{index:0}}},
                            {alphaMode:'MASK', alphaCutoff:0.2,
                             pbrMetallicRoughness:{baseColorTexture:{index:0}, baseColorFactor:[1,1,1,0.5]}},
                            {pbrMetallicRoughness:{baseColorTexture:{index:0}}}]}""").set("/materials/2", "{alphaMode:'BLEND'}"));

        assertThat(mipscope.requests)
                .extracting(TextureRequest::kind, TextureRequest::alphaCutoff)
                .containsExactly(
                        tuple(TextureKind.COLOR, 0.5f),
                        tuple(TextureKind.MASKED_COLOR, 0.4f),
                        tuple(TextureKind.BLENDED_COLOR, 0.5f));
    }

    @ParameterizedTest
    @CsvSource({
        "my%20wall.png, my wall.png",
        "my wall.png, my wall.png",
        "a+b%21.png, a+b!.png",
        "100%.png, 100%.png",
        "50%25.png, 50%25.png",
        "maps\\\\wall.png, maps/wall.png"
    })
    void aUriFindsItsFileHoweverItIsSpelled(String uri, String name) throws Exception {
        Files.createDirectories(folder.resolve("maps"));
        Path image = Files.createFile(folder.resolve(name));

        load(GltfFile.quad().set("/images/0", "{uri:'" + uri + "'}"));

        assertThat(mipscope.requests.get(0).file()).isEqualTo(image);
    }

    @Test
    void anImageInAGlbIsARangeOfTheFileAndIsNamedByTheModel() throws Exception {
        GltfFile file = GltfFile.quad();
        file.set("{images:[{name:'Brick', bufferView:" + file.byteView(11, 22, 33) + "}]}");
        Path glb = file.writeGlb(folder.resolve("MODEL.GLB"));

        mipscope.load(glb);

        TextureRequest request = mipscope.requests.get(0);
        int start = (int) request.offsetBytes();
        assertThat(request.name()).isEqualTo("Brick");
        assertThat(request.file()).isEqualTo(glb);
        assertThat(request.sizeBytes()).hasValue(3);
        assertThat(Arrays.copyOfRange(Files.readAllBytes(glb), start, start + 3))
                .containsExactly(11, 22, 33);
    }

    @Test
    void anUnnamedDataUriIsNamedByMaterialAndSlot() throws Exception {
        load(GltfFile.quad().set("/images/0", "{uri:'data:image/png;base64,AQID'}"));

        assertThat(mipscope.requests.get(0).name()).isEqualTo("material0_baseColor");
        assertThat(mipscope.requests.get(0).bytes().orElseThrow()).containsExactly(1, 2, 3);
    }

    @Test
    void aRemoteImageIsLeftOutWithAWarning() throws Exception {
        Material material = load(GltfFile.quad().set("/images/0", "{uri:'https://images.invalid/wall.png'}"));

        assertThat(material.baseColor()).isNull();
        assertThat(mipscope.warnings).singleElement().asString().contains("model.gltf", "only local files");
    }

    @ParameterizedTest
    @CsvSource({"true, fast.dds, 0", "false, wall.png, 1"})
    void aDdsIsPreferredWhenItIsThere(boolean present, String chosen, int warnings) throws Exception {
        if (present) {
            Files.createFile(folder.resolve("fast.dds"));
        }

        load(GltfFile.quad()
                .set("{images:[{uri:'wall.png'}, {uri:'fast.dds'}]}")
                .set("/textures/0", "{extensions:{MSFT_texture_dds:{source:1}}}"));

        assertThat(mipscope.requests).extracting(TextureRequest::file).containsExactly(folder.resolve(chosen));
        assertThat(mipscope.warnings).hasSize(warnings);
    }

    @Test
    void samplerAndTransformReachTheSlot() throws Exception {
        TextureSlot slot = load(GltfFile.quad()
                        .set("{samplers:[{wrapS:33071, wrapT:33648, magFilter:9728, minFilter:9985}]}")
                        .set("/textures/0", "{sampler:0}")
                        .set("/materials/0/pbrMetallicRoughness/baseColorTexture", """
                                {extensions:{KHR_texture_transform:
                                    {offset:[5,7], scale:[2,3], rotation:1.5707963, texCoord:1}}}"""))
                .baseColor();

        UvTransform t = slot.transform();
        assertThat(slot.uvSet()).isEqualTo(1);
        assertThat(new float[] {t.uu(), t.uv(), t.uOffset(), t.vu(), t.vv(), t.vOffset()})
                .containsExactly(new float[] {0, 3, 5, -2, 0, 7}, within(1e-6f));
        assertThat(slot.sampler())
                .isEqualTo(new TextureSampler(
                        TextureSampler.Wrap.CLAMP,
                        TextureSampler.Wrap.MIRROR,
                        TextureSampler.Filter.POINT,
                        TextureSampler.Filter.LINEAR,
                        TextureSampler.Filter.POINT));
    }

    @Test
    void anUnlitMaterialLoadsOnlyItsBaseColour() throws Exception {
        Material material = load(
                GltfFile.quad().set("/materials/0", "{normalTexture:{index:0}, extensions:{KHR_materials_unlit:{}}}"));

        assertThat(material.unlit()).isTrue();
        assertThat(mipscope.requests).extracting(TextureRequest::kind).containsExactly(TextureKind.COLOR);
    }

    @Test
    void emissiveStrengthMultipliesTheFactor() throws Exception {
        Material material = load(GltfFile.quad().set("/materials/0", """
                {emissiveFactor:[1,0.5,0], extensions:{KHR_materials_emissive_strength:{emissiveStrength:4}}}"""));

        assertThat(material.emissiveFactor()).isEqualTo(new Vector3f(4, 2, 0));
    }

    @Test
    void unknownOptionalExtensionsAreNotedOnce() throws Exception {
        load(GltfFile.quad().set("{extensionsUsed:['ACME_fur', 'KHR_materials_unlit', 'ACME_fur', 'ACME_fog']}"));

        assertThat(mipscope.warnings)
                .singleElement()
                .asString()
                .containsOnlyOnce("ACME_fur")
                .contains("ACME_fog")
                .doesNotContain("unlit");
    }

    private Material load(GltfFile file) throws Exception {
        return mipscope.load(file.write(folder)).objects().get(0).material();
    }
}
