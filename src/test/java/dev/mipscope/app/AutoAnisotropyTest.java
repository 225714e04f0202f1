package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.RunningApp;
import dev.mipscope.testing.Transcript;
import org.junit.jupiter.api.Test;

class AutoAnisotropyTest extends AppFixture {
    /**
     * Seen from 2 away at 128 pixels and a slant of 1 in 6, the unit square is 32 pixels high and 5.3 wide. That is 32
     * texels to a pixel one way and 192 the other, and a quarter fewer and 44% fewer at the near edge: 24 and 110. So
     * anisotropy reads level 4, which is 7 mips, and filtering without it level 6, which is 5.
     */
    @Test
    void aSlantedWallIsCountedAsOnAGpu() {
        try (RunningApp app = AppRun.offscreen(folder, wall(), 128, 128).start()) {
            app.ask("Camera 1.972 0 0.333 0 0 0 90");
            assertThat(measuredMips(app, "1")).isEqualTo(5);
            assertThat(measuredMips(app, "Auto")).isEqualTo(7);
            assertThat(app.ask("Measure").get("anisotropy").asInt()).isEqualTo(8);
        }
    }

    private static int measuredMips(RunningApp app, String anisotropy) {
        JsonNode answer = app.ask("Set MaxAnisotropy " + anisotropy, "StreamAllResources", "InvestigateTexture brick");
        return Transcript.texture(answer, "brick").get("measuredMips").asInt();
    }
}
