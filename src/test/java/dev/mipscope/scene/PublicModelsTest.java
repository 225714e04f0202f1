package dev.mipscope.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.testing.PublicData;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class PublicModelsTest {
    @TestFactory
    Stream<DynamicTest> everyModelLoads() throws Exception {
        Path root = PublicData.resolve("");
        try (Stream<Path> small = Files.walk(root.resolve("gltf"));
                Stream<Path> large = Files.walk(root.resolve("scenes"))) {
            List<Path> models = Stream.concat(small, large)
                    .filter(file -> file.toString().matches(".*\\.gl(tf|b)"))
                    .sorted()
                    .toList();
            assertThat(models).isNotEmpty();
            return models.stream()
                    .map(model -> DynamicTest.dynamicTest(root.relativize(model).toString(), () -> check(model)));
        }
    }

    @Test
    void sponzaIsClusteredAndStartsInItsNave() throws Exception {
        World scene = new FakeMipscope().load(PublicData.resolve("scenes/Sponza/Sponza.gltf"));

        assertThat(scene.textures()).hasSize(69);
        assertThat(scene.objects().stream()
                        .mapToInt(object -> object.mesh().indices().length / 3)
                        .sum())
                .isEqualTo(262_267);
        assertThat(scene.objects().stream()
                        .mapToInt(object -> object.clusterBounds().size())
                        .sum())
                .isBetween(500, 2000);
        assertThat(scene.startPose().eye().y()).isCloseTo(1.7f, within(0.1f));
        assertThat(scene.startPose().eye().z()).isCloseTo(-0.3f, within(1f));
        assertThat(Math.abs(
                        scene.startPose().target().x() - scene.startPose().eye().x()))
                .isGreaterThan(10);
    }

    @Test
    void aHollowHelmetIsSeenFromOutside() throws Exception {
        World scene = new FakeMipscope().load(PublicData.resolve("scenes/FlightHelmet/FlightHelmet.gltf"));

        assertThat(scene.startPose().eye().z()).isGreaterThan(scene.bounds().maxZ());
    }

    @Test
    void theDracoTruckIsThePlainOneWithinItsQuantisation() throws Exception {
        List<SceneObject> plain = objects("gltf/CesiumMilkTruck/glTF/CesiumMilkTruck.gltf");
        List<SceneObject> draco = objects("gltf/CesiumMilkTruck/glTF-Draco/CesiumMilkTruck.gltf");

        assertThat(draco).hasSameSizeAs(plain);
        for (int i = 0; i < plain.size(); i++) {
            assertThat(draco.get(i).mesh().indices())
                    .hasSameSizeAs(plain.get(i).mesh().indices());
            for (int attribute : new int[] {Mesh.POSITION, Mesh.NORMAL, Mesh.UV0}) {
                assertThat(sorted(draco.get(i), attribute))
                        .containsExactly(sorted(plain.get(i), attribute), within(0.03f));
            }
        }
    }

    private static List<SceneObject> objects(String model) throws SceneException {
        return new FakeMipscope().load(PublicData.resolve(model)).objects();
    }

    /** Draco reorders triangles. */
    private static float[] sorted(SceneObject object, int attribute) {
        float[] values = GltfFile.corners(object.mesh(), attribute, 2);
        Arrays.sort(values);
        return values;
    }

    private static void check(Path model) throws SceneException {
        FakeMipscope mipscope = new FakeMipscope();

        assertThat(mipscope.load(model).objects()).isNotEmpty();
        assertThat(mipscope.requests)
                .allSatisfy(request -> assertThat(request.file()).isRegularFile());
    }
}
