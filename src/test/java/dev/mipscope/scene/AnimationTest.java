package dev.mipscope.scene;

import static dev.mipscope.scene.GltfFile.PRIMITIVE;
import static dev.mipscope.scene.Views.assertBox;
import static dev.mipscope.scene.Views.assertDeformed;
import static dev.mipscope.scene.Views.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.testing.PublicData;
import java.nio.file.Path;
import java.util.Objects;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnimationTest {
    private static final float HALF_ROOT = (float) Math.sqrt(0.5);

    private final FakeMipscope mipscope = new FakeMipscope();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"LINEAR, 0.5, 2", "LINEAR, 1.5, 3", "LINEAR, 4, 2", "LINEAR, 6, 4", "STEP, 2.9, 2", "STEP, 3.5, 6"})
    void keysHoldBeforeTheFirstAndLoopAfterTheLast(String interpolation, double seconds, float x) throws Exception {
        // Keys at 1, 3 and 4 s, so that 6 s is 2 s into the second loop.
        GltfFile file = GltfFile.quad();
        String slide = animation(
                0, "translation", interpolation, file.floats(1, 1, 3, 4), file.floats(3, 2, 0, 0, 6, 0, 0, 9, 0, 0));

        World world = play(file.set("{animations:[" + slide + "]}"), seconds);

        assertBox(object(world, "node0").bounds(), x - 1, -1, 0, x + 1, 1, 0);
        assertBox(place("node0").bounds(), x - 1, -1, 0, x + 1, 1, 0);
    }

    @Test
    void aSplineUsesItsTangentsScaledByTheTimeBetweenKeys() throws Exception {
        // Half way through 2 s: (0 + 4) / 2 + 2 * (8 - 2) / 8. The 99s are the tangents outside the span.
        GltfFile file = GltfFile.quad();
        int values = file.floats(3, 99, 0, 0, 0, 0, 0, 8, 0, 0, 2, 0, 0, 4, 0, 0, 99, 0, 0);
        file.set("{animations:[" + animation(0, "translation", "CUBICSPLINE", file.floats(1, 0, 2), values) + "]}");

        assertThat(object(play(file, 1), "node0").world().m30()).isCloseTo(3.5f, within(1e-5f));
    }

    @ParameterizedTest
    @CsvSource({"1", "-1"})
    void rotationGoesTheShortWayAtAnEvenRate(int sign) throws Exception {
        // A third of a quarter turn is 30 degrees; blending the quaternions in a line would give 29.3.
        GltfFile file = GltfFile.quad();
        int turn = file.floats(4, 0, 0, 0, 1, 0, 0, sign * HALF_ROOT, sign * HALF_ROOT);
        file.set("{animations:[" + animation(0, "rotation", "LINEAR", file.floats(1, 0, 3), turn) + "]}");

        Vector3f x = object(play(file, 1), "node0").world().transformDirection(new Vector3f(1, 0, 0));

        assertThat(new float[] {x.x, x.y, x.z}).containsExactly(new float[] {0.8660254f, 0.5f, 0}, within(1e-5f));
    }

    @Test
    void aParentCarriesItsChildAndTheRestStaysStatic() throws Exception {
        GltfFile file = GltfFile.quad().set("""
                {nodes:[{children:[1], translation:[0,0,-7]}, {name:'child', mesh:0, translation:[1,0,0]},
                        {name:'wall', mesh:0}]}""");
        int growth = file.floats(3, 0, 0, 0, 6, 6, 6);
        file.set("{animations:[" + animation(0, "scale", "LINEAR", file.floats(1, 0, 2), growth) + "]}");

        World world = play(file, 1);

        assertThat(mipscope.dynamicObjects).containsExactly("child");
        assertThat(object(world, "wall").isDynamic()).isFalse();
        assertBox(place("child").bounds(), 0, -3, -7, 6, 3, -7);
        assertBox(world.bounds(), -1, -3, -7, 6, 3, 0);
        // The quad's own factor of 2, scaled by 3, although it began at a scale of 0.
        assertThat(Objects.requireNonNull(mipscope.objects.get("child"))
                        .get(0)
                        .patches()
                        .get(0)
                        .texelFactor())
                .isEqualTo(2);
        assertThat(place("child").scale()).isEqualTo(3);
    }

    @Test
    void laterAnimationsPlayOnlyOnOtherNodesAndLoopByThemselves() throws Exception {
        GltfFile file = GltfFile.quad().set("{nodes:[{mesh:0}, {mesh:0}]}");
        int slide = file.floats(3, 0, 0, 0, 8, 0, 0);
        int four = file.floats(1, 0, 4);
        int two = file.floats(1, 0, 2);
        file.set("{animations:[" + animation(0, "translation", "LINEAR", four, slide) + ","
                + animation(0, "translation", "LINEAR", two, slide) + ","
                + animation(1, "translation", "LINEAR", two, slide) + "]}");

        assertThat(play(file, 3).objects())
                .extracting(object -> object.world().m30())
                .containsExactly(6f, 4f);
    }

    @Test
    void aSkinBendsPositionsNormalsAndTangentsByItsWeights() throws Exception {
        World world = play(skinnedQuad(), 1.5);
        SceneObject skin = object(world, "skin");

        // The joint at (1, 0, 0) has turned a quarter about Y. The skinned node's own translation counts for nothing.
        assertDeformed(skin, 0, Mesh.POSITION, 1, 1, 2);
        assertDeformed(skin, 0, Mesh.NORMAL, 1, 0, 0);
        assertDeformed(skin, 0, Mesh.TANGENT, 0, 0, -1, 1);
        assertDeformed(skin, 1, Mesh.POSITION, 0, -1, 1);
        assertDeformed(skin, 1, Mesh.NORMAL, HALF_ROOT, 0, HALF_ROOT);
        assertDeformed(skin, 2, Mesh.POSITION, 1, -1, 0);
        assertBox(place("skin").bounds(), 0, -1, 0, 1, 1, 2);
        assertThat(place("skin").scale()).isCloseTo(1, within(1e-5f));
    }

    @Test
    void aPickMeetsTheBentSurface() throws Exception {
        World world = play(skinnedQuad(), 1.5);

        // The triangle (1, 1, 2), (0, -1, 1), (1, -1, 0) has its centre at (2/3, -1/3, 1).
        var hits = Picker.pick(world, Views.at(world, 2 / 3f, -1 / 3f, 10), 50, 50, 100, 100, Views.SOLID);

        assertThat(hits.get(0).distance()).isCloseTo(9, within(1e-4f));
    }

    @Test
    void morphWeightsMoveVerticesAndFlatNormalsFollow() throws Exception {
        GltfFile file = GltfFile.of(0, 0, 0, 1, 0, 0, 0, 1, 0);
        file.set(
                        PRIMITIVE,
                        "{targets:[{POSITION:" + file.floats(3, 0, 0, 0, 0, 0, 0, 0, 0, 2) + "}, {POSITION:"
                                + file.floats(3, 0, 0, 0, 4, 0, 0, 0, 0, 0) + "}]}")
                .set("/nodes/0", "{translation:[10,0,0], weights:[1,1]}");
        int weights = file.floats(1, 0, 0, 1, 0.5f);
        file.set("{animations:[" + animation(0, "weights", "LINEAR", file.floats(1, 0, 2), weights) + "]}");

        SceneObject triangle = object(play(file, 1), "node0");

        assertDeformed(triangle, 1, Mesh.POSITION, 2, 0, 0);
        assertDeformed(triangle, 2, Mesh.POSITION, 0, 1, 1);
        assertDeformed(triangle, 0, Mesh.NORMAL, 0, -HALF_ROOT, HALF_ROOT);
        assertBox(place("node0").bounds(), 10, 0, 0, 12, 1, 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 | translation | LINEAR      | 5 | 6 | the times in accessor 5 go backwards at key 1
            0 | translation | CUBICSPLINE | 4 | 6 | accessor 6 has 2 values, but the 2 CUBICSPLINE keys of accessor 4 need 6
            0 | rotation    | LINEAR      | 4 | 6 | accessor 6 has 3 components, which does not suit rotation
            0 | scale       | LINEAR      | 4 | 7 | accessor 7 holds NaN in element 1
            0 | colour      | LINEAR      | 4 | 6 | a channel's path is colour, not translation, rotation, scale or weights
            0 | scale       | SMOOTH      | 4 | 6 | a sampler's interpolation is SMOOTH, not LINEAR, STEP or CUBICSPLINE
            9 | scale       | LINEAR      | 4 | 6 | node 9 is out of range: the file has 1
            0 | scale       | LINEAR      | 4 | 9 | accessor 9 is out of range: the file has 8
            """)
    void aFaultyAnimationIsNamedAndTheModelStandsStill(
            int node, String path, String interpolation, int input, int output, String cause) throws Exception {
        GltfFile file = GltfFile.quad();
        file.floats(1, 0, 1);
        file.floats(1, 1, 0);
        file.floats(3, 1, 1, 1, 2, 2, 2);
        file.floats(3, 1, 1, 1, Float.NaN, 2, 2);

        World world = play(file.set("{animations:[" + animation(node, path, interpolation, input, output) + "]}"), 1);

        assertThat(mipscope.warnings)
                .containsExactly(folder.resolve("model.gltf") + ": animation 0 is not played: " + cause);
        assertThat(object(world, "node0").isDynamic()).isFalse();
    }

    @Test
    void anObjectThrownOutOfRangeKeepsItsLastPlace() throws Exception {
        GltfFile file = GltfFile.quad();
        int away = file.floats(3, 1, 1, 1, Float.MAX_VALUE, Float.MAX_VALUE, 1);
        file.set("{animations:[" + animation(0, "scale", "LINEAR", file.floats(1, 0, 2), away) + "]}");

        assertBox(play(file, 1).bounds(), -1, -1, 0, 1, 1, 0);
    }

    @Test
    void cesiumMansBoxFollowsHisStride() throws Exception {
        World world = mipscope.load(PublicData.resolve("gltf/CesiumMan/glTF-Binary/CesiumMan.glb"));
        SceneObject man = world.objects().get(0);

        // From the specification's skinning formula and the file's keys at these times. He walks along X.
        Views.play(world, 11 / 24.0);
        assertBox(man.bounds(), -0.3762f, 0.0134f, -0.1856f, 0.3371f, 1.5076f, 0.2672f);
        Views.update(world, 100 + 23 / 24.0);
        assertBox(man.bounds(), -0.5083f, -0.0065f, -0.1564f, 0.475f, 1.4565f, 0.1983f);
        assertThat(mipscope.dynamicObjects).hasSize(1);
        assertThat(mipscope.warnings).isEmpty();
    }

    @Test
    void onlyTheMilkTrucksWheelsMoveAndTheyTurnOnTheSpot() throws Exception {
        World world = mipscope.load(publicModel("CesiumMilkTruck"));
        SceneObject wheels = world.objects().stream()
                .filter(SceneObject::isDynamic)
                .findFirst()
                .orElseThrow();
        Vector3f axle = Boxes.center(wheels.bounds());
        Vector3f spoke = wheels.world().transformDirection(new Vector3f(1, 0, 0));

        Views.play(world, 0.3);

        assertThat(mipscope.dynamicObjects).hasSize(2);
        assertThat(world.objects()).hasSize(5);
        assertThat(Boxes.center(wheels.bounds()).distance(axle)).isLessThan(0.01f);
        assertThat(wheels.world().transformDirection(new Vector3f(1, 0, 0)).angle(spoke))
                .isGreaterThan(1);
    }

    @Test
    void theMorphCubeFlattens() throws Exception {
        World world = mipscope.load(publicModel("AnimatedMorphCube"));
        SceneObject cube = world.objects().get(0);
        assertBox(cube.bounds(), -1, -1, -1, 1, 1, 1);

        Views.play(world, 1.3);

        Vector3f size = Boxes.size(cube.bounds());
        assertThat(size.x * size.y * size.z).isLessThan(2);
    }

    private static Path publicModel(String name) {
        return PublicData.resolve("gltf/" + name + "/glTF/" + name + ".gltf");
    }

    /** The top left corner is on the turning joint, the bottom left half on it, and the right side on a still one. */
    private static GltfFile skinnedQuad() {
        GltfFile file = GltfFile.quad()
                .attribute("TANGENT", 4, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1)
                .attribute("JOINTS_0", 4, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0)
                .attribute("WEIGHTS_0", 4, 0, 1, 0, 0, 0.5f, 0.5f, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
        int binds = file.floats(
                16, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1);
        int turn = file.floats(4, 0, 0, 0, 1, 0, HALF_ROOT, 0, HALF_ROOT, 0, 0, 0, 1);
        return file.set("{nodes:[{name:'skin', mesh:0, skin:0, translation:[50,0,0]}, {children:[2]},"
                + " {translation:[1,0,0]}], skins:[{joints:[1,2], inverseBindMatrices:" + binds + "}],"
                + " animations:[" + animation(2, "rotation", "STEP", file.floats(1, 0, 1, 2), turn) + "]}");
    }

    static String animation(int node, String path, String interpolation, int input, int output) {
        return "{channels:[{sampler:0, target:{node:" + node + ", path:'" + path + "'}}], samplers:[{input:" + input
                + ", output:" + output + ", interpolation:'" + interpolation + "'}]}";
    }

    private World play(GltfFile file, double seconds) throws Exception {
        return Views.play(mipscope.load(file.write(folder)), seconds);
    }

    private FakeMipscope.Place place(String object) {
        return Objects.requireNonNull(mipscope.places.get(object));
    }
}
