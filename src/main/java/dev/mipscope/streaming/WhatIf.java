package dev.mipscope.streaming;

import dev.mipscope.config.Config;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * A change that has not been made, for a {@link Forecaster} to try.
 *
 * @param objects the objects whose options {@code config} changes
 * @param timers the textures whose timers change: true forces one with its cinematic mips, and false releases it
 */
public record WhatIf(Config config, Set<PlacedObject> objects, Map<ManagedTexture, Boolean> timers) {
    /** Returns an empty change on top of the given settings, to which the {@code with} methods add. */
    public static WhatIf unchanged(Config config) {
        return new WhatIf(config, Set.of(), Map.of());
    }

    public WhatIf with(Config newConfig) {
        return new WhatIf(newConfig, objects, timers);
    }

    public WhatIf withObjectKey(PlacedObject object, String key, String text) {
        Set<PlacedObject> more = new HashSet<>(objects);
        more.add(object);
        return new WhatIf(config.withObjectKey(object.name(), key, text), more, timers);
    }

    public WhatIf withTimer(ManagedTexture texture, boolean forced) {
        Map<ManagedTexture, Boolean> more = new HashMap<>(timers);
        more.put(texture, forced);
        return new WhatIf(config, objects, more);
    }
}
