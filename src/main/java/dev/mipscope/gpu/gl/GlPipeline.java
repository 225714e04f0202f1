package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.gpu.gl.driver.DebugOutput;
import dev.mipscope.gpu.gl.driver.GlCalls;
import dev.mipscope.gpu.gl.driver.GlFeatures;
import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.PipelineDesc.Blend;
import dev.mipscope.gpu.resource.PipelineDesc.Cull;
import dev.mipscope.gpu.resource.PipelineDesc.Depth;
import org.lwjgl.opengl.GL43C;

/**
 * A linked program and the fixed state to set with it.
 *
 * @param drawIndexLocation the location of {@link GlslDialect#DRAW_INDEX}, or -1 if the program has none
 */
record GlPipeline(int program, int drawIndexLocation, PipelineDesc desc) {
    static GlPipeline create(PipelineDesc desc, GlFeatures features, DebugOutput debug) {
        GlslDialect dialect = new GlslDialect(features);
        int program = link(dialect.vertex(desc.vertexSource()), dialect.fragment(desc.fragmentSource()), desc.label());
        assignBindings(program, dialect);
        debug.label(GL43C.GL_PROGRAM, program, desc.label());
        return new GlPipeline(program, glGetUniformLocation(program, GlslDialect.DRAW_INDEX), desc);
    }

    void bind() {
        glUseProgram(program);
        Cull cull = desc.cull();
        GlCalls.setEnabled(GL_CULL_FACE, cull == Cull.BACK || cull == Cull.BACK_MIRRORED);
        glFrontFace(cull == Cull.BACK_MIRRORED || cull == Cull.NONE_MIRRORED ? GL_CW : GL_CCW);
        GlCalls.setEnabled(GL_DEPTH_TEST, desc.depth() != Depth.OFF);
        glDepthMask(desc.depth() == Depth.TEST_AND_WRITE);
        glDepthFunc(desc.depth() == Depth.EQUAL ? GL_EQUAL : GL_GEQUAL);
        GlCalls.setEnabled(GL_BLEND, desc.blend() == Blend.ALPHA || desc.blend() == Blend.ADDITIVE);
        int destinationFactor = desc.blend() == Blend.ADDITIVE ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA;
        glBlendFuncSeparate(GL_SRC_ALPHA, destinationFactor, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        GlCalls.setEnabled(GL_PROGRAM_POINT_SIZE, desc.topology() == PipelineDesc.Topology.POINTS);
        boolean color = desc.blend() != Blend.NO_COLOR;
        glColorMask(color, color, color, color);
    }

    /** Returns the topology as the mode of a draw call. */
    int mode() {
        return switch (desc.topology()) {
            case TRIANGLES -> GL_TRIANGLES;
            case LINES -> GL_LINES;
            case POINTS -> GL_POINTS;
        };
    }

    void delete() {
        glDeleteProgram(program);
    }

    private static void assignBindings(int program, GlslDialect dialect) {
        dialect.blockBindings.forEach((name, binding) -> {
            int block = glGetUniformBlockIndex(program, name);
            if (block != GL_INVALID_INDEX) {
                glUniformBlockBinding(program, block, binding);
            }
        });
        int previous = glGetInteger(GL_CURRENT_PROGRAM);
        glUseProgram(program);
        dialect.samplerBindings.forEach((name, unit) -> glUniform1i(glGetUniformLocation(program, name), unit));
        glUseProgram(previous);
    }

    private static int link(String vertexSource, String fragmentSource, String label) {
        int program = glCreateProgram();
        try {
            attach(program, GL_VERTEX_SHADER, vertexSource, label);
            attach(program, GL_FRAGMENT_SHADER, fragmentSource, label);
            glLinkProgram(program);
            if (glGetProgrami(program, GL_LINK_STATUS) == GL_FALSE) {
                throw rejected(label, glGetProgramInfoLog(program));
            }
            return program;
        } catch (IllegalStateException e) {
            glDeleteProgram(program);
            throw e;
        }
    }

    private static void attach(int program, int stage, String source, String label) {
        int shader = glCreateShader(stage);
        glShaderSource(shader, source);
        glCompileShader(shader);
        glAttachShader(program, shader);
        // An attached shader lives until its program is deleted.
        glDeleteShader(shader);
        if (glGetShaderi(shader, GL_COMPILE_STATUS) == GL_FALSE) {
            throw rejected(label, glGetShaderInfoLog(shader));
        }
    }

    private static IllegalStateException rejected(String label, String log) {
        return new IllegalStateException("the driver rejected the shaders of " + label + ": " + log.strip());
    }
}
