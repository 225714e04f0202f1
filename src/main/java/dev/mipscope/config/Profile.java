package dev.mipscope.config;

import java.util.List;

/**
 * One platform's settings, gathered from every section with its name. They apply only once the profile is chosen.
 *
 * @param source the "FILE:LINE" of its first header
 * @param parent the name of the profile that it is based on, or ""
 * @param own what its own sections set, lowest precedence first
 */
public record Profile(String name, Kind kind, String source, String parent, List<Assignment> own) {
    /**
     * The form of a profile's header. A profile whose sections use several forms gets the form that is declared first
     * here.
     */
    public enum Kind {
        /** {@code [Profile NAME]}. */
        PLAIN,
        /** Unreal's {@code [NAME DeviceProfile]}. */
        DEVICE,
        /** Unreal's scalability tier, such as {@code [TextureQuality@2]}. */
        TIER
    }
}
