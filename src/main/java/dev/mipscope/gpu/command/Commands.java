package dev.mipscope.gpu.command;

import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureHandle;

/**
 * The GPU's commands, which a {@link CommandList} records and a device executes. Transitions, uploads, copies and
 * resolves must be outside a render pass.
 */
public interface Commands {
    /** Puts a texture into the state that later commands need. It may already be in that state. */
    void transition(TextureHandle texture, ResourceState state);

    void transition(BufferHandle buffer, ResourceState state);

    /** Starts a pass. Draw state does not carry over from one pass to the next. */
    void beginPass(PassDesc pass);

    void endPass();

    /**
     * Binds a pipeline. Vertex and index buffers must be set again afterwards, but constants and textures stay bound.
     */
    void setPipeline(PipelineHandle pipeline);

    /** Binds vertices, whose stride must match the pipeline's. */
    void setVertexBuffer(BufferHandle buffer, int offsetBytes, int sizeBytes, int strideBytes);

    /** Binds a buffer of 32-bit indices. */
    void setIndexBuffer(BufferHandle buffer);

    void setConstants(int binding, BufferHandle buffer, int offsetBytes, int sizeBytes);

    void setTexture(int binding, Descriptor view, Descriptor sampler);

    void draw(int firstVertex, int vertexCount);

    void drawIndexed(int firstIndex, int indexCount, int baseVertex);

    /**
     * Issues indexed draws whose vertices lie whole strides apart in one buffer. The vertex shader tells them apart by
     * {@code gl_DrawID}. The vertex buffer must be set again before the next plain draw.
     */
    void drawBatch(BufferHandle vertices, int strideBytes, DrawBatch draws);

    /**
     * Copies rows that are tightly packed in a buffer into one level of a texture. In a compressed format a row is a
     * row of blocks. The rows of a cube map or an array run on from one layer to the next.
     */
    void uploadRows(TextureHandle texture, int level, int firstRow, int rowCount, BufferHandle source, int offsetBytes);

    void copyBuffer(BufferHandle source, int fromBytes, BufferHandle destination, int toBytes, int sizeBytes);

    /** Copies the smallest {@code mips} levels between mip chains that differ only in their larger levels. */
    void copySmallestLevels(TextureHandle source, TextureHandle destination, int mips);

    /** Copies a colour target to a single-sample one of the same size, averaging its samples. */
    void resolve(TextureHandle source, TextureHandle destination);

    /** Copies the texels of a single-sample RG32UI target to a buffer, bottom row first. */
    void copyToBuffer(TextureHandle source, BufferHandle destination, int offsetBytes);

    /** Copies a single-sample colour target to the window's back buffer, which has the same size. */
    void copyToWindow(TextureHandle source);
}
