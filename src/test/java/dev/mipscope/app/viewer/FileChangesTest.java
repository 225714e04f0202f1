package dev.mipscope.app.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileChangesTest {
    private final FileChanges changes = new FileChanges();

    @TempDir
    Path folder;

    @Test
    void filesAreReportedTogetherAndOnceWhenAllHaveStoppedChanging() throws IOException {
        Path scene = Files.writeString(folder.resolve("scene"), "1");
        Path buffer = Files.writeString(folder.resolve("buffer"), "1");
        Map<Path, Instant> files = Map.of(scene, Instant.MAX, buffer, Instant.MAX);
        assertThat(looks(files, 4)).allMatch(Set::isEmpty);

        Files.writeString(scene, "22");
        assertThat(looks(files, 2)).allMatch(Set::isEmpty);
        Files.writeString(buffer, "22");
        assertThat(looks(files, 5)).containsExactly(Set.of(), Set.of(), Set.of(scene, buffer), Set.of(), Set.of());

        Files.delete(scene);
        assertThat(looks(files, 4)).allMatch(Set::isEmpty);
        Files.writeString(scene, "333");
        assertThat(looks(files, 3)).last().isEqualTo(Set.of(scene));
    }

    @Test
    void aSaveBeforeTheFirstLookCountsButADateInTheFutureDoesNot() throws IOException {
        Instant read = Instant.now().minusSeconds(100);
        Map<Path, Instant> files = new HashMap<>();
        for (int seconds : new int[] {-10, 10, 100_000}) {
            Path file = Files.createFile(folder.resolve("at" + seconds));
            files.put(Files.setLastModifiedTime(file, FileTime.from(read.plusSeconds(seconds))), read);
        }
        assertThat(looks(files, 3)).last().isEqualTo(Set.of(folder.resolve("at10")));
    }

    private List<Set<Path>> looks(Map<Path, Instant> files, int count) {
        return Stream.generate(() -> changes.scan(files)).limit(count).toList();
    }
}
