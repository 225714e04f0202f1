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
        /** {@code +}: adds the value unless the list has it already. */
        ADD_IF_ABSENT,
        /** {@code .}: adds the value even if the list has it already. */
        ADD,
        /** {@code -}: removes the lines that gave this value. */
        REMOVE,
        /** {@code !}: removes all of the key's earlier lines. */
        CLEAR
    }

    public boolean hasKey(String name) {
        return key.equalsIgnoreCase(name);
    }
}
