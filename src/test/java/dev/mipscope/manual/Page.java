package dev.mipscope.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the manual, in as much Markdown as the manual uses. */
record Page(Path file, String text) {
    static List<Page> all() throws IOException {
        try (Stream<Path> docs = Files.walk(Path.of("docs"))) {
            return Stream.concat(
                            Stream.of(Path.of("README.md")),
                            docs.filter(file -> file.toString().endsWith(".md")).sorted())
                    .map(Page::read)
                    .toList();
        }
    }

    static Page read(Path file) {
        try {
            return new Page(file, Files.readString(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The first group of every match. */
    static List<String> find(String regex, String text) {
        return matches(regex, text).map(match -> match.group(1)).toList();
    }

    static Stream<MatchResult> matches(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results();
    }

    /** What is between a heading of the second level and the next. */
    String section(String heading) {
        return find("(?s)\n## " + Pattern.quote(heading) + "\n(.*?)(?:\n## |$)", text).stream()
                .findFirst()
                .orElseThrow(() -> new AssertionError(file + " has no section " + heading));
    }

    List<String> fenced(String language) {
        return find("(?ms)^```" + language + "\n(.*?)^```$", text);
    }

    /** Without the fenced blocks. */
    String prose() {
        return text.replaceAll("(?ms)^```.*?^```$", "");
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
