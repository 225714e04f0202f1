package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Holds {@code docs/reference/options.md} to the definitions in {@link Options}. */
class OptionReferenceTest {
    private static final Path PAGE = Path.of("docs/reference/options.md");
    private static final String REGENERATE = "mvn -q test -Dtest=OptionReferenceTest -Dmipscope.regenerate";
    private static final String HEADER =
            "<!-- Generated from the options' definitions by: " + REGENERATE + " -->\n" + """
            # Options

                ./mipscope [SCENE] [options]

            [Running](running.md) describes the launcher, the devices and repeatable runs.

            | Argument | Effect |
            |---|---|
            """;

    @Test
    void theReferencePageIsCurrent() throws IOException {
        CommandSpec command = new CommandLine(new Options()).getCommandSpec();
        StringBuilder expected = new StringBuilder(HEADER);
        command.positionalParameters().forEach(scene -> expected.append(row(scene.paramLabel(), scene)));
        for (OptionSpec option : command.options()) {
            String value = option.arity().max() == 0 ? "" : " " + option.paramLabel();
            expected.append(row(option.longestName() + value, option));
        }
        expected.append("\n## Exit codes\n\n| Code | Meaning |\n|---|---|\n");
        command.usageMessage()
                .exitCodeList()
                .forEach((code, meaning) -> expected.append("| " + code + " | " + meaning + " |\n"));
        if (Boolean.getBoolean("mipscope.regenerate")) {
            Files.writeString(PAGE, expected);
        }

        assertThat(Files.readString(PAGE))
                .withFailMessage("%s is stale. Regenerate it with: %s", PAGE, REGENERATE)
                .isEqualTo(expected.toString());
    }

    private static String row(String usage, ArgSpec argument) {
        return "| `" + usage.replace("|", "\\|") + "` | " + String.join(" ", argument.description()) + " |\n";
    }
}
