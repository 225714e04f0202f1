package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL45C.glGetIntegerv;
import static org.lwjgl.opengl.GL45C.glGetQueryObjecti64v;

/** Reads single values from OpenGL without allocating, unlike LWJGL's convenience methods, for use in every frame. */
final class GlGetters {
    private final int[] integer = new int[1];
    private final long[] wide = new long[1];

    int getInteger(int name) {
        glGetIntegerv(name, integer);
        return integer[0];
    }

    long getQueryObject(int query, int name) {
        glGetQueryObjecti64v(query, name, wide);
        return wide[0];
    }
}
