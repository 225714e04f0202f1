package dev.mipscope.gpu.resource;

import java.util.Set;

/** Where a resource lives, what it may be used for, and what happens to it on device loss, as in Direct3D 9's pools. */
public enum MemoryClass {
    /** On the GPU only. The owner releases the resource before a reset and recreates it afterwards. */
    DEFAULT(Usage.RENDER_TARGET, Usage.DEPTH_STENCIL, Usage.DYNAMIC, Usage.AUTO_MIPMAP),
    /** On the GPU. Its handle survives a reset, after which its owner refills it from a copy in RAM or in the cache. */
    MANAGED(Usage.AUTO_MIPMAP),
    /** In RAM, as the source of updates to DEFAULT textures. */
    SYSTEMMEM(Usage.DYNAMIC),
    /** In RAM, for copies only, and so free of the device's limits. */
    SCRATCH;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<Usage> allowed;

    MemoryClass(Usage... allowed) {
        this.allowed = Set.of(allowed);
    }

    public boolean isOnGpu() {
        return this == DEFAULT || this == MANAGED;
    }

    /** Throws unless this class allows the usages, and lives where the caller is making the resource. */
    public void check(String label, Set<Usage> usages, boolean onGpu) {
        for (Usage usage : Usage.values()) {
            if (usages.contains(usage) && !allowed.contains(usage)) {
                throw ValidationRule.USAGE_NOT_IN_CLASS.broken(label, "class=" + this + " usage=" + usage);
            }
        }
        if (onGpu != isOnGpu()) {
            throw ValidationRule.CLASS_LIVES_ELSEWHERE.broken(label, "class=" + this);
        }
    }
}
