package dev.mipscope.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.console.output.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    private final TestConsole test = new TestConsole();

    @TempDir
    Path folder;

    @Test
    void twoProgramsAtOnceBothKeepTheirLinesForTheNextRun() {
        Path file = folder.resolve("new/history");
        History first = new History(file, test.output);
        History second = new History(file, test.output);
        first.add("Exec C:\\a.txt\n\nExec C:\\a.txt");
        first.close();
        second.add("Say é");
        second.close();
        assertThat(file).usingCharset("UTF-8").hasContent("# mipscope history 1\nExec C:\\a.txt\nSay é\n");
        assertThat(new History(file, test.output).lines()).containsExactly("Exec C:\\a.txt", "Say é");
    }

    @Test
    void onlyTheLatestThousandLinesAreKept() {
        Path file = folder.resolve("history");
        try (History history = new History(file, test.output)) {
            history.add(
                    IntStream.rangeClosed(1, 1005).mapToObj(Integer::toString).collect(Collectors.joining("\n")));
        }
        assertThat(new History(file, test.output).lines())
                .hasSize(1000)
                .startsWith("6")
                .endsWith("1005");
    }

    @Test
    void aFileOfAnotherVersionIsLeftAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("history"), "# mipscope history 2\nHelp\n");
        assertWorksInMemoryAndSaysSoOnce(file);
        assertThat(file).hasContent("# mipscope history 2\nHelp\n");
    }

    @Test
    void aLinkStaysALink() throws IOException {
        Path target = Files.writeString(folder.resolve("kept"), "# mipscope history 1\n");
        Path link = Files.createSymbolicLink(folder.resolve("history"), target);
        try (History history = new History(link, test.output)) {
            history.add("Help");
        }
        assertThat(link).isSymbolicLink();
        assertThat(target).hasContent("# mipscope history 1\nHelp\n");
    }

    @Test
    void anUnwritableFileIsNotFatal() throws IOException {
        assertWorksInMemoryAndSaysSoOnce(
                Files.createFile(folder.resolve("plain")).resolve("history"));
    }

    @Test
    void theDefaultFileIsInTheStateFolder() {
        assertThat(History.defaultFile(Map.of("XDG_STATE_HOME", "/s", "HOME", "/h")))
                .isEqualTo(Path.of("/s/mipscope/history"));
        assertThat(History.defaultFile(Map.of("XDG_STATE_HOME", "", "HOME", "/h")))
                .isEqualTo(Path.of("/h/.local/state/mipscope/history"));
    }

    private void assertWorksInMemoryAndSaysSoOnce(Path file) {
        try (History history = new History(file, test.output)) {
            history.add("one");
            history.add("two");
            assertThat(history.lines()).containsExactly("one", "two");
        }
        assertThat(test.messages)
                .singleElement()
                .satisfies(message -> assertThat(((Message.Log) message).text()).contains(file.toString()));
        assertThat(test.output.warningAndErrorCount()).isZero();
    }
}
