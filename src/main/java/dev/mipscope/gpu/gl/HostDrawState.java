package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.gpu.gl.driver.GlCalls;
import dev.mipscope.gpu.gl.driver.GlFeatures;
import dev.mipscope.gpu.gl.driver.GlFeatures.IndexedBlend;
import java.util.stream.IntStream;
import org.lwjgl.opengl.ARBDrawBuffersBlend;
import org.lwjgl.opengl.GL40C;
import org.lwjgl.opengl.GL41C;

/**
 * Saves and restores all the host's state that interacts with a textured, blended pass, except what {@link PassState}
 * restores. Non-indexed calls set every draw buffer or viewport, so all of those are saved.
 */
final class HostDrawState {
    private static final int[] CAPABILITIES = {
        GL_CULL_FACE,
        GL_DEPTH_TEST,
        GL_STENCIL_TEST,
        GL_DITHER,
        GL_DEPTH_CLAMP,
        GL_POLYGON_OFFSET_FILL,
        GL_PRIMITIVE_RESTART,
        GL_PROGRAM_POINT_SIZE,
        GL_RASTERIZER_DISCARD,
        GL_FRAMEBUFFER_SRGB,
        GL_COLOR_LOGIC_OP,
        GL_POLYGON_SMOOTH,
        GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_SAMPLE_ALPHA_TO_ONE,
        GL_SAMPLE_COVERAGE,
        GL_SAMPLE_MASK
    };

    private static final int[] BLEND_VALUES = {
        GL_BLEND_SRC_RGB,
        GL_BLEND_DST_RGB,
        GL_BLEND_SRC_ALPHA,
        GL_BLEND_DST_ALPHA,
        GL_BLEND_EQUATION_RGB,
        GL_BLEND_EQUATION_ALPHA
    };

    private static final class DrawBuffer {
        final int[] blend = new int[BLEND_VALUES.length];
        final int[] mask = new int[4];
        boolean blends;
    }

    private final int[] capabilities = IntStream.concat(
                    IntStream.of(CAPABILITIES),
                    IntStream.range(GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE0 + glGetInteger(GL_MAX_CLIP_DISTANCES)))
            .toArray();
    private final boolean[] wasEnabled = new boolean[capabilities.length];
    private final DrawBuffer[] drawBuffers = IntStream.range(0, glGetInteger(GL_MAX_DRAW_BUFFERS))
            .mapToObj(index -> new DrawBuffer())
            .toArray(DrawBuffer[]::new);
    private final GlFeatures features;
    private final float[][] viewports;
    private final boolean[] scissored;
    private final int[] polygonModes = new int[2];
    private final int[] textures = new int[glGetInteger(GL_MAX_TEXTURE_IMAGE_UNITS)];
    private final int[] samplers = new int[textures.length];
    private int activeTexture;
    private int textureUnits;
    private int arrayBuffer;
    private int program;
    private int vertexArray;
    private int cullFace;
    private int frontFace;
    private int depthFunction;
    private boolean writesDepth;

    HostDrawState(GlFeatures features) {
        this.features = features;
        viewports = new float[features.hasViewportArray() ? glGetInteger(GL41C.GL_MAX_VIEWPORTS) : 1][4];
        scissored = new boolean[viewports.length];
    }

    /** Saves the state, with that of the first texture units, and turns off what would disturb a pass. */
    void saveAndClear(int usedTextureUnits) {
        program = glGetInteger(GL_CURRENT_PROGRAM);
        vertexArray = glGetInteger(GL_VERTEX_ARRAY_BINDING);
        arrayBuffer = glGetInteger(GL_ARRAY_BUFFER_BINDING);
        cullFace = glGetInteger(GL_CULL_FACE_MODE);
        frontFace = glGetInteger(GL_FRONT_FACE);
        depthFunction = glGetInteger(GL_DEPTH_FUNC);
        writesDepth = glGetBoolean(GL_DEPTH_WRITEMASK);
        // A core context may give only one value, for both faces.
        polygonModes[1] = GL_NONE;
        glGetIntegerv(GL_POLYGON_MODE, polygonModes);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        for (int i = 0; i < capabilities.length; i++) {
            wasEnabled[i] = glIsEnabled(capabilities[i]);
            glDisable(capabilities[i]);
        }
        saveDrawBuffers();
        saveViewports();
        saveTextureUnits(usedTextureUnits);
    }

