package dev.mipscope.app.demo;

import static dev.mipscope.testing.Transcript.texture;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.mipscope.app.demo.world.Sign;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.testing.Transcript;
import dev.mipscope.testing.WorkingFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Plays the tours in the real program, and holds each caption against what the streamer says while it shows. */
class DemoToursTest {
    private static final String PROMPT = " Type: ";

    @WorkingFolder
    Path folder;

    /** The streamer's state in the last frame of a caption. */
    private record Stop(JsonNode textures, JsonNode pool, JsonNode details) {
        int number(String name, String field) {
            return texture(textures, name).get(field).asInt();
        }

        String text(String name, String field) {
            return texture(textures, name).get(field).asText();
        }

        int resident(String name) {
            return number(name, "residentMips");
        }

        boolean hasAllMips(String name) {
            return resident(name) == number(name, "mipCount");
        }

        boolean hasCave() {
            return details.at("/lightmaps/textures").asInt() > 0;
        }
    }

    @Test
    void everyCaptionOfTheTourIsTrueAndEveryCommandThatItOrASignNamesWorks() throws IOException, SceneException {
        Path forest = ScaleModel.forest();
        Transcript run = ScaleModel.run(folder)
                .args(withProbes(forest))
                .set("MaxAnisotropy=1")
                .exec("Tour", "LoadLevel cave \"" + forest.resolveSibling("cave.gltf") + "\" -wait")
                .exec(Sign.all().stream().map(Sign::command).toArray(String[]::new))
                .succeed();

        Stop start = stop(run, "Only the mips");
        assertThat(start.pool.get("spareBytes").asLong())
                .isLessThan(start.pool.get("wantedBytes").asLong() / 10);
        assertThat(start.text("sky", "streamType")).isEqualTo("Forced");
        assertThat(start.hasCave()).isFalse();

        Stop sign = stop(run, "Static:");
        assertThat(sign.text("sign_01", "streamType")).isEqualTo("Static");
        // From 6 m to 1 m, the distance halves at least twice.
        assertThat(sign.resident("sign_01")).isGreaterThanOrEqualTo(start.resident("sign_01") + 2);

        Stop walker = stop(run, "Dynamic:");
        assertThat(walker.text("walker", "streamType")).isEqualTo("Dynamic");
        assertThat(walker.hasAllMips("walker")).isFalse();
        assertThat(stop(run, "A boost of 4").hasAllMips("walker")).isTrue();

        Stop fire = stop(run, "LastRenderTime:");
        assertThat(fire.text("flame", "streamType")).isEqualTo("LastRenderTime");
        assertThat(fire.hasAllMips("flame")).isTrue();

        assertThat(stop(run, "However near").text("rune_stone", "limit")).isEqualTo("Cinematic");
        Stop closeUp = stop(run, "Forced,");
        assertThat(closeUp.text("rune_stone", "streamType")).isEqualTo("Forced");
        assertThat(closeUp.hasAllMips("rune_stone")).isTrue();

        Stop crate = stop(run, "A spawned object");
        assertThat(crate.text("crate", "streamType")).isEqualTo("Dynamic");
        assertThat(crate.resident("trail_mark")).isEqualTo(crate.number("trail_mark", "tailMips"));
        assertThat(stop(run, "A spawned decal").hasAllMips("trail_mark")).isTrue();
        Stop orphan = stop(run, "Orphaned:");
        assertThat(orphan.text("crate", "streamType")).isEqualTo("Orphaned");
        assertThat(orphan.number("crate", "wantedMips")).isGreaterThan(orphan.number("crate", "tailMips"));

        assertThat(orphan.hasCave()).isFalse();
        assertThat(stop(run, "The cave is").hasAllMips("cave_wall_2")).isFalse();
        Stop extraView = stop(run, "An extra view");
        assertThat(extraView.details.get("views").asInt()).isEqualTo(2);
        assertThat(extraView.hasAllMips("cave_wall_2")).isTrue();
        // A lightmap has two mips fewer than its wall to begin with.
        Stop cave = stop(run, "Its light is baked");
        assertThat(cave.number("cave_lightmap_2", "wantedMips"))
                .isLessThan(cave.number("cave_wall_2", "wantedMips") - 2);
        Stop leaving = stop(run, "Mips that nobody wants");
        assertThat(leaving.pool.get("spareBytes").asLong()).isPositive();

        assertThat(leaving.hasAllMips("terrain_f5")).isFalse();
        assertThat(run.events("StreamInTextures"))
                .extracting(event -> event.get("result").asText())
                .containsExactly("AllLoaded");
        assertThat(stop(run, "This pad").hasAllMips("terrain_f5")).isTrue();
        assertThat(stop(run, "The mips came first").hasCave()).isFalse();

        assertThat(stop(run, "The mips came first").pool.get("overBudgetBytes").asLong())
                .isZero();
        JsonNode pressed = stop(run, "Over budget").pool;
        assertThat(pressed.get("overBudgetBytes").asLong()).isPositive();
        assertThat(pressed.get("poolPeakBytes").asLong())
                .isLessThanOrEqualTo(pressed.get("poolSizeBytes").asLong());
        assertThat(stop(run, "That was the tour").pool.get("overBudgetBytes").asLong())
                .isZero();
    }

