package dev.mipscope.app.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mipscope.app.WorldFixture;
import dev.mipscope.app.flight.BookmarkFile;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlaceCommandsTest extends WorldFixture {
    @Test
    void goToEndsBetweenItsSubjectAndWhatHidesIt() {
        Path scene = scene(
                Quad.unlit("sign", 5, 0, 0, 1, rainbow("lettering", 64)),
                Quad.unlit("screen", 5, 0, 0.5f, 20, rainbow("cloth", 64)),
                Quad.unlit("backing", 5, 0, -0.01f, 20, "cloth.dds"));
        Transcript run = simulated(scene)
                .exec("GoTo letter; InvestigateTexture; GoTo SIGN; GoTo nothing")
                .exec("Spawn mark lettering.dds 0 50 0 -as effect; GoTo mark; HideLevel main; GoTo cloth")
                .run();

        List<JsonNode> answers = run.answers("GoTo");
        assertThat(columns(answers, "kind", "name")).startsWith("texture lettering", "object sign");
        assertThat(answers.get(0).at("/eye/2").asDouble()).isStrictlyBetween(0.0, 0.5);
        assertThat(columns(run.answer("InvestigateTexture").get("textures"), "name"))
                .containsExactly("lettering");
        assertThat(answers.get(3).at("/target/1").asDouble()).isBetween(49.5, 50.5);
        assertThat(errors(run)).hasSize(2);
        assertThat(errors(run).get(0)).startsWith("No bookmark, object, texture or material matches \"nothing\"");
        assertThat(errors(run).get(1)).startsWith("Nothing of \"cloth\" is in the world now");
    }

    @Test
    void goToTakesAMaterialAndItsWholeNameWinsOverPartOfATextures() throws IOException {
        Path scene = scene(
                Quad.unlit("wall", 0, 0, 0, 1, rainbow("old_varnish", 64)),
                Quad.unlit("door", 10, 0, 0, 1, rainbow("planks", 64)));
        JsonMapper json = new JsonMapper();
        JsonNode gltf = json.readTree(scene.toFile());
        ((ObjectNode) gltf.at("/materials/0")).put("name", "plaster");
        ((ObjectNode) gltf.at("/materials/1")).put("name", "varnish");
        json.writeValue(scene.toFile(), gltf);

        List<JsonNode> answers = simulated(scene)
                .exec("GoTo VARNISH; GoTo plast; GoTo varn")
                .succeed()
                .answers("GoTo");

        assertThat(columns(answers, "kind", "name"))
                .containsExactly("material varnish", "material plaster", "texture old_varnish");
        assertThat(answers.get(0).at("/target/0").asDouble()).isBetween(9.5, 10.5);
        assertThat(answers.get(1).at("/target/0").asDouble()).isBetween(-0.5, 0.5);
    }

    @Test
    void bookmarksLastBetweenRunsAndBelongToTheirScene() {
        Path scene = wall();
        String vault = square("vault", 0);
        simulated(scene)
                .exec("Camera 1 2 3 0.1 0 0 45; Bookmark Door; Bookmark gone; Bookmark GONE -delete")
                .exec("Open " + vault, "Bookmark safe")
                .succeed();
        Transcript run = simulated(scene)
                .exec("Bookmark; GoTo door; Bookmark safe -delete")
                .run();

        assertThat(columns(run.answers("Bookmark").get(0).get("bookmarks"), "name"))
                .containsExactly("Door");
        assertThat(run.answer("GoTo").get("line").asText()).isEqualTo("Camera 1 2 3 0.1 0 0 45");
        assertThat(errors(run)).containsExactly("There is no bookmark \"safe\".");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "[]", "{\"mipscopeBookmarksVersion\":2,\"scenes\":{}}"})
    void aBookmarksFileOfAnotherVersionOrKindIsLeftAlone(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("bookmarks.json"), text);

        assertThatThrownBy(() -> new BookmarkFile(file).save(folder, Map.of())).hasMessageContaining("left as it is");
        assertThat(file).hasContent(text);
    }
}
