package dev.mipscope.config;

/**
 * Identifies one value: a setting together with its owner.
 *
 * @param owner the case-folded group name or section glob, or "" for a setting of the whole program
 */
record Slot(Setting<?> setting, String owner) {
    Slot {
        owner = owner.isEmpty() ? owner : Glob.fold(owner);
    }
}
