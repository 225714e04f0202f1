package dev.mipscope.config;

import dev.mipscope.config.ini.Glob;

/**
 * Identifies one value: a setting together with its owner.
 *
 * @param owner the case-folded group name or section glob, or "" for a setting of the whole program
 */
public record SettingSlot(Setting<?> setting, String owner) {
    public SettingSlot {
        owner = owner.isEmpty() ? owner : Glob.fold(owner);
    }
}
