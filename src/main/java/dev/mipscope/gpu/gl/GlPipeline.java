package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL45C.*;

import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.PipelineDesc.Attribute;
import dev.mipscope.gpu.resource.PipelineDesc.Blend;
import dev.mipscope.gpu.resource.PipelineDesc.ComponentType;
import dev.mipscope.gpu.resource.PipelineDesc.Cull;
import dev.mipscope.gpu.resource.PipelineDesc.Depth;

/** A linked program, a vertex array that holds its vertex format, and the fixed state to set with them. */
record GlPipeline(int program, int vertexArray, PipelineDesc desc) {
    static GlPipeline create(PipelineDesc desc) {
        int program = link(desc);
        int vertexArray = glCreateVertexArrays();
        for (int location = 0; location < desc.attributes().size(); location++) {
            Attribute attribute = desc.attributes().get(location);
            boolean normalized = attribute.type() == ComponentType.UNORM8;
            int type = normalized ? GL_UNSIGNED_BYTE : GL_FLOAT;
            glEnableVertexArrayAttrib(vertexArray, location);
            glVertexArrayAttribFormat(
                    vertexArray, location, attribute.components(), type, normalized, attribute.offsetBytes());
            glVertexArrayAttribBinding(vertexArray, location, 0);
        }
        DebugOutput.label(GL_PROGRAM, program, desc.label());
        DebugOutput.label(GL_VERTEX_ARRAY, vertexArray, desc.label());
        return new GlPipeline(program, vertexArray, desc);
    }

    void bind() {
        glUseProgram(program);
        glBindVertexArray(vertexArray);
        Cull cull = desc.cull();
        setEnabled(GL_CULL_FACE, cull == Cull.BACK || cull == Cull.BACK_MIRRORED);
        glFrontFace(cull == Cull.BACK_MIRRORED || cull == Cull.NONE_MIRRORED ? GL_CW : GL_CCW);
        setEnabled(GL_DEPTH_TEST, desc.depth() != Depth.OFF);
        glDepthMask(desc.depth() == Depth.TEST_AND_WRITE);
        glDepthFunc(desc.depth() == Depth.EQUAL ? GL_EQUAL : GL_GEQUAL);
        setEnabled(GL_BLEND, desc.blend() == Blend.ALPHA || desc.blend() == Blend.ADDITIVE);
        int destinationFactor = desc.blend() == Blend.ADDITIVE ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA;
        glBlendFuncSeparate(GL_SRC_ALPHA, destinationFactor, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        setEnabled(GL_PROGRAM_POINT_SIZE, desc.topology() == PipelineDesc.Topology.POINTS);
        boolean color = desc.blend() != Blend.NO_COLOR;
        glColorMask(color, color, color, color);
    }

    /** Detaches the buffers, because a vertex array keeps even deleted buffers alive. */
    void releaseBuffers() {
        glVertexArrayVertexBuffer(vertexArray, 0, 0, 0, 0);
        glVertexArrayElementBuffer(vertexArray, 0);
    }

    int mode() {
        return switch (desc.topology()) {
            case TRIANGLES -> GL_TRIANGLES;
            case LINES -> GL_LINES;
            case POINTS -> GL_POINTS;
        };
    }

    void delete() {
        glDeleteProgram(program);
        glDeleteVertexArrays(vertexArray);
    }

    static void setEnabled(int capability, boolean enabled) {
        if (enabled) {
            glEnable(capability);
        } else {
            glDisable(capability);
        }
    }

    private static int link(PipelineDesc desc) {
        int program = glCreateProgram();
        try {
            attach(program, GL_VERTEX_SHADER, desc.vertexSource(), desc.label());
            attach(program, GL_FRAGMENT_SHADER, desc.fragmentSource(), desc.label());
            glLinkProgram(program);
            if (glGetProgrami(program, GL_LINK_STATUS) == GL_FALSE) {
                throw rejected(desc.label(), glGetProgramInfoLog(program));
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
