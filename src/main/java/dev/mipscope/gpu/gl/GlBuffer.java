package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL45C.*;
import static org.lwjgl.opengl.GL45C.GL_MAP_READ_BIT;

import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** An immutable buffer and, unless it is device-local, its persistent mapping. */
record GlBuffer(int name, @Nullable ByteBuffer mapped, BufferDesc desc) {
    private static final int ACCESS = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;

    static GlBuffer create(BufferDesc desc, DebugOutput debug) throws OutOfDeviceMemoryException {
        int name = glCreateBuffers();
        DebugOutput.label(GL_BUFFER, name, desc.label());
        int access = desc.placement() == BufferDesc.Placement.READBACK ? ACCESS | GL_MAP_READ_BIT : ACCESS;
        // Storage that the CPU can neither map nor write is the strongest hint for video memory that OpenGL has.
        int flags =
                switch (desc.placement()) {
                    case DEVICE_LOCAL -> 0;
                    case HOST_VISIBLE -> ACCESS;
                    case SYSTEM, READBACK -> access | GL_CLIENT_STORAGE_BIT;
                };
        if (debug.tryAllocate(() -> glNamedBufferStorage(name, desc.sizeBytes(), flags))) {
            if (flags == 0) {
                return new GlBuffer(name, null, desc);
            }
            // A driver may promise the storage and find out only when it is mapped that there is no room.
            @Nullable ByteBuffer[] mapped = new ByteBuffer[1];
            boolean made =
                    debug.tryAllocate(() -> mapped[0] = glMapNamedBufferRange(name, 0, desc.sizeBytes(), access));
            ByteBuffer bytes = mapped[0];
            if (made && bytes != null) {
                return new GlBuffer(name, bytes.order(ByteOrder.nativeOrder()), desc);
            }
        }
        glDeleteBuffers(name);
        throw new OutOfDeviceMemoryException(desc.label(), desc.sizeBytes());
    }

    /** Deleting a buffer also unmaps it. */
    void delete() {
        glDeleteBuffers(name);
    }
}
