package dev.mipscope.gpu.resource;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of one resource, for listings and the report of leaks.
 *
 * @param state null for a kind that has none
 * @param resident whether it is on the GPU now
 * @param lastUseFrame {@link #NEVER_USED} until a list has used it
 */
public record ResourceInfo(
        String label,
        Kind kind,
        MemoryClass memoryClass,
        Set<Usage> usage,
        @Nullable ResourceState state,
        long sizeBytes,
        boolean resident,
        long lastUseFrame) {
    public static final long NEVER_USED = -1;

    public enum Kind {
        BUFFER,
        TEXTURE,
        TARGET,
        PIPELINE,
        /** An image in RAM, which takes no GPU memory. */
        IMAGE,
        /** A mesh occupies ranges of buffers that are also listed, so totals must leave out its bytes. */
        MESH
    }
}
