package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL45C.GL_UNSIGNED_INT;
import static org.lwjgl.opengl.GL45C.glDrawElementsBaseVertex;
import static org.lwjgl.opengl.GL45C.glMultiDrawElementsBaseVertex;

import dev.mipscope.gpu.command.DrawBatch;
import java.nio.IntBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;

/** Issues a {@link DrawBatch} as one OpenGL multi-draw call. */
final class MultiDraw {
    private final IntBuffer counts = BufferUtils.createIntBuffer(DrawBatch.MOST_DRAWS);
    private final PointerBuffer offsets = BufferUtils.createPointerBuffer(DrawBatch.MOST_DRAWS);
    private final IntBuffer baseVertices = BufferUtils.createIntBuffer(DrawBatch.MOST_DRAWS);

    /** The vertex buffer must be bound at the draws' common offset modulo the stride. */
    void draw(int mode, int strideBytes, DrawBatch draws) {
        counts.clear();
        offsets.clear();
        baseVertices.clear();
        for (int i = 0; i < draws.size(); i++) {
            counts.put(draws.indexCount(i));
            offsets.put((long) draws.firstIndex(i) * Integer.BYTES);
            baseVertices.put(draws.vertexOffsetBytes(i) / strideBytes);
        }
        if (draws.size() == 1) {
            glDrawElementsBaseVertex(mode, counts.get(0), GL_UNSIGNED_INT, offsets.get(0), baseVertices.get(0));
        } else {
            glMultiDrawElementsBaseVertex(mode, counts.flip(), GL_UNSIGNED_INT, offsets.flip(), baseVertices.flip());
        }
    }
}
