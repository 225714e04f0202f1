package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mipscope.testing.TestImages;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A square of leaves, whose left half is clear, in front of a larger wall. */
class PickingTest extends WorldFixture {
    @ParameterizedTest
    @CsvSource({"MASK, bc, leaves", "MASK, none, leaves", "BLEND, bc, leaves brick"})
    void investigatingAPixelNamesOnlyTheTexturesThatShowThere(String alphaMode, String compression, String onTheLeaves)
            throws IOException {
        TestImages.png(folder.resolve("leaves.png"), 64, 64, (x, y) -> x < 32 ? 0 : GREEN);
        Path scene = scene(
                Quad.unlit("bush", 0, 0, 0, 1, "leaves.png"), Quad.unlit("wall", 0, 0, -1, 4, rainbow("brick", 64)));
        ObjectMapper json = new ObjectMapper();
        JsonNode root = json.readTree(scene.toFile());
        ((ObjectNode) root.at("/materials/0")).put("alphaMode", alphaMode);
        json.writeValue(scene.toFile(), root);

        Transcript run = simulated(scene)
                .args("--size", "100x100", "--camera", "0 0 1 0 0 0")
                .set("Compression=" + compression)
                .exec("InvestigateTexture -at 47 50", "InvestigateTexture -at 53 50")
                .succeed();

        assertThat(run.answers("InvestigateTexture"))
                .map(answer -> String.join(" ", columns(answer.get("textures"), "name")))
                .containsExactly("brick", onTheLeaves);
    }
}
