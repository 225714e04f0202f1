package dev.mipscope.config.layers;

import dev.mipscope.config.Assignment;
import dev.mipscope.config.Config;
import dev.mipscope.config.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A MaxLODSize for each of some textures, which acts as if SetTexture had typed it and can be taken back. Owned by the
 * frame thread.
 */
public final class SizeCaps {
    private final Map<String, Assignment> caps = new TreeMap<>();

    /** What SetTexture had set for each texture before its cap was applied, or empty if nothing. */
    private final Map<String, Optional<Assignment>> replaced = new TreeMap<>();

    /**
     * Prepares the caps, without applying them.
     *
     * @param sizes the longest side that each texture may have, by its exact name
     * @param source what {@code InvestigateTexture} names as the origin of a cap
     */
    public SizeCaps(Map<String, Integer> sizes, String source) {
        sizes.forEach((name, size) -> caps.put(name, new Assignment(Settings.TEXTURE_MAX_LOD_SIZE, "", size, source)));
    }

    /** Returns a copy of some settings with these caps in it. */
    public Config over(Config config) {
        return config.withTypedFor(Settings.TEXTURE_MAX_LOD_SIZE, caps);
    }

    public List<ConfigChange> applyTo(ConfigStack settings) {
        Map<String, Optional<Assignment>> values = new TreeMap<>();
        caps.forEach((name, cap) -> {
            replaced.put(name, settings.typedFor(Settings.TEXTURE_MAX_LOD_SIZE, name));
            values.put(name, Optional.of(cap));
        });
        return settings.retypeFor(Settings.TEXTURE_MAX_LOD_SIZE, values);
    }

    /** Restores what each cap replaced, unless the user has set that texture's size since. */
    public List<ConfigChange> takeBack(ConfigStack settings) {
        Map<String, Optional<Assignment>> values = new TreeMap<>(replaced);
        values.keySet()
                .removeIf(name -> !settings.typedFor(Settings.TEXTURE_MAX_LOD_SIZE, name)
                        .equals(Optional.ofNullable(caps.get(name))));
        replaced.clear();
        return settings.retypeFor(Settings.TEXTURE_MAX_LOD_SIZE, values);
    }
}
