package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.PipelineDesc.Attribute;
import dev.mipscope.gpu.resource.PipelineDesc.ComponentType;
import java.util.List;

/**
 * The one vertex array that every draw uses. Its attribute pointers are set again only when the buffer, offset, stride
 * or format changes.
 */
final class VertexInput {
    private static final int NONE = 0;

    private int vertexArray = NONE;
    private List<Attribute> format = List.of();
    private int buffer = NONE;
    private int offsetBytes;
    private int strideBytes;

    /** Binds the vertex array, with the attributes that a pipeline reads. */
    void bind(PipelineDesc pipeline) {
        if (vertexArray == NONE) {
            vertexArray = glGenVertexArrays();
        }
        glBindVertexArray(vertexArray);
        List<Attribute> wanted = pipeline.attributes();
        if (hasFormat(wanted)) {
            return;
        }
        for (int location = format.size(); location < wanted.size(); location++) {
            glEnableVertexAttribArray(location);
        }
        for (int location = wanted.size(); location < format.size(); location++) {
            glDisableVertexAttribArray(location);
        }
        format = wanted;
        buffer = NONE;
    }

    void setVertices(int newBuffer, int newOffsetBytes, int newStrideBytes) {
        if (newBuffer == buffer && newOffsetBytes == offsetBytes && newStrideBytes == strideBytes) {
            return;
        }
        buffer = newBuffer;
        offsetBytes = newOffsetBytes;
        strideBytes = newStrideBytes;
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        for (int location = 0; location < format.size(); location++) {
            Attribute attribute = format.get(location);
            boolean normalized = attribute.type() == ComponentType.UNORM8;
            int type = normalized ? GL_UNSIGNED_BYTE : GL_FLOAT;
            long firstByte = (long) offsetBytes + attribute.offsetBytes();
            glVertexAttribPointer(location, attribute.components(), type, normalized, strideBytes, firstByte);
        }
    }

    /** Deletes the vertex array, which would keep even deleted buffers alive. The next draw makes another. */
    void release() {
        if (vertexArray != NONE) {
            glDeleteVertexArrays(vertexArray);
            vertexArray = NONE;
            format = List.of();
            buffer = NONE;
        }
    }

    /** Compares by index, because a list's own comparison allocates an iterator. */
    private boolean hasFormat(List<Attribute> attributes) {
        boolean same = attributes.size() == format.size();
        for (int i = 0; same && i < format.size(); i++) {
            same = attributes.get(i).equals(format.get(i));
        }
        return same;
    }
}
