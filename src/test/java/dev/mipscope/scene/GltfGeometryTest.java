package dev.mipscope.scene;

import static dev.mipscope.scene.GltfFile.PRIMITIVE;
import static dev.mipscope.scene.GltfFile.corners;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mipscope.api.Bounds;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.model.SceneObject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GltfGeometryTest {
    private final FakeMipscope mipscope = new FakeMipscope();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "0, POINTS, 0123",
        "1, LINES, 0123",
        "2, LINES, 01122330",
        "3, LINES, 011223",
        "4, TRIANGLES, 012",
        "5, TRIANGLES, 012132",
        "6, TRIANGLES, 120230"
    })
    void everyModeUnrollsIntoAList(int mode, Mesh.Topology topology, String order) throws Exception {
        Mesh mesh = mesh(GltfFile.of(0, 0, 0, 1, 1, 0, 2, 0, 0, 3, 1, 0).set(PRIMITIVE, "{mode:" + mode + "}"));

        StringBuilder drawn = new StringBuilder();
        for (float x : corners(mesh, Mesh.POSITION, 1)) {
            drawn.append((int) x);
        }
        assertThat(mesh.topology()).isEqualTo(topology);
        assertThat(drawn.toString()).isEqualTo(order);
    }

    @Test
    void trianglesWithoutNormalsAreFlatEvenWhereTheyShareVertices() throws Exception {
        Mesh mesh = mesh(GltfFile.of(0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 2).indices(0, 1, 2, 0, 2, 3));

        assertThat(corners(mesh, Mesh.NORMAL, 3)).containsExactly(0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 1, 0, 0);
        assertThat(corners(mesh, Mesh.COLOR, 4)).containsOnly(1);
        assertThat(corners(mesh, Mesh.TANGENT, 4)).containsOnly(0);
    }

    @Test
    void interleavedQuantisedAttributesAreDecoded() throws Exception {
        GltfFile file = new GltfFile();
        int view = file.byteView(-1, 2, 3, 0, 255, 51, 0, 0, -128, 0, 0, 0, 4, 5, -6, 0, 0, 102, 255, 0, 0, 127, 0, 0);
        file.accessor(view, 5120, "VEC3", 2);
        file.accessor(view, 5121, "VEC3", 2);
        file.accessor(view, 5120, "VEC2", 2);
        Mesh mesh = mesh(file.set("/bufferViews/0", "{byteStride:12}")
                .set("/accessors/1", "{byteOffset:4, normalized:true}")
                .set("/accessors/2", "{byteOffset:8, normalized:true}")
                .set("{extensionsRequired:['KHR_mesh_quantization']}")
                .set(PRIMITIVE, "{mode:1, attributes:{POSITION:0, COLOR_0:1, TEXCOORD_1:2}}"));

        assertThat(corners(mesh, Mesh.POSITION, 3)).containsExactly(-1, 2, 3, 4, 5, -6);
        assertThat(corners(mesh, Mesh.COLOR, 4)).containsExactly(1, 0.2f, 0, 1, 0, 0.4f, 1, 1);
        assertThat(corners(mesh, Mesh.UV1, 2)).containsExactly(-1, 0, 0, 1);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "null, 0"})
    void aSparseAccessorReplacesElementsOfItsViewOrOfZeros(String view, float others) throws Exception {
        GltfFile file = GltfFile.of(1, 1, 1, 1, 1, 1, 1, 1, 1).set(PRIMITIVE, "{mode:0}");
        file.floats(3, 7, 8, 9);
        file.byteView(1);
        file.set("/accessors/0", "{bufferView:" + view + "}")
                .set(
                        "/accessors/0",
                        "{sparse:{count:1, values:{bufferView:1}, indices:{bufferView:2, componentType:5121}}}");

        assertThat(corners(mesh(file), Mesh.POSITION, 1)).containsExactly(others, 7, others);
    }

    @Test
    void onlyTheVerticesThatAPrimitiveUsesAreKept() throws Exception {
        World scene = load(GltfFile.of(9, 9, 9, 1, 0, 0, 2, 0, 0).indices(2, 1).set(PRIMITIVE, "{mode:1}"));

        assertThat(scene.objects().get(0).mesh().vertices()).hasSize(2 * Mesh.FLOATS_PER_VERTEX);
        assertThat(scene.bounds()).isEqualTo(new Bounds(1, 0, 0, 2, 0, 0));
    }

    @Test
    void aChildIsScaledThenTurnedThenMovedThenPlacedByItsParent() throws Exception {
        World scene = load(GltfFile.of(1, 0, 0).set(PRIMITIVE, "{mode:0}").set("""
                {nodes:[{matrix:[2,0,0,0, 0,2,0,0, 0,0,2,0, 0,0,5,1], children:[1]},
                        {mesh:0, scale:[3,1,1], rotation:[0,0,0.707,0.707], translation:[10,0,0]}]}"""));

        // (1,0,0) -> (3,0,0) -> (0,3,0) -> (10,3,0) -> (20,6,5)
        Bounds at = scene.bounds();
        assertThat(new float[] {at.minX(), at.minY(), at.minZ()})
                .containsExactly(new float[] {20, 6, 5}, within(1e-5f));
    }

    @Test
    void instancesShareAMeshAndANegativeScaleMirrors() throws Exception {
        List<SceneObject> objects = load(GltfFile.quad()
                        .set("{nodes:[{mesh:0, scale:[-1,1,1]}, {mesh:0, scale:[-1,-1,1]}]}"))
                .objects();

        assertThat(objects).extracting(SceneObject::mirrored).containsExactly(true, false);
        assertThat(objects.get(0).mesh()).isSameAs(objects.get(1).mesh());
    }

    @Test
    void onlyTheDefaultSceneIsLoaded() throws Exception {
        World scene =
                load(GltfFile.quad().set("{scene:1, scenes:[{nodes:[0]}, {nodes:[1]}], nodes:[{mesh:0}, {mesh:0}]}"));

        assertThat(scene.objects()).extracting(SceneObject::name).containsExactly("node1");
    }

    @Test
    void objectsAreNamedByNodeAndPrimitiveAndKeepTheStreamersSuffix() throws Exception {
        World scene = load(GltfFile.quad().set("""
                {nodes:[{mesh:0, name:'door'}, {mesh:1, name:'arch'}, {mesh:0, name:'door'}],
                 meshes:[{primitives:[{attributes:{POSITION:0}, material:0}]},
                         {primitives:[{attributes:{POSITION:0}}, {attributes:{POSITION:0}}]}]}"""));

        assertThat(scene.objects()).extracting(SceneObject::name).containsExactly("door", "arch#0", "arch#1", "door_3");
        assertThat(scene.objects())
                .extracting(object -> object.material().name())
                .containsExactly("material0", "default", "default", "material0");
    }

    @Test
    void aVeryDeepHierarchyLoads() throws Exception {
        String chain = IntStream.rangeClosed(1, 20_000)
                .mapToObj(child -> "{translation:[1,0,0], children:[" + child + "]},")
                .collect(Collectors.joining());

        assertThat(load(GltfFile.quad().set("{nodes:[" + chain + "{mesh:0}]}"))
                        .bounds()
                        .maxX())
                .isEqualTo(20_001);
    }

    @Test
    void morphWeightsAreBakedAndANodesOwnWin() throws Exception {
        GltfFile file = GltfFile.of(1, 0, 0);
        file.floats(3, 8, 0, 0);
        World scene = load(file.set(PRIMITIVE, "{mode:0, targets:[{POSITION:1}]}")
                .set("/meshes/0", "{weights:[0.5]}")
                .set("{nodes:[{mesh:0}, {mesh:0, weights:[0.25]}]}"));

        assertThat(scene.objects()).extracting(object -> object.bounds().minX()).containsExactly(5f, 3f);
    }

    @Test
    void aSkinIsBakedFromItsJointsAndNotFromItsNode() throws Exception {
        GltfFile file = GltfFile.of(1, 0, 0).attribute("WEIGHTS_0", 4, 0.75f, 0.25f, 0, 0);
        int joints = file.accessor(file.byteView(0, 1, 0, 0), 5121, "VEC4", 1);
        int binds = file.floats(
                16, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1);
        World scene = load(
                file.set(PRIMITIVE, "{mode:0}")
                        .set(PRIMITIVE + "/attributes", "{JOINTS_0:" + joints + "}")
                        .set("{skins:[{joints:[1,2], inverseBindMatrices:" + binds + "}]}")
                        .set(
                                "{nodes:[{mesh:0, skin:0, translation:[50,0,0]}, {translation:[0,0,4]}, {translation:[0,10,0]}]}"));

        // 0.75 * (1,0,4) + 0.25 * (1,10-2,0)
        assertThat(scene.bounds()).isEqualTo(new Bounds(1, 2, 3, 1, 2, 3));
    }

    @Test
    void aSkinnedMeshsTexturesDefaultToTheCharacterGroups() throws Exception {
        load(GltfFile.quad()
                .set("{skins:[{joints:[0]}], nodes:[{mesh:0, skin:0}]}")
                .set("/materials/0", "{normalTexture:{index:0}, occlusionTexture:{index:0}}"));

        assertThat(mipscope.requests)
                .map(TextureRequest::group)
                .map(group -> group.orElse(""))
                .containsExactly(
                        "TEXTUREGROUP_Character", "TEXTUREGROUP_CharacterNormalMap", "TEXTUREGROUP_CharacterSpecular");
    }

    private World load(GltfFile file) throws Exception {
        return mipscope.load(file.write(folder));
    }

    private Mesh mesh(GltfFile file) throws Exception {
        return load(file).objects().get(0).mesh();
    }
}
