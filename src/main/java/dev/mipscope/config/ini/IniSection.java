package dev.mipscope.config.ini;

import java.util.List;

/** A header and the lines under it. Lines before the first header are a section named "". */
public record IniSection(String name, String source, List<IniLine> lines) {
    /** The key that names a parent to inherit from: a section or, in {@code [Configuration]}, a file. */
    public static final String BASED_ON = "BasedOn";

    public boolean isConfiguration() {
        return name.equalsIgnoreCase("Configuration");
    }
}
