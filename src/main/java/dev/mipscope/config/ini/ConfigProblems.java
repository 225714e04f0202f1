package dev.mipscope.config.ini;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The errors, warnings and ignored keys that one reading of settings found. Used by one thread at a time. */
public final class ConfigProblems {
    private static final int EXCERPT_CHARACTERS = 80;

    private final Set<String> errors = new LinkedHashSet<>();
    /** Keyed without the line number, so that a warning is still the same one after lines above it were added. */
    private final Map<String, String> warnings = new LinkedHashMap<>();

    private final Map<String, Set<String>> ignoredKeysByOrigin = new LinkedHashMap<>();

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

    public void ignore(String source, String key) {
        ignoredKeysByOrigin
                .computeIfAbsent(withoutLine(source), origin -> new LinkedHashSet<>())
                .add(excerpt(key));
    }

    public void throwIfAnyError() throws ConfigException {
        if (!errors.isEmpty()) {
            throw new ConfigException(String.join("\n", errors));
        }
    }

    /** Throws for warnings as well as errors, since a command can simply be typed again. The source is left out. */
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
        List<String> parts = new ArrayList<>();
        ignoredKeysByOrigin.forEach((origin, keys) -> {
            List<String> fresh = new ArrayList<>();
            for (String key : keys) {
                if (given.add(origin + " ignores " + Glob.fold(key))) {
                    fresh.add(key);
                }
            }
            if (!fresh.isEmpty()) {
                parts.add(origin + ": " + String.join(", ", fresh));
            }
        });
        if (!parts.isEmpty()) {
            out.accept("Keys that have no effect here are ignored. " + String.join("; ", parts));
        }
    }

    private static String withoutLine(String source) {
        int colon = source.lastIndexOf(':');
        return colon < 0 ? source : source.substring(0, colon);
    }
}
