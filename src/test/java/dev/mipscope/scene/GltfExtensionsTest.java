package dev.mipscope.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mipscope.api.Bounds;
import dev.mipscope.api.MeshMaterial.UvTransform;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.model.SceneObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector4f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GltfExtensionsTest {
    private final FakeMipscope mipscope = new FakeMipscope();

    @TempDir
    Path folder;

    @Test
    void eachInstanceIsAnObjectPlacedWithinItsNode() throws Exception {
        GltfFile file = GltfFile.quad();
        float half = (float) Math.sqrt(0.5);
        String attributes = "{TRANSLATION:" + file.floats(3, 0, 0, 0, 10, 0, 0) + ", ROTATION:"
                + file.floats(4, 0, 0, 0, 1, 0, 0, half, half) + ", SCALE:" + file.floats(3, 1, 1, 1, 3, 1, 1) + "}";
        file.set(
                "/nodes/0",
                "{name:'tree', scale:[2,2,2], extensions:{EXT_mesh_gpu_instancing:{attributes:" + attributes + "}}}");

        List<SceneObject> objects = mipscope.load(file.write(folder)).objects();

        assertThat(objects).extracting(SceneObject::name).containsExactly("tree@0", "tree@1");
        assertThat(objects.get(0).mesh()).isSameAs(objects.get(1).mesh());
        Bounds second = objects.get(1).bounds();
        assertThat(new float[] {second.minX(), second.maxX(), second.minY(), second.maxY()})
                .containsExactly(new float[] {18, 22, -6, 6}, within(1e-4f));
    }

    @Test
    void tooManyInstancesAreRefusedBeforeAnyIsMade() throws Exception {
        GltfFile file = GltfFile.quad();
        int offsets = file.floats(3, 0, 0, 0);
        file.set("/accessors/" + offsets, "{bufferView:null, count:5000000}")
                .set("/nodes/0", "{extensions:{EXT_mesh_gpu_instancing:{attributes:{TRANSLATION:" + offsets + "}}}}");

        assertThatThrownBy(() -> mipscope.load(file.write(folder)))
                .hasMessageContaining("5000001 nodes and instances, past the limit of 1000000");
    }

    @Test
    void specularGlossinessIsShownByItsDiffuseMap() throws Exception {
        GltfFile file = GltfFile.quad()
                .set("{extensionsRequired:['KHR_materials_pbrSpecularGlossiness']}")
                .set(
                        "{materials:[{extensions:{KHR_materials_pbrSpecularGlossiness:{diffuseFactor:[1,0.5,0,1],"
                                + " glossinessFactor:0.25, diffuseTexture:{index:0, extensions:{KHR_texture_transform:{scale:[2,3]}}}}}}]}");

        Material material = mipscope.load(file.write(folder)).objects().get(0).material();

        assertThat(material.baseColorFactor()).isEqualTo(new Vector4f(1, 0.5f, 0, 1));
        assertThat(material.metallicFactor()).isZero();
        assertThat(material.roughnessFactor()).isEqualTo(0.75f);
        assertThat(material.baseColor().texture().name()).isEqualTo("wall");
        assertThat(material.baseColor().transform()).isEqualTo(new UvTransform(2, 0, 0, 0, 3, 0));
    }

    @ParameterizedTest
    @CsvSource({
        "KHR_texture_basisu, better.ktx2, better.ktx2, 0",
        "EXT_texture_webp, better.webp, better.webp, 0",
        "KHR_texture_basisu, wall.png, wall.png, 1"
    })
    void anExtensionsImageWinsIfItIsThere(String extension, String present, String used, int warnings)
            throws Exception {
        Files.createFile(folder.resolve(present));
        GltfFile file = GltfFile.quad()
                .set("{extensionsRequired:['" + extension + "']}")
                .set("{images:[{uri:'wall.png'}, {uri:'" + (warnings == 0 ? present : "gone.ktx2") + "'}]}")
                .set("/textures/0", "{extensions:{" + extension + ":{source:1}}}");

        mipscope.load(file.write(folder));

        assertThat(mipscope.requests).extracting(TextureRequest::file).containsExactly(folder.resolve(used));
        assertThat(mipscope.warnings).hasSize(warnings);
    }

    @Test
    void aUriInAnotherLetterCaseFindsItsFile() throws Exception {
        Path image =
                Files.createFile(Files.createDirectory(folder.resolve("Maps")).resolve("Wall.PNG"));

        mipscope.load(
                GltfFile.quad().set("/images/0", "{uri:'maps\\\\wall.png'}").write(folder));

        assertThat(Files.isSameFile(mipscope.requests.get(0).file(), image)).isTrue();
    }

    /** Each spelling has a host, and would also name the image here if the slashes before it were taken for one. */
    @ParameterizedTest
    @ValueSource(strings = {"/", "file://", "%2F", "file:///", "\\\\"})
    void aUriThatWindowsWouldTakeForAShareIsNeverOpened(String prefix) throws Exception {
        Path image = Files.createFile(folder.resolve("wall.png"));
        String uri =
                prefix + (prefix.equals("file://") ? "/" : "") + image.toUri().getRawPath();

        mipscope.load(GltfFile.quad().set("/images/0", "{uri:'" + uri + "'}").write(folder));

        assertThat(mipscope.requests).isEmpty();
        assertThat(mipscope.warnings).singleElement().asString().contains("only local files");
    }
}
