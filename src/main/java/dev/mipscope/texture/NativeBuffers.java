package dev.mipscope.texture;

import java.nio.Buffer;
import org.lwjgl.system.MemoryUtil;

/**
 * Frees buffers that {@link MemoryUtil} allocated. A host may bring LWJGL 3.3.3, which lacks the newer overloads of
 * {@code memFree}, so this calls the one that takes a {@link Buffer}.
 */
public final class NativeBuffers {
    private NativeBuffers() {}

    public static void free(Buffer buffer) {
        MemoryUtil.memFree(buffer);
    }
}
