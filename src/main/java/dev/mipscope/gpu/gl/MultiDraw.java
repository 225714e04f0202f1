package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL33C.*;
import static org.lwjgl.opengl.GL40C.GL_DRAW_INDIRECT_BUFFER;

import dev.mipscope.gpu.command.DrawBatch;
import dev.mipscope.gpu.device.DeviceFeature;
import dev.mipscope.gpu.gl.driver.GlFeatures;
import java.nio.IntBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.opengl.GL43C;

/**
 * Issues a {@link DrawBatch} as one indirect multi-draw, or else draw by draw. A direct multi-draw will not do: Mesa's
 * threaded drivers may split one and restart {@code gl_DrawID} at 0, which gives objects each other's transforms.
 */
final class MultiDraw {
    /** A command holds the index count, the instance count, the first index, the base vertex and the base instance. */
    private static final int INTS_PER_COMMAND = 5;

    private static final int BUFFER_BYTES = 1 << 18;

    private final boolean indirect;
    private final IntBuffer commands = BufferUtils.createIntBuffer(DrawBatch.MOST_DRAWS * INTS_PER_COMMAND);
    private int buffer;

    /** The buffer starts as full, so that the first draw gives it storage. */
    private int usedBytes = BUFFER_BYTES;

    MultiDraw(GlFeatures features) {
        indirect = features.has(DeviceFeature.MULTI_DRAW);
    }

    /** The vertex buffer must be bound at the draws' common offset modulo the stride. */
    void draw(GlPipeline pipeline, int strideBytes, DrawBatch draws) {
        if (indirect && draws.size() > 1) {
            drawIndirect(pipeline.mode(), strideBytes, draws);
            return;
        }
        for (int i = 0; i < draws.size(); i++) {
            glDrawElementsBaseVertex(
                    pipeline.mode(),
                    draws.indexCount(i),
                    GL_UNSIGNED_INT,
                    (long) draws.firstIndex(i) * Integer.BYTES,
                    draws.vertexOffsetBytes(i) / strideBytes);
            if (draws.size() > 1) {
                // The last draw leaves the index at 0, which is what every other kind of draw expects.
                glUniform1i(pipeline.drawIndexLocation(), (i + 1) % draws.size());
            }
        }
    }

    void release() {
        glDeleteBuffers(buffer);
    }

    private void drawIndirect(int mode, int strideBytes, DrawBatch draws) {
        commands.clear();
        for (int i = 0; i < draws.size(); i++) {
            commands.put(draws.indexCount(i)).put(1).put(draws.firstIndex(i));
            commands.put(draws.vertexOffsetBytes(i) / strideBytes).put(0);
        }
        int sizeBytes = commands.flip().limit() * Integer.BYTES;
        if (buffer == 0) {
            buffer = glGenBuffers();
        }
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, buffer);
        if (usedBytes + sizeBytes > BUFFER_BYTES) {
            // New storage lets the queued draws keep the old, so nothing waits for them.
            glBufferData(GL_DRAW_INDIRECT_BUFFER, BUFFER_BYTES, GL_STREAM_DRAW);
            usedBytes = 0;
        }
        glBufferSubData(GL_DRAW_INDIRECT_BUFFER, usedBytes, commands);
        GL43C.glMultiDrawElementsIndirect(mode, GL_UNSIGNED_INT, usedBytes, draws.size(), 0);
        usedBytes += sizeBytes;
    }
}
