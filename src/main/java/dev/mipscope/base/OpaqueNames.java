package dev.mipscope.base;

import java.util.regex.Pattern;

/** Recognises the names that exporters make up, which tell a reader nothing. */
public final class OpaqueNames {
    private static final String NUMBER = "[\\d\\W_]+";
    private static final String HASH = "\\{?(?=[-_a-f]*\\d)[-_\\da-f]{8,}\\}?(?:_\\d+)?";
    private static final String NUMBERED_IMAGE = "(?:.*[\\W_])?(?:image|img|texture|tex)[\\W_]?\\d+(?:_\\d+)?";
    private static final Pattern OPAQUE = Pattern.compile(
            String.join("|", NUMBER, HASH, NUMBERED_IMAGE), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS);

    private OpaqueNames() {}

    /** Returns whether a name is only a number, a hash, or a word such as "image" with a number. */
    public static boolean isOpaque(String name) {
        return OPAQUE.matcher(name).matches();
    }

    /** Returns a name followed by the material and the slot that use it, as in {@code image3 (Brick normal)}. */
    public static String label(String name, String material, String slot) {
        return name + " (" + (material + " " + slot).strip() + ")";
    }

    /** Returns a name for a row that already gives its material. Only an opaque name is followed by its slot. */
    public static String withSlot(String name, String slot) {
        return isOpaque(name) && !slot.isEmpty() ? label(name, "", slot) : name;
    }
}
