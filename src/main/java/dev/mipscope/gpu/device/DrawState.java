package dev.mipscope.gpu.device;

import dev.mipscope.gpu.command.DrawBatch;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.ValidationRule;
import org.jspecify.annotations.Nullable;

/** The bound pipeline and buffers, against which the {@link CommandValidator} checks the next draw. */
final class DrawState {
    private @Nullable PipelineDesc pipeline;

    /** The label of the bound vertex buffer, or null if there is none. */
    private @Nullable String vertexLabel;

    private int vertexCount;
    private @Nullable BufferDesc indices;

    void clear() {
        pipeline = null;
        vertexLabel = null;
        indices = null;
    }

    void setPipeline(PipelineDesc desc) {
        clear();
        pipeline = desc;
    }

    void setVertices(String label, int sizeBytes, int strideBytes) {
        PipelineDesc current = requirePipeline("setVertexBuffer");
        if (strideBytes != current.strideBytes() || strideBytes < 1 || sizeBytes % strideBytes != 0) {
            throw ValidationRule.VERTEX_FORMAT.broken(
                    label,
                    "sizeBytes=" + sizeBytes + " strideBytes=" + strideBytes + " pipeline=" + current.label()
                            + " itsStrideBytes=" + current.strideBytes());
        }
        vertexLabel = label;
        vertexCount = sizeBytes / strideBytes;
    }

    void setIndices(BufferDesc buffer) {
        requirePipeline("setIndexBuffer");
        indices = buffer;
    }

    void checkDraw(int firstVertex, int count) {
        requireVertices("draw");
        if (vertexLabel != null) {
            ValidationRule.checkRange(vertexLabel, firstVertex, count, vertexCount);
        }
    }

    void checkIndexedDraw(int firstIndex, int count) {
        requireVertices("drawIndexed");
        if (indices == null) {
            throw ValidationRule.DRAW_INCOMPLETE.broken(
                    requirePipeline("drawIndexed").label(), "no index buffer");
        }
        ValidationRule.checkRange(indices.label(), firstIndex, count, indices.sizeBytes() / Integer.BYTES);
    }

    void checkBatch(BufferDesc vertices, int strideBytes, DrawBatch batch) {
        for (int i = 0; i < batch.size(); i++) {
            ValidationRule.checkRange(
                    vertices.label(), batch.vertexOffsetBytes(i), batch.vertexBytes(i), vertices.sizeBytes());
            setVertices(vertices.label(), batch.vertexBytes(i), strideBytes);
            checkIndexedDraw(batch.firstIndex(i), batch.indexCount(i));
        }
        vertexLabel = null;
    }

    private void requireVertices(String command) {
        PipelineDesc current = requirePipeline(command);
        if (vertexLabel == null && !current.attributes().isEmpty()) {
            throw ValidationRule.DRAW_INCOMPLETE.broken(current.label(), "no vertex buffer");
        }
    }

    private PipelineDesc requirePipeline(String command) {
        if (pipeline == null) {
            throw ValidationRule.DRAW_INCOMPLETE.broken(command, "no pipeline");
        }
        return pipeline;
    }
}
