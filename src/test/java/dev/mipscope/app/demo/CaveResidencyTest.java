package dev.mipscope.app.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.Transcript;
import dev.mipscope.testing.WorkingFolder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CaveResidencyTest {
    @WorkingFolder
    Path folder;

    @Test
    void theForestsMeshesLeaveTheGpuDeepInTheCaveAndReturnWithATurnOfTheHead() throws Exception {
        String list = "ListResources -kind mesh";
        Transcript run = ScaleModel.run(folder)
                .args("--camera", "-1 1.6 -37 -1 1.8 -44")
                .exec("Wait 2s", list, "Wait 2s", list, "Camera -1 1.6 -37 -3 1.6 -24", "Wait 1", list)
                .succeed();

        List<List<String>> resident = run.answers("ListResources").stream()
                .map(CaveResidencyTest::residentNames)
                .toList();
        assertThat(resident.get(0)).contains("terrain_d4", "cliff_arch", "cave_wall_3");
        assertThat(resident.get(1)).contains("cave_wall_3").allMatch(name -> name.startsWith("cave_"));
        assertThat(resident.get(2)).contains("terrain_d4", "cliff_arch");
    }

    private static List<String> residentNames(JsonNode answer) {
        return answer.get("resources")
                .valueStream()
                .filter(mesh -> mesh.get("resident").asBoolean())
                .map(mesh -> mesh.get("name").asText())
                .toList();
    }
}
