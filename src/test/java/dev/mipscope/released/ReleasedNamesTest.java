package dev.mipscope.released;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.Transcript;
import dev.mipscope.testing.WorkingFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A program or script that was written for a release keeps working: its API, options, commands and JSON fields remain. */
class ReleasedNamesTest {
    private static final Release RELEASE = Release.V0_1_0;

    @WorkingFolder
    Path folder;

    @Test
    void everyApiSignatureRemains() throws IOException {
        assertThat(asCallersSee(ApiSignatures.list())).containsAll(asCallersSee(RELEASE.lines("api.txt")));
    }

    /** No program could extend or construct MipscopeBuilder, so none can tell whether it is final or abstract. */
    private static List<String> asCallersSee(List<String> signatures) {
        return signatures.stream()
                .map(line -> line.matches(".*(class MipscopeBuilder| MipscopeBuilder\\..*)")
                        ? line.replaceFirst("^public (final|abstract) ", "public ")
                        : line)
                .toList();
    }

    @Test
    void theInterfaceThatHostsImplementAsksForNothingNew() throws IOException {
        List<String> required = ApiSignatures.list().stream()
                .filter(line -> line.startsWith("public abstract") && line.contains(" MipSource."))
                .toList();

        assertThat(required).isNotEmpty().isSubsetOf(RELEASE.lines("api.txt"));
    }

    @Test
    void everyOptionRemains() throws IOException {
        String help = AppRun.bare(folder).args("--help").succeed().out();

        assertThat(help.split("[^a-z-]+")).containsAll(RELEASE.lines("options.txt"));
    }

    @Test
    void everyCommandRemainsWithItsOptions() throws IOException {
        RELEASE.copyTo(folder);
        String reference = AppRun.in(folder)
                .args("halves.png", "--device", "none")
                .exec("Help -markdown")
                .succeed()
                .out();

        for (String line : RELEASE.lines("usages.txt")) {
            Listed command = Listed.parse(line);
            String usage = Pattern.compile("### " + command.name() + "\\R\\R {4}(.*)")
                    .matcher(reference)
                    .results()
                    .map(match -> match.group(1))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("there is no command " + command.name()));
            assertThat(command.words()).as(usage).isSubsetOf(usage.split("[^A-Za-z-]+"));
        }
    }

    @Test
    void aScriptOfNearlyEveryCommandRunsAndItsAnswersKeepTheirFields() throws IOException {
        RELEASE.copyTo(folder);
        Transcript run = AppRun.offscreen(folder, Path.of("halves.png"), 160, 90)
                .args("--script", "commands.txt")
                .succeed();

        for (String line : RELEASE.lines("fields.txt")) {
            Listed command = Listed.parse(line);
            assertThat(run.answers(command.name()).stream().flatMap(answer -> fieldPaths(answer, "")))
                    .as("the fields of %s", command.name())
                    .containsAll(command.words());
        }
    }

    /** A line of the form {@code NAME: WORD WORD}. */
    private record Listed(String name, List<String> words) {
        static Listed parse(String line) {
            List<String> words = List.of(line.substring(line.indexOf(':') + 1).split(" ", -1));
            return new Listed(line.substring(0, line.indexOf(':')), words.subList(1, words.size()));
        }
    }

    /** Nested fields are joined by dots, and the elements of an array stand for the array. */
    private static Stream<String> fieldPaths(JsonNode node, String prefix) {
        if (node.isArray()) {
            return node.valueStream().flatMap(element -> fieldPaths(element, prefix));
        }
        return node.propertyStream().flatMap(field -> {
            String path = prefix + field.getKey();
            return Stream.concat(Stream.of(path), fieldPaths(field.getValue(), path + "."));
        });
    }
}
