package dev.mipscope.config;

import dev.mipscope.base.Suggestions;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.ini.ConfigProblems;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The definition of one ini key: its section, type, range and description. Its default is not here but in the
 * {@code streaming.ini} inside the jar. Immutable.
 */
public final class Setting<T> {
    private static final Pattern DECIMAL_COMMA = Pattern.compile("[+-]?\\d*+,\\d[^,]*");

    private final SettingScope scope;
    private final String key;
    private final ValueType<T> type;
    private final String description;
    private final SettingSlot programSlot = new SettingSlot(this, "");

    Setting(SettingScope scope, String key, ValueType<T> type, String description) {
        this.scope = scope;
        this.key = key;
        this.type = type;
        this.description = description;
    }

    public String key() {
        return key;
    }

    /** Returns the unit, or "" for a plain number or a word. */
    public String unit() {
        return type.unit();
    }

    public String description() {
        return description;
    }

    public SettingScope scope() {
        return scope;
    }

    /**
     * Returns what identifies this setting's value for a group or a glob, or for the whole program if {@code owner} is
     * "". The whole program's slot is cached, so that reading a setting allocates nothing.
     */
    SettingSlot slot(String owner) {
        return owner.isEmpty() ? programSlot : new SettingSlot(this, owner);
    }

    /** Describes the valid values in words, with the unit. */
    public String range() {
        return unit().isEmpty() ? type.range() : type.range() + " (" + unit() + ")";
    }

    /** Returns the words that completion offers for a value. */
    public List<String> candidates() {
        return type.candidates();
    }

    T parse(String text) throws ConfigException {
        Optional<T> value = type.parser().apply(text);
        if (value.isPresent()) {
            return value.get();
        }
        String fault = text.isEmpty() ? " has no value" : "=" + ConfigProblems.excerpt(text) + " is not valid";
        String hint = hasComma(text)
                ? " Write a decimal point, not a decimal comma, and no thousands separator."
                : Suggestions.didYouMean(text, ValueType.parseNumber(text, "").isPresent() ? List.of() : candidates());
        throw new ConfigException(key + fault + ": expected " + range() + "." + hint);
    }

    /** Returns whether a number has a decimal comma or a thousands separator. */
    static boolean hasComma(String text) {
        return DECIMAL_COMMA.matcher(text).matches();
    }

    /** Returns the valid value that is nearest to a number, or empty if this setting takes only words. */
    Optional<T> nearest(double number) {
        return type.nearest().apply(number);
    }

    /** Returns an assignment's value with its type. The cast is safe for an assignment to this setting. */
    @SuppressWarnings("unchecked")
    public T valueOf(Assignment assignment) {
        return (T) assignment.value();
    }

    Object plainValueOf(Assignment assignment) {
        return type.plain().apply(valueOf(assignment));
    }

    @Override
    public String toString() {
        return key;
    }
}
