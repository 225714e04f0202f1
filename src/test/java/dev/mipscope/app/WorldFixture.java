package dev.mipscope.app;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.TestScenes;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * A world to add to. In a view 720 high with a field of 60 degrees, a square of side 1 at distance d needs 623.5 / d
 * texels. So a texture of 1024 wants 11 mips at 1, 10 at 2, 9 at 4, 8 at 8, and its tail of 7 from 16 on.
 */
public abstract class WorldFixture extends AppFixture {
    public static final String LIST = "ListStreamingTextures";

    /** The eye is 100 in front of the wall, and looks at it. */
    public AppRun facingTheWall() {
        return simulated(wall()).args("--camera", "0 0 100 0 0 0");
    }

    /** Writes {@code name.gltf}: a square of side 1 on the Z axis, with a texture of 1024, both named alike. */
    public String square(String name, float z) {
        TestScenes.write(folder.resolve(name + ".gltf"), Quad.unlit(name, 0, 0, z, 1, rainbow(name, 1024)));
        return name + ".gltf";
    }

    /** Gives a scene these {@code extras.mipscope}, in JSON with single quotes. */
    public static Path withExtras(Path scene, String extras) throws IOException {
        ObjectMapper json = new ObjectMapper();
        JsonNode root = json.readTree(scene.toFile());
        ((ObjectNode) root.at("/scenes/0"))
                .putObject("extras")
                .set("mipscope", json.readTree(extras.replace('\'', '"')));
        json.writeValue(scene.toFile(), root);
        return scene;
    }

    /** For each listing, the texture's stream type and wanted mips, or "absent". */
    public static List<String> demands(Transcript run, String texture) {
        return run.answers(LIST).stream()
                .map(answer -> answer.get("textures")
                        .valueStream()
                        .filter(entry -> entry.get("name").asText().equals(texture))
                        .map(entry -> entry.get("streamType").asText() + " " + entry.get("wantedMips"))
                        .findFirst()
                        .orElse("absent"))
                .toList();
    }

    /** For each object, these fields joined by spaces. */
    public static List<String> columns(Iterable<JsonNode> rows, String... fields) {
        return StreamSupport.stream(rows.spliterator(), false)
                .map(row ->
                        Stream.of(fields).map(field -> row.path(field).asText()).collect(Collectors.joining(" ")))
                .toList();
    }

    public static List<String> errors(Transcript run) {
        return columns(
                run.answers().stream().filter(answer -> answer.has("error")).toList(), "error");
    }
}
