package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.TestScenes.Quad;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Answers about a texture whose name is only a number. */
class NumberedTexturesTest extends WorldFixture {
    @ParameterizedTest
    @CsvSource({
        "ListMaterials, 8006627369 (baseColor)",
        "ListObjects, 8006627369 (baseColor)",
        "GoTo 8006627369, At the texture 8006627369 (wall baseColor) on wall.",
        "ShowTexture 8006627369, 8006627369 (wall baseColor)",
        "InvestigateTexture -at 16 16, 8006627369 (wall baseColor)",
        "DumpTexture 8006627369 wall.png, of 8006627369 (wall baseColor)",
        "ForceMipsResident 8006627369 5, Forcing 8006627369 (wall baseColor)",
        "PrestreamTextures wall 5, Prestreaming 8006627369 (wall baseColor)",
        "TrackTexture 8006627369; UntrackTexture *, No longer tracking 8006627369 (wall baseColor)"
    })
    void theSlotStandsBesideTheName(String command, String label) throws Exception {
        Path scene = scene(Quad.unlit("wall", 0, 0, 0, 4, rainbow("8006627369", 64)));

        String text = AppRun.in(folder)
                .args(scene, "--device", "offscreen", "--size", "32x32", "--fixed-step", "--camera", "0 0 1 0 0 0")
                .exec(command)
                .succeed()
                .out();

        assertThat(text).contains(label).doesNotContain("Slots");
    }
}
