package dev.mipscope.scene.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class ClustererTest {
    @Property(seed = "1", tries = 20)
    void everyTriangleLiesWholeInOneSmallCluster(@ForAll @IntRange(min = 1, max = 3000) int count, @ForAll long seed) {
        Random random = new Random(seed);
        Mesh mesh = Clusterer.cluster(triangles(count, triangle -> Math.exp(random.nextInt(30))), 10);

        assertThat(IntStream.of(mesh.indices()).sorted().toArray())
                .isEqualTo(IntStream.range(0, 3 * count).toArray());
        int next = 0;
        for (Mesh.Cluster cluster : mesh.clusters()) {
            assertThat(cluster.firstIndex()).isEqualTo(next);
            assertThat(cluster.indexCount()).isBetween(3, 3 * Clusterer.MAX_ELEMENTS);
            for (; next < cluster.firstIndex() + cluster.indexCount(); next++) {
                float x = mesh.vertices()[mesh.indices()[next] * Mesh.FLOATS_PER_VERTEX];
                assertThat(x)
                        .isBetween(cluster.bounds().minX(), cluster.bounds().maxX());
                assertThat(mesh.indices()[next]).isEqualTo(mesh.indices()[next / 3 * 3] + next % 3);
            }
        }
        assertThat(next).isEqualTo(3 * count);
    }

    @Test
    void twoFarGroupsOfUnequalSizeGetOneTightBoxEach() {
        Mesh mesh = Clusterer.cluster(triangles(100, triangle -> triangle % 10 == 0 ? 50 : 0), 10);

        assertThat(mesh.clusters()).extracting(Mesh.Cluster::indexCount).containsExactly(270, 30);
        assertThat(mesh.clusters())
                .extracting(cluster -> Boxes.size(cluster.bounds()).x)
                .containsOnly(1f);
    }

    @Test
    void trianglesInOnePlaceAreSplitByCount() {
        assertThat(Clusterer.cluster(triangles(2048, triangle -> 0), 10).clusters())
                .hasSize(4);
    }

    private static IndexedGeometry triangles(int count, IntToDoubleFunction x) {
        float[] vertices = new float[3 * count * Mesh.FLOATS_PER_VERTEX];
        for (int triangle = 0; triangle < count; triangle++) {
            double left = x.applyAsDouble(triangle);
            for (int corner = 0; corner < 3; corner++) {
                Vertices.set(
                        vertices,
                        3 * triangle + corner,
                        Mesh.POSITION,
                        new Vector3d(left + corner % 2, corner == 2 ? 1 : 0, 0));
            }
        }
        return new IndexedGeometry(
                Mesh.Topology.TRIANGLES, vertices, IntStream.range(0, 3 * count).toArray());
    }
}
