package dev.mipscope.config.ini;

import java.util.Optional;

/**
 * One line of a section, without its comment.
 *
 * @param value empty when the line has no equals sign; the key is then the whole line
 * @param source "FILE:LINE"
 */
public record IniLine(Operator operator, String key, Optional<String> value, String source) {
    /** What the sign before a key does to the list of values that the key has so far. */
    public enum Operator {
        /** No sign: the value overrides all before it. */
        SET,
        /** {@code +} */
        ADD_IF_ABSENT,
        /** {@code .} */
        ADD,
        /** {@code -} */
        REMOVE,
        /** {@code !} */
        CLEAR
    }

    public boolean hasKey(String name) {
        return key.equalsIgnoreCase(name);
    }
}
