package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL45C.*;

import java.util.stream.IntStream;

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

    /** Each texture target with the query for its binding. Unbinding a unit clears all its targets. */
    private static final int[][] TEXTURE_TARGETS = {
        {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D},
        {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
        {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
        {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY},
        {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
        {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE},
        {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
        {GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY},
        {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER},
        {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
        {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY}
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
    private final float[][] viewports = new float[glGetInteger(GL_MAX_VIEWPORTS)][4];
    private final boolean[] scissored = new boolean[viewports.length];
    private final int[] textures = new int[TEXTURE_TARGETS.length];
    private final int[] polygonModes = new int[2];
    private int activeTexture;
    private int sampler;
    private int program;
    private int vertexArray;
    private int cullFace;
    private int frontFace;
    private int depthFunction;
    private boolean writesDepth;

    void saveAndClear() {
        program = glGetInteger(GL_CURRENT_PROGRAM);
        vertexArray = glGetInteger(GL_VERTEX_ARRAY_BINDING);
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
        for (int i = 0; i < drawBuffers.length; i++) {
            drawBuffers[i].blends = glIsEnabledi(GL_BLEND, i);
            glGetIntegeri_v(GL_COLOR_WRITEMASK, i, drawBuffers[i].mask);
            for (int value = 0; value < BLEND_VALUES.length; value++) {
                drawBuffers[i].blend[value] = glGetIntegeri(BLEND_VALUES[value], i);
            }
        }
        for (int i = 0; i < viewports.length; i++) {
            glGetFloati_v(GL_VIEWPORT, i, viewports[i]);
            scissored[i] = glIsEnabledi(GL_SCISSOR_TEST, i);
        }
        activeTexture = glGetInteger(GL_ACTIVE_TEXTURE);
        glActiveTexture(GL_TEXTURE0);
        sampler = glGetInteger(GL_SAMPLER_BINDING);
        for (int i = 0; i < textures.length; i++) {
            textures[i] = glGetInteger(TEXTURE_TARGETS[i][1]);
        }
    }

    void restore() {
        for (int i = 0; i < textures.length; i++) {
            glBindTexture(TEXTURE_TARGETS[i][0], textures[i]);
        }
        glBindSampler(0, sampler);
        glActiveTexture(activeTexture);
        for (int i = 0; i < viewports.length; i++) {
            glViewportIndexedfv(i, viewports[i]);
            setEnabled(GL_SCISSOR_TEST, i, scissored[i]);
        }
        for (int i = 0; i < drawBuffers.length; i++) {
            int[] blend = drawBuffers[i].blend;
            int[] mask = drawBuffers[i].mask;
            setEnabled(GL_BLEND, i, drawBuffers[i].blends);
            glBlendFuncSeparatei(i, blend[0], blend[1], blend[2], blend[3]);
            glBlendEquationSeparatei(i, blend[4], blend[5]);
            glColorMaski(i, mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
        }
        for (int i = 0; i < capabilities.length; i++) {
            GlPipeline.setEnabled(capabilities[i], wasEnabled[i]);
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
        glUseProgram(program);
    }

    private static void setEnabled(int capability, int index, boolean enabled) {
        if (enabled) {
            glEnablei(capability, index);
        } else {
            glDisablei(capability, index);
        }
    }
}