    @Test
    void withNoSceneAndNoCommandsTheShortTourPlaysAndEndsInStatStreaming() throws IOException, SceneException {
        Transcript run = ScaleModel.run(folder).succeed();

        assertThat(run.answers("StreamAllResources")).hasSize(5).allSatisfy(settled -> {
            assertThat(settled.get("result").asText()).isEqualTo("AllLoaded");
            assertThat(settled.get("texturesStreamed").asInt()).isPositive();
        });
        assertThat(run.events("Level"))
                .extracting(event -> event.get("state").asText())
                .containsExactly("Shown", "Unloaded");
        JsonNode last = run.answers().get(run.answers().size() - 1);
        assertThat(last.get("command").asText()).isEqualTo("Stat Streaming");
        assertThat(last.get("streamedOutBytes").asLong()).isPositive();
    }

    /** A copy whose tour ends each caption by typing what it suggests, and then asks for the streamer's state. */
    private static Path withProbes(Path forest) throws IOException {
        ObjectMapper json = new ObjectMapper();
        JsonNode scene = json.readTree(forest.toFile());
        ArrayNode tour = (ArrayNode) scene.at("/scenes/0/extras/mipscope/tour");
        List<String> lines = tour.valueStream().map(JsonNode::asText).toList();
        tour.removeAll();
        String caption = "";
        for (String line : lines) {
            if (line.startsWith("Caption")) {
                if (!caption.isEmpty()) {
                    tour.add("ListTextures").add("Stat Streaming").add("Stat StreamingDetails");
                }
                if (caption.contains(PROMPT)) {
                    String command = caption.substring(caption.indexOf(PROMPT) + PROMPT.length(), caption.length() - 1);
                    if (!lines.contains(command)) {
                        tour.add(command);
                    }
                }
                caption = line;
            }
            tour.add(line);
        }
        Path copy = forest.resolveSibling("probed.gltf");
        json.writeValue(copy.toFile(), scene);
        return copy;
    }

    private static Stop stop(Transcript run, String captionStart) {
        List<JsonNode> answers = run.answers();
        int shown = IntStream.range(0, answers.size())
                .filter(index -> answers.get(index).path("text").asText().startsWith(captionStart))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no caption starts with " + captionStart));
        int probe = shown;
        while (!answers.get(probe).get("command").asText().equals("ListTextures")) {
            probe++;
        }
        return new Stop(answers.get(probe), answers.get(probe + 1), answers.get(probe + 2));
    }
}
