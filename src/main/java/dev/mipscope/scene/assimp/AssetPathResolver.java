package dev.mipscope.scene.assimp;

import dev.mipscope.scene.model.LocalFiles;
import dev.mipscope.scene.model.PathNames;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a file by the path that it had on its author's machine, such as {@code C:\Work\Maps\Brick.TGA}. */
final class AssetPathResolver {
    /** The most folders before the file's name that a shortened path keeps. */
    private static final int MAX_FOLDERS_KEPT = 8;

    private static final List<String> CODE_PAGES = List.of(
            "windows-1252", "windows-1250", "windows-1251", "windows-31j", "GBK", "x-windows-949", "x-windows-950");

    private AssetPathResolver() {}

    /**
     * Looks for the file near {@code owner}, the model or material file that names it. A path that was not valid UTF-8
     * has been decoded as Latin-1, so its bytes are also tried in each Windows code page.
     */
    static Optional<Path> find(Path owner, String path) {
        byte[] bytes = path.getBytes(StandardCharsets.ISO_8859_1);
        boolean latin = StandardCharsets.ISO_8859_1.newEncoder().canEncode(path);
        Stream<String> others = CODE_PAGES.stream()
                .filter(page -> latin && Charset.isSupported(page))
                .map(page -> new String(bytes, Charset.forName(page)));
        return Stream.concat(Stream.of(path), others)
                .distinct()
                .flatMap(spelling -> search(owner, spelling).stream())
                .findFirst();
    }

    /** Tries the path itself, then ever shorter suffixes of it beside {@code owner}, then the usual texture folders. */
    private static Optional<Path> search(Path owner, String path) {
        List<String> parts = parts(path);
        List<String> guesses = new ArrayList<>(List.of(unquoted(path)));
        for (int first = Math.max(0, parts.size() - 1 - MAX_FOLDERS_KEPT); first < parts.size(); first++) {
            guesses.add(String.join("/", parts.subList(first, parts.size())));
        }
        for (String folder : List.of(PathNames.stem(owner) + ".fbm/", "textures/", "../textures/")) {
            guesses.add(folder + name(path));
        }
        return guesses.stream()
                .flatMap(guess -> LocalFiles.find(owner, guess).stream())
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** Returns the part of a path after its last slash or backslash. */
    static String name(String path) {
        List<String> parts = parts(path);
        return parts.isEmpty() ? "" : parts.get(parts.size() - 1);
    }

    private static List<String> parts(String path) {
        return Stream.of(unquoted(path).split("[/\\\\]+", -1))
                .filter(part -> !part.isEmpty())
                .toList();
    }

    private static String unquoted(String path) {
        return path.replace("\"", "").strip();
    }
}
