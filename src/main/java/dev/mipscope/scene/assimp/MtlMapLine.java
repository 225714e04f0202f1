package dev.mipscope.scene.assimp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What follows a map's keyword in a material file: options, a path that may hold spaces, more options, and a comment. */
final class MtlMapLine {
    private static final String NUMBER = "[-+]?+(?:\\d++[.,]?+\\d*+|[.,]\\d++)(?:[eE][-+]?+\\d++)?+";

    /** An option takes up to three numbers, or one word. */
    private static final Pattern OPTION = Pattern.compile("(?i)(?<!\\S)-(?:(o|s|t|mm|bm|boost|texres)((?:\\s++" + NUMBER
            + "(?!\\S)){1,3})|(clamp|blendu|blendv|cc|imfchan|type|colorspace)\\s++(\\S++))");

    private final String path;
    private final Map<String, String> options = new HashMap<>();

    /**
     * Parses the text. A {@code #} starts a comment unless it is part of the file's name, as in 3ds Max's
     * {@code Map #3.png}. {@code exists} tells whether a path leads to a file.
     */
    MtlMapLine(String text, Predicate<String> exists) {
        List<String> readings = withoutComments(text);
        String line = readings.stream()
                .filter(reading -> !pathIn(reading).isEmpty() && exists.test(pathIn(reading)))
                .reduce((longer, shorter) -> shorter)
                .or(() -> readings.stream()
                        .filter(reading -> pathIn(reading).matches(".*\\.\\w{3,4}\"?"))
                        .reduce((longer, shorter) -> shorter))
                .orElse(readings.get(readings.size() - 1));
        path = pathIn(line);
        for (Matcher option = OPTION.matcher(line); option.find(); ) {
            int group = option.group(1) == null ? 3 : 1;
            options.put(
                    option.group(group).toLowerCase(Locale.ROOT),
                    option.group(group + 1).strip());
        }
    }

    /**
     * Returns every way to read a text, longest first: whole, and then cut at each {@code #} that may start a comment.
     */
    static List<String> withoutComments(String text) {
        List<String> readings = new ArrayList<>(List.of(text));
        for (int at = text.lastIndexOf('#'); at >= 0; at = text.lastIndexOf('#', at - 1)) {
            readings.add(text.substring(0, at).strip());
        }
        return readings;
    }

    /** Parses a finite number, which an exporter in another locale may have written with a decimal comma. */
    static Optional<Float> number(String word) {
        return Optional.of(word)
                .filter(text -> text.matches(NUMBER))
                .map(text -> Float.valueOf(text.replace(',', '.')))
                .filter(Float::isFinite);
    }

    String path() {
        return path;
    }

    SourceMap.UvMapping uvMapping() {
        boolean clamps = options.getOrDefault("clamp", "").equalsIgnoreCase("on");
        return new SourceMap.UvMapping(
                value("o", 0, 0), value("o", 1, 0), value("s", 0, 1), value("s", 1, 1), 0, clamps, clamps);
    }

    private float value(String option, int index, float fallback) {
        String[] words = options.getOrDefault(option, "").split("\\s+", -1);
        return index < words.length ? number(words[index]).orElse(fallback) : fallback;
    }

    private static String pathIn(String line) {
        return OPTION.matcher(line).replaceAll("").strip();
    }
}
