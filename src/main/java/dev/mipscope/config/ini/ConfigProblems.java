package dev.mipscope.config.ini;

import dev.mipscope.base.ShortLists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The errors, warnings and ignored keys that one reading of settings found. Used by one thread at a time. */
public final class ConfigProblems {
    private static final int EXCERPT_CHARACTERS = 80;
    private static final int MOST_IGNORED_NAMED = 8;
    private static final Pattern STREAMING_WORD = Pattern.compile("(?i:stream)|Mip(?!Gen)|^LODBias|LODSize");

    private final Set<String> errors = new LinkedHashSet<>();
    /**
     * The warnings, keyed by their text without the line number, so that a warning is not given again just because its
     * line has moved.
     */
    private final Map<String, String> warnings = new LinkedHashMap<>();

    private final Map<String, Set<String>> ignoredKeysByOrigin = new LinkedHashMap<>();

    private final Set<String> aboutStreaming = new HashSet<>();

    /** Shortens the user's text to a length that suits a message. */
    public static String excerpt(String text) {
        return text.codePointCount(0, text.length()) <= EXCERPT_CHARACTERS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, EXCERPT_CHARACTERS)) + "...";
    }

    public void error(String source, String message) {
        errors.add(source + ": " + message);
    }

    public void error(String source, ConfigException cause) {
        error(source, String.valueOf(cause.getMessage()));
    }

    public void warn(String source, String message) {
        warnings.putIfAbsent(withoutLine(source) + ": " + message, source + ": " + message);
    }

    /**
     * Notes a key that has no effect. If its section or its name suggests that it concerns streaming, a summary of many
     * ignored keys prefers to name it.
     */
    public void ignore(String source, String key, boolean inStreamingSection) {
        if (inStreamingSection || STREAMING_WORD.matcher(key).find()) {
            aboutStreaming.add(excerpt(key));
        }
        ignoredKeysByOrigin
                .computeIfAbsent(withoutLine(source), origin -> new LinkedHashSet<>())
                .add(excerpt(key));
    }

    public void throwIfAnyError() throws ConfigException {
        if (!errors.isEmpty()) {
            throw new ConfigException(String.join("\n", errors));
        }
    }

    /**
     * Throws for warnings as well as errors, since a command can simply be typed again. {@code command} is the source
     * of each, and is left out of the message.
     */
    public void throwIfAnyFaultIn(String command) throws ConfigException {
        String faults = Stream.concat(errors.stream(), warnings.values().stream())
                .map(fault -> fault.substring((command + ": ").length()))
                .collect(Collectors.joining("\n"));
        if (!faults.isEmpty()) {
            throw new ConfigException(faults);
        }
    }

    /** Reports the warnings that are not yet in {@code given}, and adds them to it. */
    public void report(Set<String> given, Consumer<String> out) {
        warnings.forEach((identity, warning) -> {
            if (given.add(identity)) {
                out.accept(warning);
            }
        });
        Map<String, List<String>> fresh = new LinkedHashMap<>();
        ignoredKeysByOrigin.forEach((origin, keys) -> keys.stream()
                .filter(key -> given.add(origin + " ignores " + Glob.fold(key)))
                .forEach(key -> fresh.computeIfAbsent(origin, unused -> new ArrayList<>())
                        .add(key)));
        if (!fresh.isEmpty()) {
            out.accept(describeIgnored(fresh));
        }
    }

    /** Returns the keys that have no effect, by the file that holds them. */
    public Map<String, Set<String>> ignoredKeys() {
        return Collections.unmodifiableMap(ignoredKeysByOrigin);
    }

    /**
     * Names the ignored keys if they are few. Of many, as in a game's own file, it gives the count and the first few
     * that concern streaming.
     */
    private String describeIgnored(Map<String, List<String>> keysByOrigin) {
        List<String> keys = keysByOrigin.values().stream().flatMap(List::stream).toList();
        if (keys.size() <= MOST_IGNORED_NAMED) {
            return "Keys that have no effect here are ignored. "
                    + keysByOrigin.entrySet().stream()
                            .map(entry -> entry.getKey() + ": " + String.join(", ", entry.getValue()))
                            .collect(Collectors.joining("; "));
        }
        List<String> streaming =
                keys.stream().filter(aboutStreaming::contains).distinct().toList();
        String named = ShortLists.of(streaming, MOST_IGNORED_NAMED);
        return keys.size() + " keys of " + String.join(", ", keysByOrigin.keySet())
                + " have no effect here and are ignored. "
                + (streaming.isEmpty() ? "None concerns streaming." : "These concern streaming: " + named + ".")
                + " ListIgnoredKeys lists them all.";
    }

    private static String withoutLine(String source) {
        int colon = source.lastIndexOf(':');
        return colon < 0 ? source : source.substring(0, colon);
    }
}
