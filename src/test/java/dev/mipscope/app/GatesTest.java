package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import org.junit.jupiter.api.Test;

/** What an Expect must not pass, and what is printed beside one that holds. */
class GatesTest extends AppFixture {
    /** The wall fills 256 x 256 pixels, and a bias of 4 leaves its 1024 x 1024 texture 64 x 64. */
    @Test
    void aCapIsNamedWhereverSharpnessIsPrintedAndAnEmptyViewPassesNothing() {
        Transcript run = AppRun.in(folder)
                .args(wall(), "--device", "offscreen", "--fixed-step", "--size", "256x256")
                .set("GlobalLODBias=4")
                .exec("Camera 0 0 0.5 0 0 0 90", "StreamAllResources", "Measure", "Stat Streaming")
                .exec("Expect sharpPercent >= 99", "Expect minSourceSharpPercent >= 99")
                .exec("Camera 0 0 1 0 0 2", "Expect sourceSharpPercent >= 99")
                .run();

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat((run.out() + run.err()).replaceAll("\\s+", " "))
                .contains(
                        "Against the sources 0.00%",
                        "brick 65536 256x256 64x64 LODBias",
                        "of the sources 0.00% least 0.00%",
                        "it is 100. The settings withhold mips, and sourceSharpPercent is 0.",
                        "Expected minSourceSharpPercent >= 99, but it is 0.",
                        "Expected sourceSharpPercent >= 99, but no textured pixel is in view");
    }

    @Test
    void noBudgetHoldsWhileAnImageIsMissing() {
        Transcript run = simulated(scene(
                        Quad.unlit("wall", 0, 0, 0, 1, rainbow("brick", 1024)),
                        Quad.unlit("door", 2, 0, 0, 1, "oak.dds")))
                .exec("Expect peakOverBudgetBytes == 0", "Expect wantedBytes < 9MB")
                .exec("Expect sourceBytes >= 699064", "Expect unreadableTextures == 1", "Expect poolSizeBytes == 64MB")
                .exec("ListTextures")
                .run();

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.answers("Expect"))
                .map(answer -> answer.get("ok").asBoolean())
                .containsExactly(false, false, true, true, true);
        assertThat(run.answers("Expect").get(0).toString()).contains("leaves out oak");
        assertThat(run.answers("Expect").get(2).get("actual").asLong()).isEqualTo(699_064);
        assertThat(run.answer("ListTextures").get("textures"))
                .map(texture -> texture.get("sourceBytes").asLong())
                .containsExactlyInAnyOrder(699_064L, 0L);
    }
}
