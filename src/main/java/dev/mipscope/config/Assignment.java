package dev.mipscope.config;

import dev.mipscope.config.ini.ConfigException;

/**
 * One checked value and where it was written.
 *
 * @param owner the group's name or the section's glob as written, or "" for a setting of the whole program
 */
public record Assignment(Setting<?> setting, String owner, Object value, String source) {
    public static Assignment parse(Setting<?> setting, String owner, String text, String source)
            throws ConfigException {
        return new Assignment(setting, owner, setting.parse(text), source);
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

    public Object plainValue() {
        return setting.plainValueOf(this);
    }

    public String text() {
        return ValueType.text(plainValue());
    }
}
