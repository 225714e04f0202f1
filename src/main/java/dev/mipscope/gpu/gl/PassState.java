package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL45C.*;
import static org.lwjgl.opengl.GL45C.glClearNamedFramebufferuiv;

import dev.mipscope.gpu.resource.TextureDesc;
import java.nio.ByteBuffer;
import org.lwjgl.BufferUtils;

/** Sets and restores the OpenGL state that is constant during a render pass. */
final class PassState {
    private static final float[] OPAQUE_BLACK = {0, 0, 0, 1};
    private static final int[] ZEROS = new int[4];
    private static final float[] FARTHEST = {0};

    private final GlGetters getters = new GlGetters();
    private final ByteBuffer labelBytes = BufferUtils.createByteBuffer(DebugOutput.MAX_LABEL_BYTES);
    private int savedFramebuffer;
    private int savedClipOrigin;
    private int savedClipDepthMode;

    void begin(String label, int framebuffer, TextureDesc.Target size) {
        DebugOutput.pushGroup(label, labelBytes);
        savedFramebuffer = getters.getInteger(GL_DRAW_FRAMEBUFFER_BINDING);
        savedClipOrigin = getters.getInteger(GL_CLIP_ORIGIN);
        savedClipDepthMode = getters.getInteger(GL_CLIP_DEPTH_MODE);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        glViewport(0, 0, size.width(), size.height());
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        glCullFace(GL_BACK);
        glBlendEquation(GL_FUNC_ADD);
        glDisable(GL_SCISSOR_TEST);
        glDisable(GL_DITHER);
        enableAllWrites();
    }

    void clearColor(int framebuffer, TextureDesc.TargetFormat format) {
        if (format == TextureDesc.TargetFormat.RG32UI) {
            glClearNamedFramebufferuiv(framebuffer, GL_COLOR, 0, ZEROS);
        } else {
            glClearNamedFramebufferfv(framebuffer, GL_COLOR, 0, OPAQUE_BLACK);
        }
    }

    void clearDepth(int framebuffer) {
        glClearNamedFramebufferfv(framebuffer, GL_DEPTH, 0, FARTHEST);
    }

    void end() {
        glUseProgram(0);
        glBindVertexArray(0);
        enableAllWrites();
        glClipControl(savedClipOrigin, savedClipDepthMode);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, savedFramebuffer);
        glPopDebugGroup();
    }

    /** Write masks apply to clears too. */
    private static void enableAllWrites() {
        glColorMask(true, true, true, true);
        glDepthMask(true);
    }
}
