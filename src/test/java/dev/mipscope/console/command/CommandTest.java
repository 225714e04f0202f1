package dev.mipscope.console.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.console.TestConsole;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandTest {
    private final TestConsole test = new TestConsole();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            look                            | all
            LOOK -AT 3 4 wall --sort size   | wall@3,4 by Size
            Look "-at"                      | -at
            Move -1 -.5                     | -1.0 -0.5 60.0
            Move 1e2 0.5f 179               | 100.0 0.5 179.0
            Say -x  a "b  c"                | -x a b  c
            """)
    void argumentsReachTheHandler(String line, String said) {
        assertThat(test.run(line).path("said").asText()).isEqualTo(said);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Loko                  | Unknown command 'Loko'. Did you mean Look?
            Sat Arena             | Did you mean Stat Arena?
            Stat Arna             | Did you mean Arena? The groups are Arena, Streaming.
            Help Wiat             | Did you mean Wait?
            Look -srot size       | Look has no option -srot. Did you mean -sort?
            Look -sort sise       | ORDER must be one of Size, Name; not 'sise'. Did you mean Size?
            Look -at 1            | Missing Y after -at.
            Look -at 1 -sort size | Missing Y after -at.
            Look -at 1 2 -at 3 4  | -at is given twice.
            Look -at 1.5 2        | X must be a whole number, not 1.5.
            Look a b              | Unexpected 'b'. Usage: Look [NAME] [-at X Y] [-sort ORDER]
            Look "a b             | The quote at column 6 is never closed.
            Move 1                | Missing y. Usage: Move [x y [fov]]
            Move 1,5 2            | x has a decimal comma: write 1.5 instead of 1,5.
            Move NaN 2            | x must be a finite number
            Move 1 -Infinity      | y must be a finite number
            Move 1e39 2           | x must be a finite number
            Move 0x10 2           | x must be a number, not '0x10'.
            Move 1 2 180          | fov must be from 1 to 179, not 180.
            Wait 2.5              | For seconds, write Wait 2.5s.
            Wait -1               | TIME must be at least 0, not -1.
            """)
    void aMistakeGetsAMessageThatNamesIt(String line, String error) {
        assertThat(test.run(line).path("error").asText()).contains(error);
    }

    @Test
    void aLinePastTheLimitFailsWhole() {
        assertThat(test.run("Say " + "x".repeat(16_380)).get("ok").asBoolean()).isTrue();
        assertThat(test.run("Say a; Say " + "x".repeat(16_374)).get("error").asText())
                .contains("limit of 16384");
        assertThat(test.answers()).hasSize(2);
    }

    @Test
    void theFirstWordOfAFamilyListsIt() {
        assertThat(test.run("stat").findValuesAsText("name")).containsExactly("Stat Arena", "Stat Streaming");
    }

    @Test
    void helpAndTheReferenceComeFromTheDefinition() {
        assertThat(test.run("help move").get("usage").asText()).isEqualTo("Move [x y [fov]]");
        assertThat(test.run("Help").findValuesAsText("name")).contains("Quit", "Stat Arena", "Move");
        assertThat(MarkdownReference.of(test.console.registry()))
                .contains(
                        "## Test\n",
                        "[Look](#look)",
                        "### Look\n\n    Look [NAME]",
                        "Looks at a texture.",
                        "Also called Exit.")
                .contains("| `x y` | Where |\n| `fov` | Degrees (from 1 to 179) |\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            s                  | [Say, Stat]
            `Say x; stat `     | [Arena, Streaming]
            Help stat a        | [Arena]
            Look LI            | ["Lion Head", "Lion Tail"]
            Look "lion t       | ["Lion Tail"]
            Look wall          | [brick_wall]
            Look -             | [-at, -sort]
            `Look -sort `      | [Name, Size]
            `Look brick_wall ` | [-at, -sort]
            `Look -bad `       | []
            Look # b           | []
            """)
    void completionFollowsTheDefinition(String typed, String expected) {
        Completion completion = test.console.complete(typed);
        assertThat(completion.candidates().stream()
                        .map(one -> completion.spell(one.value(), true))
                        .toList())
                .hasToString(expected);
    }

    @Test
    void filesCompleteAndAFolderLeavesTheWordOpen(@TempDir Path folder) throws IOException {
        Files.createDirectory(folder.resolve("my shots"));
        Files.createFile(folder.resolve("run.txt"));
        Files.createFile(folder.resolve(".hidden"));
        Completion completion = test.console.complete("Exec \"" + folder + "/");
        assertThat(completion.candidates())
                .containsExactly(
                        new Candidate(folder + "/my shots/", "", false), new Candidate(folder + "/run.txt", ""));
        assertThat(completion.spell("my shots/", false)).isEqualTo("\"my shots/");
    }
}
