package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL33C.*;
import static org.lwjgl.opengl.GL44C.GL_CLIENT_STORAGE_BIT;
import static org.lwjgl.opengl.GL44C.GL_MAP_COHERENT_BIT;
import static org.lwjgl.opengl.GL44C.GL_MAP_PERSISTENT_BIT;

import dev.mipscope.gpu.device.DeviceFeature;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.gl.driver.BindPoint;
import dev.mipscope.gpu.gl.driver.DebugOutput;
import dev.mipscope.gpu.gl.driver.GlFeatures;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferDesc.Placement;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL43C;
import org.lwjgl.opengl.GL44C;
import org.lwjgl.system.MemoryUtil;

/**
 * A buffer and, unless it is device-local, the memory through which the CPU reaches it.
 *
 * @param mirrorAddress 0 if {@code mapped} is a persistent mapping. Otherwise it is the address of {@code mapped},
 *     which is then the process's own memory, kept in step by {@link BufferMirrors}
 */
record GlBuffer(int name, @Nullable ByteBuffer mapped, long mirrorAddress, BufferDesc desc) {
    private static final int ACCESS = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;

    static GlBuffer create(BufferDesc desc, GlFeatures features, DebugOutput debug) throws OutOfDeviceMemoryException {
        int name = glGenBuffers();
        int previous = BindPoint.COPY_WRITE.bind(name);
        debug.label(GL43C.GL_BUFFER, name, desc.label());
        GlBuffer buffer = features.has(DeviceFeature.PERSISTENT_MAPPING)
                ? allocateMapped(name, desc, debug)
                : allocateMirrored(name, desc, debug);
        BindPoint.COPY_WRITE.restore(previous);
        if (buffer == null) {
            glDeleteBuffers(name);
            throw new OutOfDeviceMemoryException(desc.label(), desc.sizeBytes());
        }
        return buffer;
    }

    boolean isMirrored() {
        return mirrorAddress != MemoryUtil.NULL;
    }

    /** Deleting a buffer also unmaps it. */
    void delete() {
        glDeleteBuffers(name);
        MemoryUtil.nmemFree(mirrorAddress);
    }

    private static @Nullable GlBuffer allocateMapped(int name, BufferDesc desc, DebugOutput debug) {
        int access = desc.placement() == Placement.READBACK ? ACCESS | GL_MAP_READ_BIT : ACCESS;
        // Storage that the CPU can neither map nor write is the strongest hint for video memory that OpenGL has.
        int flags =
                switch (desc.placement()) {
                    case DEVICE_LOCAL -> 0;
                    case HOST_VISIBLE -> ACCESS;
                    case SYSTEM, READBACK -> access | GL_CLIENT_STORAGE_BIT;
                };
        if (!debug.tryAllocate(() -> GL44C.glBufferStorage(GL_COPY_WRITE_BUFFER, desc.sizeBytes(), flags))) {
            return null;
        }
        if (flags == 0) {
            return new GlBuffer(name, null, MemoryUtil.NULL, desc);
        }
        // A driver may promise the storage and find out only when it is mapped that there is no room.
        @Nullable ByteBuffer[] mapped = new ByteBuffer[1];
        boolean made = debug.tryAllocate(
                () -> mapped[0] = glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, desc.sizeBytes(), access));
        ByteBuffer bytes = mapped[0];
        return made && bytes != null
                ? new GlBuffer(name, bytes.order(ByteOrder.nativeOrder()), MemoryUtil.NULL, desc)
                : null;
    }

    private static @Nullable GlBuffer allocateMirrored(int name, BufferDesc desc, DebugOutput debug) {
        int usage =
                switch (desc.placement()) {
                    case DEVICE_LOCAL -> GL_STATIC_DRAW;
                    case HOST_VISIBLE -> GL_DYNAMIC_DRAW;
                    case SYSTEM -> GL_STREAM_DRAW;
                    case READBACK -> GL_STREAM_READ;
                };
        if (!debug.tryAllocate(() -> glBufferData(GL_COPY_WRITE_BUFFER, desc.sizeBytes(), usage))) {
            return null;
        }
        if (desc.placement() == Placement.DEVICE_LOCAL) {
            return new GlBuffer(name, null, MemoryUtil.NULL, desc);
        }
        long address = MemoryUtil.nmemCalloc(1, desc.sizeBytes());
        return address == MemoryUtil.NULL
                ? null
                : new GlBuffer(name, MemoryUtil.memByteBuffer(address, desc.sizeBytes()), address, desc);
    }
}
