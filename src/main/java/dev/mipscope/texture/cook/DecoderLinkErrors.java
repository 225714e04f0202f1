package dev.mipscope.texture.cook;

import java.util.Locale;

/** Explains a native decoder that fails to link, since a host chooses its own LWJGL modules and may lack one. */
public final class DecoderLinkErrors {
    private DecoderLinkErrors() {}

    /** Returns the cause for an error message, without the file's name. */
    public static String cause(LinkageError fault) {
        return (fault.toString().toLowerCase(Locale.ROOT).contains("ktx")
                        ? "it needs org.lwjgl:lwjgl-ktx 3.4 or later, with its natives"
                        : "its decoder does not load on this system")
                + " (" + fault + ")";
    }
}
