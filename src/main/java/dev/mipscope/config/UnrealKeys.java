package dev.mipscope.config;

import dev.mipscope.config.ini.ConfigException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The console variables of Unreal Engine 4 and 5 that stand for one of our settings. */
public final class UnrealKeys {
    private static final Map<String, Setting<?>> ALIASES = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    static {
        ALIASES.put("r.Streaming.PoolSize", Settings.POOL_SIZE);
        ALIASES.put("r.Streaming.Boost", Settings.STREAMING_BOOST);
        ALIASES.put("r.TextureStreaming", Settings.USE_TEXTURE_STREAMING);
        ALIASES.put("r.MaxAnisotropy", Settings.MAX_ANISOTROPY);
        // These settings have no name but Unreal's.
        Settings.all().stream()
                .filter(setting -> isVariable(setting.key()))
                .forEach(setting -> ALIASES.put(setting.key(), setting));
    }

    private UnrealKeys() {}

    public static List<String> names() {
        return List.copyOf(ALIASES.keySet());
    }

    /** Returns whether a name has the form of one of Unreal's rendering or scalability variables, known here or not. */
    public static boolean isVariable(String name) {
        return name.regionMatches(true, 0, "r.", 0, 2) || name.regionMatches(true, 0, "sg.", 0, 3);
    }

    public static boolean isAlias(String key) {
        return ALIASES.containsKey(key);
    }

    public static Optional<Setting<?>> find(String key) {
        return Optional.ofNullable(ALIASES.get(key));
    }

    /** Parses an Unreal value. A pool size of -1 changes nothing, and any number but 0 switches a flag on. */
    static List<Assignment> parse(Setting<?> setting, String text, String source) throws ConfigException {
        // Programmers often write a variable's value as a literal of C++, such as 0.5f.
        Optional<Double> number = ValueType.parseNumber(text.replaceFirst("(?<=[\\d.])[fF]$", ""), "");
        if (setting.equals(Settings.POOL_SIZE) && number.equals(Optional.of(-1.0))) {
            return List.of();
        }
        String plain = number.map(value ->
                        setting.candidates().contains("True") ? Boolean.toString(value != 0) : ValueType.text(value))
                .orElse(text);
        return List.of(Assignment.parse(setting, "", plain, source));
    }
}
