package dev.mipscope.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A host pays for memory and threads only once it uses what needs them. */
class LazyAllocationTest {
    @TempDir
    Path folder;

    @Test
    void anEngineThatIsGivenNothingHasNoArenaRingOrFontAndOnlyThePlannersThread() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (Game game = new Game(folder)) {
            game.frames(3);

            assertThat(game.type("ListResources")).doesNotContain("arena", "staging", "font", "glyph");
            assertThat(game.type("Stat Arena")).contains("Mode Unused").doesNotContain("64.00 MB");
            Set<Thread> started = new HashSet<>(Thread.getAllStackTraces().keySet());
            started.removeAll(before);
            assertThat(started)
                    .extracting(Thread::getName)
                    .filteredOn(name -> name.startsWith("mipscope"))
                    .isSubsetOf("mipscope-planner");
        }
    }

    @Test
    void theFirstTextureBringsTheStagingBufferButNoArena() {
        try (Game game = new Game(folder)) {
            game.placed("brick", 4);
            game.settle();

            assertThat(game.type("ListResources")).contains("staging buffer").doesNotContain("arena");
        }
    }

    @Test
    void theFirstVerticesBringAnArenaOfTheSizeThatIsThenSet() {
        try (Game game = new Game(folder)) {
            game.mipscope.set("ArenaSize", "2");
            assertThat(game.type("ListResources")).doesNotContain("arena");

            game.mipscope.addVertices("triangle", new float[9]);

            assertThat(game.type("ListResources")).contains("buffer arena");
            assertThat(game.type("Stat Arena")).contains("of 2.00 MB, 1 mesh");
        }
    }

    @Test
    void aHostGetsAFeedbackTargetOnlyWithMeshesAndALogOnlyWithShadersThatMeasure() throws MipscopeException {
        try (GlHost host = new GlHost(folder)) {
            host.placed("brick", 4);
            host.mipscope.setView(Cameras.perspective(0));
            host.settle();
            assertThat(host.type("ListResources")).doesNotContain("arena", "font", "measured", "target");

            TriangleMesh triangle =
                    TriangleMesh.of(new float[] {0, 0, -1, 1, 0, -1, 0, 1, -1}, new float[6], new int[] {0, 1, 2});
            host.mipscope.addMesh("wall", triangle, new MeshMaterial("plain", List.of()));
            host.mipscope.update();
            assertThat(host.type("ListResources")).contains("target").doesNotContain("measured fragments");

            assumeTrue(host.canMeasure());
            host.measure();
            assertThat(host.type("ListResources")).contains("measured fragments");
        }
    }
}
