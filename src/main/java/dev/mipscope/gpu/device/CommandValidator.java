package dev.mipscope.gpu.device;

import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.command.Commands;
import dev.mipscope.gpu.command.DrawBatch;
import dev.mipscope.gpu.command.PassDesc;
import dev.mipscope.gpu.resource.BrokenRuleException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.DescriptorHeap;
import dev.mipscope.gpu.resource.DescriptorHeaps;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.gpu.resource.Usage;
import dev.mipscope.gpu.resource.ValidationRule;
import dev.mipscope.texture.MipChain;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks a command list before the device sees it, tracking resource states. A rejected list changes no state. */
final class CommandValidator implements Commands {
    private final ResourceTable resourceTable;
    private final FenceTimeline timeline;
    private final DrawState draws = new DrawState();

    // These are the transitions to undo if the list is rejected.
    private final List<TrackedResource<?>> transitioned = new ArrayList<>();
    private final List<@Nullable ResourceState> previousStates = new ArrayList<>();

    private DescriptorHeaps heaps = new DescriptorHeaps();
    private int constantAlignmentBytes;
    private String listLabel = "";
    private boolean inPass;

    CommandValidator(ResourceTable resourceTable, FenceTimeline timeline) {
        this.resourceTable = resourceTable;
        this.timeline = timeline;
    }

    void check(CommandList list, DescriptorHeaps descriptors, int alignmentBytes) {
        heaps = descriptors;
        constantAlignmentBytes = alignmentBytes;
        listLabel = list.label();
        inPass = false;
        draws.clear();
        try {
            list.replay(this);
            requireInPass(false, "the end of the list");
        } catch (BrokenRuleException e) {
            for (int i = transitioned.size() - 1; i >= 0; i--) {
                transitioned.get(i).state = previousStates.get(i);
            }
            throw e;
        } finally {
            transitioned.clear();
            previousStates.clear();
        }
    }

    @Override
    public void transition(TextureHandle texture, ResourceState state) {
        applyTransition(resourceTable.get(texture), state);
    }

    @Override
    public void transition(BufferHandle buffer, ResourceState state) {
        applyTransition(resourceTable.get(buffer), state);
    }

    @Override
    public void beginPass(PassDesc pass) {
        requireInPass(false, "beginPass");
        TextureDesc.Target color = attach(heaps.renderTargets(), pass.color(), ResourceState.RENDER_TARGET);
        TextureDesc.Target depth = attach(heaps.depthStencils(), pass.depth(), ResourceState.DEPTH_WRITE);
        if (color != null && depth != null && (!isSameSize(color, depth) || color.samples() != depth.samples())) {
            throw ValidationRule.SHAPES_DIFFER.broken(pass.label(), color + " " + depth);
        }
        inPass = true;
    }

    @Override
    public void endPass() {
        requireInPass(true, "endPass");
        inPass = false;
        draws.clear();
    }

    @Override
    public void setPipeline(PipelineHandle pipeline) {
        requireInPass(true, "setPipeline");
        draws.setPipeline(markUsed(resourceTable.get(pipeline)).desc);
    }

    @Override
    public void setVertexBuffer(BufferHandle buffer, int offsetBytes, int sizeBytes, int strideBytes) {
        draws.setVertices(read(buffer, offsetBytes, sizeBytes, "setVertexBuffer").label, sizeBytes, strideBytes);
    }

    @Override
    public void setIndexBuffer(BufferHandle buffer) {
        draws.setIndices(read(buffer, 0, 0, "setIndexBuffer").desc);
    }

    @Override
    public void setConstants(int binding, BufferHandle buffer, int offsetBytes, int sizeBytes) {
        String label = read(buffer, offsetBytes, sizeBytes, "setConstants").label;
        if (offsetBytes % constantAlignmentBytes != 0) {
            throw ValidationRule.CONSTANT_ALIGNMENT.broken(
                    label, "offset=" + offsetBytes + " unit=" + constantAlignmentBytes);
        }
    }

    @Override
    public void setTexture(int binding, Descriptor view, Descriptor sampler) {
        requireInPass(true, "setTexture");
        use(heaps.shaderResources().get(view), ResourceState.SHADER_READ, "setTexture");
        heaps.samplers().get(sampler);
    }

    @Override
    public void draw(int firstVertex, int vertexCount) {
        requireInPass(true, "draw");
        draws.checkDraw(firstVertex, vertexCount);
    }

    @Override
    public void drawIndexed(int firstIndex, int indexCount, int baseVertex) {
        requireInPass(true, "drawIndexed");
        draws.checkIndexedDraw(firstIndex, indexCount);
    }

    @Override
    public void drawBatch(BufferHandle vertices, int strideBytes, DrawBatch batch) {
        requireInPass(true, "drawBatch");
        draws.checkBatch(read(vertices, 0, 0, "drawBatch").desc, strideBytes, batch);
    }

    @Override
    public void uploadRows(
            TextureHandle texture, int level, int firstRow, int rowCount, BufferHandle source, int offsetBytes) {
        requireInPass(false, "uploadRows");
        TextureDesc desc = use(texture, ResourceState.COPY_DEST, "uploadRows");
        MipChain chain = chain(desc);
        ValidationRule.checkRange(desc.label(), level, 1, chain.mipCount());
        ValidationRule.checkRange(desc.label(), firstRow, rowCount, chain.blockRows(level));
        if (level > 0 && desc.usage().contains(Usage.AUTO_MIPMAP)) {
            throw ValidationRule.AUTO_MIPMAP_LEVEL.broken(desc.label(), "level=" + level);
        }
        read(source, offsetBytes, (long) rowCount * chain.rowBytes(level), "uploadRows");
    }

