package dev.mipscope.config;

/**
 * One checked value and where it was written.
 *
 * @param owner the group's name or the section's glob as written, or "" for a setting of the whole program
 */
record Assignment(Setting<?> setting, String owner, Object value, String source) {
    static Assignment parse(Setting<?> setting, String owner, String text, String source) throws ConfigException {
        return new Assignment(setting, owner, setting.parse(text), source);
    }

    Slot slot() {
        return new Slot(setting, owner);
    }

    /** Returns the full key, as messages show it. */
    String key() {
        if (setting.scope().isPerName()) {
            return "[" + setting.scope().section() + " " + owner + "] " + setting.key();
        }
        return owner.isEmpty() ? setting.key() : TextureGroup.PREFIX + owner + "." + setting.key();
    }

    Object plainValue() {
        return setting.plainValueOf(this);
    }

    String text() {
        return ValueType.text(plainValue());
    }
}
