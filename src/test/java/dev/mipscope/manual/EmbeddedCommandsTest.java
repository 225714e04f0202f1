package dev.mipscope.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.api.Mipscope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedCommandsTest {
    private static final String COMMAND_HEADING = "(?m)^### (.+)$";

    @Test
    void thePageListsJustTheCommandsThatAHostHas(@TempDir Path folder) throws Exception {
        Page reference = Page.read(Path.of("docs/reference/commands.md"));
        String section = Page.read(Path.of("docs/guides/embedding.md")).section("Commands");
        List<String> listed = Page.find("(?m)^- \\[(.+)]", section).stream()
                .flatMap(heading -> Page.find(COMMAND_HEADING, reference.section(heading)).stream())
                .toList();
        List<String> help = new ArrayList<>();
        try (Mipscope mipscope =
                Mipscope.builder().cacheFolder(folder).output(help::add).openSimulated()) {
            mipscope.execute("Help -markdown");
            mipscope.update();
        }

        assertThat(Page.find(COMMAND_HEADING, String.join("\n", help)))
                .contains("InvestigateTexture")
                .containsExactlyInAnyOrderElementsOf(listed);
    }
}
