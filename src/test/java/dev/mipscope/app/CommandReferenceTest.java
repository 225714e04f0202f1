package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Holds {@code docs/reference/commands.md} to the commands that the running program has. */
class CommandReferenceTest extends AppFixture {
    private static final Path PAGE = Path.of("docs/reference/commands.md");
    private static final String REGENERATE = "mvn -q test -Dtest=CommandReferenceTest -Dmipscope.regenerate";
    private static final String HEADER =
            "<!-- Generated from the commands' definitions by: " + REGENERATE + " -->\n" + """
            # Commands

            Names ignore case. Positions are in the scene's units, with Y up. [The console](console.md) gives the syntax, and
            [JSON](json.md) the fields of each answer.

            """;

    @Test
    void theReferencePageIsCurrent() throws IOException {
        String expected = HEADER
                + simulated(wall())
                        .exec("Help -markdown")
                        .succeed()
                        .answer("Help")
                        .get("markdown")
                        .asText();
        if (Boolean.getBoolean("mipscope.regenerate")) {
            Files.writeString(PAGE, expected);
        }

        assertThat(Files.readString(PAGE))
                .withFailMessage("%s is stale. Regenerate it with: %s", PAGE, REGENERATE)
                .isEqualTo(expected);
    }
}
