package dev.mipscope.config;

import dev.mipscope.config.ini.ConfigException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One checked value of a setting, and where it was written.
 *
 * @param owner whom the value is for: a texture group's name or the glob of a {@code [Texture]} or {@code [Object]}
 *     section as written, or "" for a setting of the whole program
 * @param source where it was written, such as "FILE:LINE" or "--set", for messages
 */
public record Assignment(Setting<?> setting, String owner, Object value, String source) {
    public static Assignment parse(Setting<?> setting, String owner, String text, String source)
            throws ConfigException {
        return new Assignment(setting, owner, setting.parse(text), source);
    }

    /** Parses a value that the program itself has made, so that an invalid one is a bug and not the user's mistake. */
    public static Assignment ofValid(Setting<?> setting, String owner, String text, String source) {
        try {
            return parse(setting, owner, text, source);
        } catch (ConfigException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /**
     * Returns the last assignment to each slot, which is a setting together with its owner. The slots are in the order
     * in which they first occur.
     */
    public static Map<SettingSlot, Assignment> lastBySlot(List<Assignment> assignments) {
        Map<SettingSlot, Assignment> bySlot = new LinkedHashMap<>();
        assignments.forEach(assignment -> bySlot.put(assignment.slot(), assignment));
        return bySlot;
    }

    public SettingSlot slot() {
        return new SettingSlot(setting, owner);
    }

    /** Returns the full key, as messages show it. */
    public String key() {
        if (setting.scope().isPerName()) {
            return "[" + setting.scope().section() + " " + owner + "] " + setting.key();
        }
        return owner.isEmpty() ? setting.key() : TextureGroup.PREFIX + owner + "." + setting.key();
    }

    /** Returns the value as a Long, Double, Boolean or String. */
    public Object plainValue() {
        return setting.plainValueOf(this);
    }

    /** Returns the value as an ini file spells it. */
    public String text() {
        return ValueType.text(plainValue());
    }
}
