package dev.mipscope.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    private static final FileKind NOTE = FileKind.startingWith("a note", "NOTE");

    private final FileGuard guard = new FileGuard();

    @TempDir
    Path folder;

    @Test
    void aNewFileAnEmptyOneAndOneOfTheSameKindAreWritten() throws IOException {
        for (Path file : List.of(
                folder.resolve("new/a"),
                Files.createFile(folder.resolve("b")),
                Files.writeString(folder.resolve("c"), "NOTE 1"))) {
            guard.output(file, NOTE).writeText("NOTE 2");
            assertThat(file).hasContent("NOTE 2");
        }
    }

    @Test
    void aLoadedFileIsKnownUnderEveryName() throws IOException {
        Path art = Files.createDirectory(folder.resolve("art"));
        Path file = Files.writeString(art.resolve("a"), "NOTE 1");
        guard.noteLoaded(List.of(folder.resolve("gone"), Files.createSymbolicLink(folder.resolve("loaded"), file)));

        for (Path name : List.of(
                file,
                folder.resolve("art/../art/./a"),
                Files.createSymbolicLink(folder.resolve("soft"), file),
                Files.createLink(folder.resolve("hard"), file),
                Files.createSymbolicLink(folder.resolve("shelf"), art).resolve("a"))) {
            OutputFile output = guard.output(name, NOTE);
            assertThatThrownBy(output::check).hasMessageContaining(name + ": this run has loaded it");
            assertThatThrownBy(output::open).hasMessageContaining("loaded");
            assertThatThrownBy(() -> output.writeText("NOTE 2")).hasMessageContaining("loaded");
        }
        assertThat(file).hasContent("NOTE 1");
    }

    @Test
    void aFileThatAppearsWhileTheContentIsMadeIsKept() throws IOException {
        Path file = folder.resolve("a");
        OutputFile output = guard.output(file, NOTE);
        output.check();

        assertThatThrownBy(() -> output.write(out -> Files.writeString(file, "mine")))
                .hasMessageContaining("it exists and is not a note");
        assertThat(file).hasContent("mine");
        assertThat(folder.toFile().list()).containsExactly("a");
    }
}
