package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import java.util.List;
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

    /** From afar the wall has only its tail of 64 x 64, and close up it fills 256 x 256 pixels. */
    @Test
    void aMinimumKeepsEverySharpnessThatACommandHasGiven() {
        List<String> looks = List.of("Measure", "Stat Streaming", "Expect sharpPercent == 0");
        AppRun app = AppRun.offscreen(folder, wall(), 256, 256)
                .args("--camera", "0 0 30 0 0 0")
                .set("PoolSize=0.01");
        for (String look : looks) {
            app.exec("ResetStats; Record a.trace; Expect minSharpPercent == 100", "Camera 0 0 0.5 0 0 0 90", look)
                    .exec("Camera 0 0 30 0 0 0; Measure; Expect sharpPercent == 100")
                    .exec("Expect minSharpPercent == 0; Expect minSourceSharpPercent == 0")
                    .exec("StopRecording; SweepPool a.trace 0.01");
        }

        assertThat(app.succeed().answers("SweepPool"))
                .map(sweep -> sweep.at("/curve/0/minSharpPercent").asDouble(-1))
                .containsExactly(0.0, 0.0, 0.0);
    }

    @Test
    void aFlightThatShowedNoTexturePassesNoMinimumOrMean() {
        Transcript run = AppRun.offscreen(folder, wall(), 32, 32)
                .exec("Camera 0 0 1 0 0 2; ResetStats; Fly 0.1 0 0 2 0 0 3")
                .exec("Expect minSourceSharpPercent >= 99; Expect meanSharpPercent >= 99")
                .exec("Camera 0 0 2 0 0 0; StreamAllResources; Camera 0 0 1 0 0 2; Expect minSharpPercent >= 99")
                .run();

        assertThat(run.answers("Expect"))
                .map(answer -> answer.get("ok").asBoolean())
                .containsExactly(false, false, true);
        assertThat(run.answers("Expect").get(0).toString()).contains("no textured pixel has been in view");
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
