package dev.mipscope.gpu.none;

import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.command.Commands;
import dev.mipscope.gpu.command.DrawBatch;
import dev.mipscope.gpu.command.PassDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.DescriptorHeaps;
import dev.mipscope.gpu.resource.HandleTable;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Carries out the copies between buffers, and tells the {@link HazardTracker} what every command reads and writes. */
final class SimulatedCommands implements Commands {
    private final HandleTable<BufferHandle, ByteBuffer> buffers;
    private final HandleTable<TextureHandle, TextureDesc> textures;
    private final HazardTracker hazards;
    private @Nullable DescriptorHeaps descriptors;
    private @Nullable BufferHandle indices;

    SimulatedCommands(
            HandleTable<BufferHandle, ByteBuffer> buffers,
            HandleTable<TextureHandle, TextureDesc> textures,
            HazardTracker hazards) {
        this.buffers = buffers;
        this.textures = textures;
        this.hazards = hazards;
    }

    void execute(CommandList list, DescriptorHeaps heaps) {
        descriptors = heaps;
        list.replay(this);
    }

    @Override
    public void transition(TextureHandle texture, ResourceState state) {
        hazards.markInUse(texture);
    }

    @Override
    public void transition(BufferHandle buffer, ResourceState state) {
        hazards.markInUse(buffer);
    }

    @Override
    public void beginPass(PassDesc pass) {
        if (pass.color() != null) {
            hazards.markInUse(heaps().renderTargets().get(pass.color()));
        }
        if (pass.depth() != null) {
            hazards.markInUse(heaps().depthStencils().get(pass.depth()));
        }
    }

    @Override
    public void endPass() {}

    @Override
    public void setPipeline(PipelineHandle pipeline) {}

    @Override
    public void setVertexBuffer(BufferHandle buffer, int offsetBytes, int sizeBytes, int strideBytes) {
        markInUse("setVertexBuffer", buffer, offsetBytes, sizeBytes);
    }

    @Override
    public void setIndexBuffer(BufferHandle buffer) {
        indices = buffer;
    }

    @Override
    public void setConstants(int binding, BufferHandle buffer, int offsetBytes, int sizeBytes) {
        markInUse("setConstants", buffer, offsetBytes, sizeBytes);
    }

    @Override
    public void setTexture(int binding, Descriptor view, Descriptor sampler) {
        hazards.markInUse(heaps().shaderResources().get(view));
    }

    @Override
    public void draw(int firstVertex, int vertexCount) {}

    @Override
    public void drawIndexed(int firstIndex, int indexCount, int baseVertex) {
        markInUse(
                "drawIndexed", Objects.requireNonNull(indices), firstIndex * Integer.BYTES, indexCount * Integer.BYTES);
    }

    @Override
    public void drawBatch(BufferHandle vertices, int strideBytes, DrawBatch draws) {
        for (int i = 0; hazards.isWatching() && i < draws.size(); i++) {
            markInUse("drawBatch", vertices, draws.vertexOffsetBytes(i), draws.vertexBytes(i));
            drawIndexed(draws.firstIndex(i), draws.indexCount(i), 0);
        }
    }

    @Override
    public void uploadRows(
            TextureHandle texture, int level, int firstRow, int rowCount, BufferHandle source, int offsetBytes) {
        int rowBytes = ((TextureDesc.Sampled) textures.get(texture)).chain().rowBytes(level);
        hazards.markInUse(texture);
        markInUse("uploadRows", source, offsetBytes, rowCount * rowBytes);
    }

    @Override
    public void copyBuffer(BufferHandle source, int fromBytes, BufferHandle destination, int toBytes, int sizeBytes) {
        ByteBuffer from = buffers.get(source).duplicate().clear();
        ByteBuffer to = buffers.get(destination).duplicate().clear();
        hazards.writeInOrder(destination, toBytes, sizeBytes, () -> to.put(toBytes, from, fromBytes, sizeBytes));
        markInUse("copyBuffer", source, fromBytes, sizeBytes);
        markInUse("copyBuffer", destination, toBytes, sizeBytes);
    }

    @Override
    public void copySmallestLevels(TextureHandle source, TextureHandle destination, int mips) {
        hazards.markInUse(source);
        hazards.markInUse(destination);
    }

    @Override
    public void resolve(TextureHandle source, TextureHandle destination) {
        hazards.markInUse(source);
        hazards.markInUse(destination);
    }

    @Override
    public void copyToBuffer(TextureHandle source, BufferHandle destination, int offsetBytes) {
        hazards.markInUse(source);
        hazards.markInUse(destination);
    }

    @Override
    public void copyToWindow(TextureHandle source) {
        throw new UnsupportedOperationException("the none device has no window");
    }

    private void markInUse(String command, BufferHandle buffer, int offsetBytes, int sizeBytes) {
        hazards.markInUse(command, buffer, buffers.get(buffer), offsetBytes, sizeBytes);
    }

    private DescriptorHeaps heaps() {
        return Objects.requireNonNull(descriptors);
    }
}
