package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.api.TextureShape;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.command.Commands;
import dev.mipscope.gpu.command.DrawBatch;
import dev.mipscope.gpu.command.PassDesc;
import dev.mipscope.gpu.gl.driver.DebugOutput;
import dev.mipscope.gpu.gl.driver.GlFeatures;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.DescriptorHeap;
import dev.mipscope.gpu.resource.DescriptorHeaps;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.gpu.resource.Usage;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Executes validated commands as OpenGL calls. OpenGL itself orders draws, copies and coherent mappings, so state
 * transitions need no barriers.
 */
final class GlCommands implements Commands, AutoCloseable {
    private final GlResources resources;
    private final GlCopies copies;
    private final PassState passState;
    private final MultiDraw multiDraw;
    private final VertexInput vertexInput = new VertexInput();

    /** The auto-mipmap textures whose level 0 has changed. Their mips are made at the transition that ends the upload. */
    private final Set<TextureHandle> staleMips = new HashSet<>();

    private @Nullable DescriptorHeaps descriptors;
    private @Nullable GlPipeline pipeline;
    private boolean inPass;
    private int usedTextureUnits;
    private boolean hasBoundLayeredTexture;

    GlCommands(GlResources resources, GlFeatures features, DebugOutput debug) {
        this.resources = resources;
        this.copies = new GlCopies(features, resources.framebuffers(), resources.mirrors());
        this.passState = new PassState(features, debug);
        this.multiDraw = new MultiDraw(features);
    }

    void execute(CommandList list, DescriptorHeaps heaps) {
        descriptors = heaps;
        try {
            list.replay(this);
        } finally {
            if (inPass) {
                endPass();
            }
        }
    }

    /** Lets go of the buffers that draws have read, so that the driver can free deleted ones. */
    void releaseBuffers() {
        vertexInput.release();
    }

    @Override
    public void close() {
        vertexInput.release();
        multiDraw.release();
    }

    @Override
    public void transition(TextureHandle texture, ResourceState state) {
        if (state != ResourceState.UNDEFINED && state != ResourceState.COPY_DEST && staleMips.remove(texture)) {
            copies.generateMips(texture(texture));
        }
    }

    @Override
    public void transition(BufferHandle buffer, ResourceState state) {}

    @Override
    public void beginPass(PassDesc pass) {
        GlTexture color = attachment(heaps().renderTargets(), pass.color());
        GlTexture depth = attachment(heaps().depthStencils(), pass.depth());
        GlTexture either = Objects.requireNonNull(color != null ? color : depth, "a pass needs a target");
        passState.begin(pass.label(), resources.framebuffers().get(color, depth), either.asTarget());
        inPass = true;
        if (pass.clears() && color != null) {
            passState.clearColor(color.asTarget().format());
        }
        if (pass.clears() && depth != null) {
            passState.clearDepth();
        }
    }

    @Override
    public void endPass() {
        // A target that stayed bound for sampling would make a feedback loop of the next pass that draws into it.
        for (int unit = 0; unit < usedTextureUnits; unit++) {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(GL_TEXTURE_2D, 0);
            if (hasBoundLayeredTexture) {
                // A deleted texture's memory is not freed while it is bound.
                glBindTexture(GL_TEXTURE_CUBE_MAP, 0);
                glBindTexture(GL_TEXTURE_2D_ARRAY, 0);
            }
            glBindSampler(unit, 0);
        }
        usedTextureUnits = 0;
        hasBoundLayeredTexture = false;
        pipeline = null;
        inPass = false;
        passState.end();
    }

    @Override
    public void setPipeline(PipelineHandle handle) {
        pipeline = resources.pipelines().get(handle);
        pipeline.bind();
        vertexInput.bind(pipeline.desc());
    }

    @Override
    public void setVertexBuffer(BufferHandle buffer, int offsetBytes, int sizeBytes, int strideBytes) {
        vertexInput.setVertices(buffer(buffer).name(), offsetBytes, strideBytes);
    }

    @Override
    public void setIndexBuffer(BufferHandle buffer) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer(buffer).name());
    }

    @Override
    public void setConstants(int binding, BufferHandle buffer, int offsetBytes, int sizeBytes) {
        glBindBufferRange(GL_UNIFORM_BUFFER, binding, buffer(buffer).name(), offsetBytes, sizeBytes);
    }

    @Override
    public void setTexture(int binding, Descriptor view, Descriptor sampler) {
        glActiveTexture(GL_TEXTURE0 + binding);
        GlTexture texture = texture(heaps().shaderResources().get(view));
        glBindTexture(texture.glTarget(), texture.name());
        if (texture.shape() != TextureShape.FLAT) {
            // Only the viewer draws with these, so no host's state is changed.
            glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
            hasBoundLayeredTexture = true;
        }
        glBindSampler(binding, resources.samplers().get(heaps().samplers().get(sampler)));
        usedTextureUnits = Math.max(usedTextureUnits, binding + 1);
    }

    @Override
    public void draw(int firstVertex, int vertexCount) {
        glDrawArrays(pipeline().mode(), firstVertex, vertexCount);
    }

    @Override
    public void drawIndexed(int firstIndex, int indexCount, int baseVertex) {
        glDrawElementsBaseVertex(
                pipeline().mode(), indexCount, GL_UNSIGNED_INT, (long) firstIndex * Integer.BYTES, baseVertex);
    }

    @Override
    public void drawBatch(BufferHandle vertices, int strideBytes, DrawBatch draws) {
        if (draws.size() > 0) {
            // Batches from one buffer get the same binding, so the driver sees no state change.
            setVertexBuffer(vertices, draws.vertexOffsetBytes(0) % strideBytes, 0, strideBytes);
            multiDraw.draw(pipeline(), strideBytes, draws);
        }
    }

    @Override
    public void uploadRows(
            TextureHandle texture, int level, int firstRow, int rowCount, BufferHandle source, int offsetBytes) {
        copies.uploadRows(texture(texture), level, firstRow, rowCount, buffer(source), offsetBytes);
        if (texture(texture).desc().usage().contains(Usage.AUTO_MIPMAP)) {
            staleMips.add(texture);
        }
    }

    @Override
    public void copyBuffer(BufferHandle source, int fromBytes, BufferHandle destination, int toBytes, int sizeBytes) {
        copies.copyBuffer(buffer(source), fromBytes, buffer(destination), toBytes, sizeBytes);
    }

    @Override
    public void copySmallestLevels(TextureHandle source, TextureHandle destination, int mips) {
        copies.copySmallestLevels(texture(source), texture(destination), mips);
    }

    @Override
    public void resolve(TextureHandle source, TextureHandle destination) {
        copies.resolve(texture(source), texture(destination));
    }

    @Override
    public void copyToBuffer(TextureHandle source, BufferHandle destination, int offsetBytes) {
        copies.copyToBuffer(texture(source), buffer(destination), offsetBytes);
    }

    @Override
    public void copyToWindow(TextureHandle source) {
        copies.copyToWindow(texture(source));
    }

    private @Nullable GlTexture attachment(DescriptorHeap<TextureHandle> heap, @Nullable Descriptor descriptor) {
        return descriptor == null ? null : texture(heap.get(descriptor));
    }

    private GlTexture texture(TextureHandle handle) {
        return resources.textures().get(handle);
    }

    private GlBuffer buffer(BufferHandle handle) {
        return resources.buffers().get(handle);
    }

    private DescriptorHeaps heaps() {
        return Objects.requireNonNull(descriptors);
    }

    private GlPipeline pipeline() {
        return Objects.requireNonNull(pipeline);
    }
}