    @Override
    public void copyBuffer(BufferHandle source, int fromBytes, BufferHandle destination, int toBytes, int sizeBytes) {
        requireInPass(false, "copyBuffer");
        TrackedResource<BufferDesc> written =
                use(destination, ResourceState.COPY_DEST, toBytes, sizeBytes, "copyBuffer");
        if (!source.equals(destination)) {
            read(source, fromBytes, sizeBytes, "copyBuffer");
            return;
        }
        ValidationRule.checkRange(written.label, fromBytes, sizeBytes, written.sizeBytes);
        if (Math.abs(fromBytes - toBytes) < sizeBytes) {
            throw ValidationRule.COPY_OVERLAP.broken(
                    written.label, "from=" + fromBytes + " to=" + toBytes + " size=" + sizeBytes);
        }
    }

    @Override
    public void copySmallestLevels(TextureHandle source, TextureHandle destination, int mips) {
        requireInPass(false, "copySmallestLevels");
        MipChain from = chain(use(source, ResourceState.COPY_SOURCE, "copySmallestLevels"));
        TextureDesc written = use(destination, ResourceState.COPY_DEST, "copySmallestLevels");
        MipChain to = chain(written);
        ValidationRule.checkRange(written.label(), 0, mips, Math.min(from.mipCount(), to.mipCount()));
        if (mips > 0 && !from.smallest(mips).equals(to.smallest(mips))) {
            throw ValidationRule.SHAPES_DIFFER.broken(
                    written.label(), "source=" + from + " destination=" + to + " mips=" + mips);
        }
    }

    @Override
    public void resolve(TextureHandle source, TextureHandle destination) {
        requireInPass(false, "resolve");
        TextureDesc from = use(source, ResourceState.COPY_SOURCE, "resolve");
        TextureDesc to = use(destination, ResourceState.COPY_DEST, "resolve");
        if (!(from instanceof TextureDesc.Target multisampled
                && to instanceof TextureDesc.Target resolved
                && isSameSize(multisampled, resolved)
                && multisampled.format() == resolved.format()
                && !resolved.isMultisampled())) {
            throw ValidationRule.SHAPES_DIFFER.broken(to.label(), "source=" + from + " destination=" + to);
        }
    }

    @Override
    public void copyToBuffer(TextureHandle source, BufferHandle destination, int offsetBytes) {
        requireInPass(false, "copyToBuffer");
        TextureDesc from = use(source, ResourceState.COPY_SOURCE, "copyToBuffer");
        if (!(from instanceof TextureDesc.Target target
                && target.format() == TextureDesc.TargetFormat.RG32UI
                && !target.isMultisampled())) {
            throw ValidationRule.SHAPES_DIFFER.broken(from.label(), "not a single-sample RG32UI target");
        }
        use(destination, ResourceState.COPY_DEST, offsetBytes, from.sizeBytes(), "copyToBuffer");
    }

    @Override
    public void copyToWindow(TextureHandle source) {
        requireInPass(false, "copyToWindow");
        use(source, ResourceState.PRESENT, "copyToWindow");
    }

    private void applyTransition(TrackedResource<?> resource, ResourceState state) {
        requireInPass(false, "transition");
        if (!resource.canEnter(state)) {
            throw ValidationRule.STATE_NOT_ALLOWED.broken(resource.label, "state=" + state);
        }
        transitioned.add(markUsed(resource));
        previousStates.add(resource.state);
        resource.state = state;
    }

    private TextureDesc.@Nullable Target attach(
            DescriptorHeap<TextureHandle> heap, @Nullable Descriptor view, ResourceState state) {
        return view == null ? null : (TextureDesc.Target) use(heap.get(view), state, "beginPass");
    }

    private TextureDesc use(TextureHandle texture, ResourceState state, String command) {
        TrackedResource<TextureDesc> resource = resourceTable.get(texture);
        resource.requireState(state, command);
        return markUsed(resource).desc;
    }

    private TrackedResource<BufferDesc> use(
            BufferHandle buffer, ResourceState state, long offsetBytes, long sizeBytes, String command) {
        TrackedResource<BufferDesc> resource = resourceTable.get(buffer);
        resource.requireState(state, command);
        ValidationRule.checkRange(resource.label, offsetBytes, sizeBytes, resource.sizeBytes);
        return markUsed(resource);
    }

    private TrackedResource<BufferDesc> read(BufferHandle buffer, long offsetBytes, long sizeBytes, String command) {
        return use(buffer, ResourceState.GENERIC_READ, offsetBytes, sizeBytes, command);
    }

    private <D> TrackedResource<D> markUsed(TrackedResource<D> resource) {
        resource.lastUseFence = timeline.currentFence();
        resource.lastUseFrame = timeline.frame();
        return resource;
    }

    private void requireInPass(boolean expected, String command) {
        if (inPass != expected) {
            throw ValidationRule.PASS_ORDER.broken(
                    listLabel, command + (inPass ? " inside a pass" : " outside a pass"));
        }
    }

    private static MipChain chain(TextureDesc desc) {
        if (desc instanceof TextureDesc.Sampled sampled) {
            return sampled.chain();
        }
        throw ValidationRule.SHAPES_DIFFER.broken(desc.label(), "a target has no levels to copy");
    }

    private static boolean isSameSize(TextureDesc.Target one, TextureDesc.Target other) {
        return one.width() == other.width() && one.height() == other.height();
    }
}
