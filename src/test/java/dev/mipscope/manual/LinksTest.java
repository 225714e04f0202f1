package dev.mipscope.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinksTest {
    @ParameterizedTest
    @MethodSource({"dev.mipscope.manual.Page#all", "changelog"})
    void everyLinkLeadsToAFileAndToAHeadingOfIt(Page page) {
        for (String link : links(page)) {
            String[] parts = link.split("#", -1);
            Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);

            assertThat(target).as("%s in %s", link, page).exists();
            if (parts.length > 1) {
                assertThat(anchors(Page.read(target)))
                        .as("%s in %s", link, page)
                        .contains(parts[1]);
            }
        }
    }

    @Test
    void theManualsMapListsEveryPage() throws IOException {
        Page map = Page.read(Path.of("docs/README.md"));
        List<Path> listed = links(map).stream().map(map.file()::resolveSibling).toList();

        assertThat(Page.all().stream().map(Page::file).filter(file -> !file.endsWith("README.md")))
                .containsExactlyInAnyOrderElementsOf(listed);
    }

    @Test
    void everyImageIsShown() throws IOException {
        List<String> links =
                Page.all().stream().flatMap(page -> links(page).stream()).toList();

        try (Stream<Path> images = Files.list(Path.of("docs/images"))) {
            assertThat(images.toList())
                    .allMatch(image -> links.stream().anyMatch(link -> link.endsWith("/" + image.getFileName())));
        }
    }

    static List<Page> changelog() {
        return List.of(Page.read(Path.of("CHANGELOG.md")));
    }

    private static List<String> links(Page page) {
        return Page.find("]\\((?!https?:)([^)\\s]+)\\)", page.prose());
    }

    private static List<String> anchors(Page page) {
        return Page.find("(?m)^#+ (.+)$", page.prose()).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
