package dev.mipscope.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.api.Bounds;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.arena.Arenas;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.model.SceneObject;
import java.util.List;
import org.joml.Matrix4f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RendererTest {
    private final Studio studio = new Studio();

    @AfterEach
    void close() {
        studio.close();
    }

    @Test
    void cullingMarksOnlyTheTexturesInView() throws Exception {
        FakeTexture ahead = studio.color(0);
        FakeTexture aside = studio.color(0);
        FakeTexture behind = studio.color(0);
        FakeWorld scene = Studio.scene(Quad.unlit(ahead), at(aside, 2.5f, 0), at(behind, 0, 2));
        try (Renderer renderer = studio.renderer(scene)) {
            renderer.cull(studio.camera(scene), 16, 16);
            assertThat(List.of(ahead.timesMarked, aside.timesMarked, behind.timesMarked))
                    .containsExactly(1, 0, 0);
            renderer.cull(studio.camera(scene), 32, 16);
            assertThat(List.of(ahead.timesMarked, aside.timesMarked, behind.timesMarked))
                    .containsExactly(2, 1, 0);
        }
    }

    @Test
    void anObjectWhoseClustersLieToBothSidesOfTheViewIsNotDrawn() throws Exception {
        FakeTexture texture = studio.color(0);
        SceneObject quad = Quad.unlit(texture).build();
        List<Mesh.Cluster> clusters = List.of(
                new Mesh.Cluster(0, 3, new Bounds(-9, -1, 0, -8, 1, 0)),
                new Mesh.Cluster(3, 3, new Bounds(8, -1, 0, 9, 1, 0)));
        Mesh split = new Mesh(
                Mesh.Topology.TRIANGLES, quad.mesh().vertices(), quad.mesh().indices(), clusters);
        int[] pixels = studio.shoot(
                Studio.scene(List.of(new SceneObject("", split, quad.material(), quad.world(), false, true, null))));
        assertThat(texture.timesMarked).isZero();
        assertThat(pixels).doesNotContain(0);
    }

    @Test
    void aMinimisedWindowKeepsTheLastViewsTexturesMarked() throws Exception {
        FakeTexture texture = studio.color(0);
        FakeWorld scene = Studio.scene(Quad.unlit(texture));
        try (Renderer renderer = studio.renderer(scene)) {
            renderer.draw(studio.camera(scene), 16, 16, 1);
            renderer.draw(studio.camera(scene), 0, 0, 1);
            assertThat(texture.timesMarked).isEqualTo(2);
        }
    }

    @Test
    void drawingSurvivesResizesOddSampleCountsAndAMovedArena() throws Exception {
        FakeWorld scene = Studio.scene(Quad.unlit(1, 0, 0));
        try (Renderer renderer = studio.renderer(scene)) {
            for (int side = 1; side < 100; side++) {
                renderer.draw(studio.camera(scene), side, 3, side);
            }
            assertThatThrownBy(() -> renderer.draw(studio.camera(scene), 1_000_000, 1, 1))
                    .isInstanceOf(OutOfDeviceMemoryException.class);
            studio.arena.configure(Arenas.settings(0));
            studio.gpu.timeline().flush();
            assertThat(studio.shoot(renderer, scene)).containsOnly(0xFF0000);
        }
        studio.gpu.timeline().flush();
        assertThat(studio.arena.stats().fallbackBytes()).isZero();
    }

    @Test
    void aPointWithoutANormalShowsItsColourUnlit() throws Exception {
        float[] vertex = new float[Mesh.FLOATS_PER_VERTEX];
        vertex[Mesh.COLOR + 1] = 1;
        Mesh.Cluster cluster = new Mesh.Cluster(0, 1, new Bounds(0, 0, 0, 0, 0, 0));
        Mesh point = new Mesh(Mesh.Topology.POINTS, vertex, new int[] {0}, List.of(cluster));
        FakeWorld scene = Studio.scene(
                List.of(new SceneObject("", point, new Quad().material(), new Matrix4f(), false, true, null)));
        assertThat(Studio.middle(studio.shoot(scene))).isEqualTo(0x00FF00);
    }

    @Test
    void withoutPixelsADrawStillFillsTheArenaAndMarksTextures() throws Exception {
        try (Gpu gpu = new Gpu(new NoneDevice(), true);
                BufferArena arena = Arenas.open(gpu, 1 << 16)) {
            FakeTexture texture = new FakeTexture(gpu, true, 1, (level, x, y) -> 0);
            FakeWorld scene = Studio.scene(Quad.unlit(texture));
            try (Renderer renderer = new Renderer(gpu, arena, scene, FakeTexture.class::cast)) {
                renderer.draw(studio.camera(scene), 16, 16, 1);
                assertThat(texture.timesMarked).isOne();
                assertThat(arena.stats().usedBytes()).isEqualTo(4 * 18 * 4);
                assertThatThrownBy(renderer::picture).hasMessageContaining("no picture");
            }
        }
    }

    private static Quad at(FakeTexture texture, float x, float z) {
        Quad quad = Quad.unlit(texture);
        quad.world.translate(x, 0, z);
        return quad;
    }
}