    void restore() {
        restoreTextureUnits();
        restoreViewports();
        restoreDrawBuffers();
        for (int i = 0; i < capabilities.length; i++) {
            GlCalls.setEnabled(capabilities[i], wasEnabled[i]);
        }
        glPolygonMode(GL_FRONT_AND_BACK, polygonModes[0]);
        if (polygonModes[1] != GL_NONE && polygonModes[1] != polygonModes[0]) {
            glPolygonMode(GL_BACK, polygonModes[1]);
        }
        glDepthMask(writesDepth);
        glDepthFunc(depthFunction);
        glFrontFace(frontFace);
        glCullFace(cullFace);
        glBindVertexArray(vertexArray);
        glBindBuffer(GL_ARRAY_BUFFER, arrayBuffer);
        glUseProgram(program);
    }

    private void saveTextureUnits(int count) {
        textureUnits = count;
        activeTexture = glGetInteger(GL_ACTIVE_TEXTURE);
        for (int unit = 0; unit < textureUnits; unit++) {
            glActiveTexture(GL_TEXTURE0 + unit);
            textures[unit] = glGetInteger(GL_TEXTURE_BINDING_2D);
            samplers[unit] = glGetInteger(GL_SAMPLER_BINDING);
        }
    }

    private void restoreTextureUnits() {
        for (int unit = 0; unit < textureUnits; unit++) {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(GL_TEXTURE_2D, textures[unit]);
            glBindSampler(unit, samplers[unit]);
        }
        glActiveTexture(activeTexture);
    }

    private void saveDrawBuffers() {
        for (int i = 0; i < drawBuffers.length; i++) {
            drawBuffers[i].blends = glIsEnabledi(GL_BLEND, i);
            glGetIntegeri_v(GL_COLOR_WRITEMASK, i, drawBuffers[i].mask);
            for (int value = 0; value < BLEND_VALUES.length; value++) {
                drawBuffers[i].blend[value] = features.indexedBlend() == IndexedBlend.NONE
                        ? glGetInteger(BLEND_VALUES[value])
                        : glGetIntegeri(BLEND_VALUES[value], i);
            }
        }
    }

    private void restoreDrawBuffers() {
        for (int i = 0; i < drawBuffers.length; i++) {
            int[] mask = drawBuffers[i].mask;
            GlCalls.setEnabled(GL_BLEND, i, drawBuffers[i].blends);
            restoreBlend(i, drawBuffers[i].blend);
            glColorMaski(i, mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
        }
    }

    private void saveViewports() {
        if (!features.hasViewportArray()) {
            glGetFloatv(GL_VIEWPORT, viewports[0]);
            scissored[0] = glIsEnabled(GL_SCISSOR_TEST);
            return;
        }
        for (int i = 0; i < viewports.length; i++) {
            GL41C.glGetFloati_v(GL_VIEWPORT, i, viewports[i]);
            scissored[i] = glIsEnabledi(GL_SCISSOR_TEST, i);
        }
    }

    private void restoreViewports() {
        if (!features.hasViewportArray()) {
            float[] box = viewports[0];
            glViewport((int) box[0], (int) box[1], (int) box[2], (int) box[3]);
            GlCalls.setEnabled(GL_SCISSOR_TEST, scissored[0]);
            return;
        }
        for (int i = 0; i < viewports.length; i++) {
            GL41C.glViewportIndexedfv(i, viewports[i]);
            GlCalls.setEnabled(GL_SCISSOR_TEST, i, scissored[i]);
        }
    }

    private void restoreBlend(int drawBuffer, int[] blend) {
        switch (features.indexedBlend()) {
            case CORE -> {
                GL40C.glBlendFuncSeparatei(drawBuffer, blend[0], blend[1], blend[2], blend[3]);
                GL40C.glBlendEquationSeparatei(drawBuffer, blend[4], blend[5]);
            }
            case EXTENSION -> {
                ARBDrawBuffersBlend.glBlendFuncSeparateiARB(drawBuffer, blend[0], blend[1], blend[2], blend[3]);
                ARBDrawBuffersBlend.glBlendEquationSeparateiARB(drawBuffer, blend[4], blend[5]);
            }
            case NONE -> {
                glBlendFuncSeparate(blend[0], blend[1], blend[2], blend[3]);
                glBlendEquationSeparate(blend[4], blend[5]);
            }
        }
    }
}
