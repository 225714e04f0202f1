package dev.mipscope.gpu.resource;

import java.util.Set;

/**
 * Describes a buffer. The CPU writes all but device-local ones through {@code Device.mapped}, and reads only readback
 * ones.
 */
public record BufferDesc(String label, int sizeBytes, Placement placement, MemoryClass memoryClass, Set<Usage> usage) {
    /** The kind of memory to ask for. The driver may choose another. */
    public enum Placement {
        /** The GPU's own memory, which only copies can fill. */
        DEVICE_LOCAL,
        /** Memory that the GPU reads directly and the CPU can write, as AGP memory was. */
        HOST_VISIBLE,
        /** System memory, for indices and for staging. */
        SYSTEM,
        /** System memory that the GPU copies into and the CPU reads, once the copy's fence has passed. */
        READBACK
    }

    public BufferDesc {
        if (sizeBytes < 1) {
            throw new IllegalArgumentException("label=" + label + " sizeBytes=" + sizeBytes);
        }
        usage = Set.copyOf(usage);
        memoryClass.check(label, usage, /* onGpu= */ true);
    }

    /** Describes a DEFAULT buffer whose content changes often, and need not survive a device reset. */
    public static BufferDesc dynamic(String label, int sizeBytes, Placement placement) {
        return new BufferDesc(label, sizeBytes, placement, MemoryClass.DEFAULT, Set.of(Usage.DYNAMIC));
    }

    /** Describes a MANAGED buffer, whose owner keeps a copy and refills it after a device reset. */
    public static BufferDesc managed(String label, int sizeBytes, Placement placement) {
        return new BufferDesc(label, sizeBytes, placement, MemoryClass.MANAGED, Set.of());
    }
}
