package dev.mipscope.gpu.gl.driver;

import static org.lwjgl.opengl.GL33C.*;

import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** Small wrappers round OpenGL's state calls. Unlike LWJGL's own, the getters allocate nothing, so every frame may use them. */
public final class GlCalls {
    private GlCalls() {}

    public static int getInteger(int name) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            long value = stack.nlong(0);
            nglGetIntegerv(name, value);
            return MemoryUtil.memGetInt(value);
        }
    }

    public static long getQueryObject(int query, int name) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            long value = stack.nlong(0);
            nglGetQueryObjecti64v(query, name, value);
            return MemoryUtil.memGetLong(value);
        }
    }

    public static void setEnabled(int capability, boolean enabled) {
        if (enabled) {
            glEnable(capability);
        } else {
            glDisable(capability);
        }
    }

    public static void setEnabled(int capability, int index, boolean enabled) {
        if (enabled) {
            glEnablei(capability, index);
        } else {
            glDisablei(capability, index);
        }
    }
}
