package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.gpu.device.DeviceFeature;
import dev.mipscope.gpu.gl.driver.BindPoint;
import dev.mipscope.gpu.gl.driver.DebugOutput;
import dev.mipscope.gpu.gl.driver.GlCalls;
import dev.mipscope.gpu.gl.driver.GlFeatures;
import dev.mipscope.gpu.resource.TextureDesc;
import org.lwjgl.opengl.GL45C;

/** Sets and restores the OpenGL state that is constant during a render pass. */
final class PassState {
    private static final float[] OPAQUE_BLACK = {0, 0, 0, 1};
    private static final int[] ZEROS = new int[4];

    /** Depth is reversed, so the far plane is at 0. */
    private static final float[] FARTHEST = {0};

    private final boolean hasClipControl;
    private final DebugOutput debug;
    private int savedFramebuffer;
    private int savedClipOrigin;
    private int savedClipDepthMode;

    PassState(GlFeatures features, DebugOutput debug) {
        this.hasClipControl = features.has(DeviceFeature.CLIP_CONTROL);
        this.debug = debug;
    }

    void begin(String label, int framebuffer, TextureDesc.Target size) {
        debug.pushGroup(label);
        savedFramebuffer = BindPoint.DRAW_FRAMEBUFFER.bind(framebuffer);
        if (hasClipControl) {
            savedClipOrigin = GlCalls.getInteger(GL45C.GL_CLIP_ORIGIN);
            savedClipDepthMode = GlCalls.getInteger(GL45C.GL_CLIP_DEPTH_MODE);
            GL45C.glClipControl(GL_LOWER_LEFT, GL45C.GL_ZERO_TO_ONE);
        }
        glViewport(0, 0, size.width(), size.height());
        glCullFace(GL_BACK);
        glBlendEquation(GL_FUNC_ADD);
        glDisable(GL_SCISSOR_TEST);
        glDisable(GL_DITHER);
        enableAllWrites();
    }

    void clearColor(TextureDesc.TargetFormat format) {
        if (format == TextureDesc.TargetFormat.RG32UI) {
            glClearBufferuiv(GL_COLOR, 0, ZEROS);
        } else {
            glClearBufferfv(GL_COLOR, 0, OPAQUE_BLACK);
        }
    }

    void clearDepth() {
        glClearBufferfv(GL_DEPTH, 0, FARTHEST);
    }

    void end() {
        glUseProgram(0);
        glBindVertexArray(0);
        enableAllWrites();
        if (hasClipControl) {
            GL45C.glClipControl(savedClipOrigin, savedClipDepthMode);
        }
        BindPoint.DRAW_FRAMEBUFFER.restore(savedFramebuffer);
        debug.popGroup();
    }

    /** Write masks apply to clears too. */
    private static void enableAllWrites() {
        glColorMask(true, true, true, true);
        glDepthMask(true);
    }
}
