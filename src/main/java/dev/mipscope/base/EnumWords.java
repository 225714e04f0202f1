package dev.mipscope.base;

import java.util.Locale;

/** Spells enum constants for users and for files. */
public final class EnumWords {
    private EnumWords() {}

    /** Returns a constant's name in lower case, in the same way in every locale. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
