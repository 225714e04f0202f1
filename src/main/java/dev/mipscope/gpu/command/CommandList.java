package dev.mipscope.gpu.command;

import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.gpu.resource.ValidationRule;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Commands recorded for a later {@code Gpu.submit}. Recording touches no device, so any thread may do it, and it
 * allocates nothing once the allocators have grown. The first thread to record owns the list until it closes or submits
 * it.
 */
public final class CommandList implements Commands {
    private enum Op {
        TRANSITION_TEXTURE,
        TRANSITION_BUFFER,
        BEGIN_PASS,
        END_PASS,
        SET_PIPELINE,
        SET_VERTEX_BUFFER,
        SET_INDEX_BUFFER,
        SET_CONSTANTS,
        SET_INLINE_CONSTANTS,
        SET_TEXTURE,
        DRAW,
        DRAW_INDEXED,
        DRAW_BATCH,
        UPLOAD_ROWS,
        COPY_BUFFER,
        COPY_SMALLEST_LEVELS,
        RESOLVE,
        COPY_TO_BUFFER,
        COPY_TO_WINDOW
    }

    /**
     * The most used allocators that are kept for reuse. Loading can submit one list thousands of times between two
     * fences, but no later frame needs so many.
     */
    private static final int MAX_ALLOCATORS_KEPT = 256;

    /** This list's earlier allocators, oldest first. A list reuses only its own, so they soon grow large enough. */
    private final ArrayDeque<CommandAllocator> usedAllocators = new ArrayDeque<>();

    private final String label;
    private final DrawBatch replayedBatch = new DrawBatch();
    private final AtomicReference<@Nullable Thread> recorder = new AtomicReference<>();
    private volatile boolean closed;
    private CommandAllocator allocator = new CommandAllocator();

    // These say where the constants of the recording were placed for its submission.
    private @Nullable BufferHandle constantBuffer;
    private int constantOffsetBytes;

    // These are the read positions of a replay.
    private int nextObject;
    private int nextNumber;

    // These describe the open batch, which the next draw may join. Any other command ends the batch.
    private @Nullable BufferHandle batchVertices;
    private int batchStrideBytes;
    private int batchOffsetBytes;
    private int batchBinding;
    private int batchConstantFloats;
    private int batchSizeIndex;

    public CommandList() {
        this("a command list");
    }

    public CommandList(String label) {
        this.label = label;
    }

    @Override
    public void transition(TextureHandle texture, ResourceState state) {
        start(Op.TRANSITION_TEXTURE).put(texture).put(state);
        allocator.transitions++;
    }

    @Override
    public void transition(BufferHandle buffer, ResourceState state) {
        start(Op.TRANSITION_BUFFER).put(buffer).put(state);
        allocator.transitions++;
    }

    @Override
    public void beginPass(PassDesc pass) {
        start(Op.BEGIN_PASS).put(pass);
        allocator.passes++;
    }

    /** Continues a pass that an earlier list ended. It clears nothing, and statistics count the two as one pass. */
    public void resumePass(PassDesc pass) {
        start(Op.BEGIN_PASS).put(pass.resumed());
    }

    @Override
    public void endPass() {
        start(Op.END_PASS);
    }

    @Override
    public void setPipeline(PipelineHandle pipeline) {
        start(Op.SET_PIPELINE).put(pipeline);
    }

    @Override
    public void setVertexBuffer(BufferHandle buffer, int offsetBytes, int sizeBytes, int strideBytes) {
        start(Op.SET_VERTEX_BUFFER)
                .put(buffer)
                .putInt(offsetBytes)
                .putInt(sizeBytes)
                .putInt(strideBytes);
    }

    @Override
    public void setIndexBuffer(BufferHandle buffer) {
        start(Op.SET_INDEX_BUFFER).put(buffer);
    }

    @Override
    public void setConstants(int binding, BufferHandle buffer, int offsetBytes, int sizeBytes) {
        start(Op.SET_CONSTANTS).putInt(binding).put(buffer).putInt(offsetBytes).putInt(sizeBytes);
    }

    /** Binds a copy of std140 values. The copy is stored in the list, so recording needs no device. */
    public void setConstants(int binding, float[] values) {
        setInlineConstants(binding, values, values.length);
    }

    @Override
    public void setTexture(int binding, Descriptor view, Descriptor sampler) {
        start(Op.SET_TEXTURE).putInt(binding).put(view).put(sampler);
    }

    @Override
    public void draw(int firstVertex, int vertexCount) {
        start(Op.DRAW).putInt(firstVertex).putInt(vertexCount);
        allocator.draws++;
    }

    @Override
    public void drawIndexed(int firstIndex, int indexCount, int baseVertex) {
        start(Op.DRAW_INDEXED).putInt(firstIndex).putInt(indexCount).putInt(baseVertex);
        allocator.draws++;
    }

    @Override
    public void drawBatch(BufferHandle vertices, int strideBytes, DrawBatch draws) {
        startBatch(vertices, strideBytes);
        for (int i = 0; i < draws.size(); i++) {
            allocator.addDraw(
                    batchSizeIndex,
                    draws.vertexOffsetBytes(i),
                    draws.vertexBytes(i),
                    draws.firstIndex(i),
                    draws.indexCount(i));
        }
    }

    /**
     * Records an indexed draw with its own constants. It joins the previous draw's batch if no command came between
     * them and their vertices are whole strides apart in one buffer.
     *
     * @param binding the binding of a block that holds {@link DrawBatch#MOST_DRAWS} elements, one per draw
     * @param constants this draw's element, in std140 layout
     */
    public void drawBatched(
            int binding,
            float[] constants,
            BufferHandle vertices,
            int offsetBytes,
            int sizeBytes,
            int strideBytes,
            int firstIndex,
            int indexCount) {
        boolean joinsBatch = vertices.equals(batchVertices)
                && strideBytes == batchStrideBytes
                && binding == batchBinding
                && constants.length == batchConstantFloats
                && allocator.number(batchSizeIndex) < DrawBatch.MOST_DRAWS
                && (offsetBytes - batchOffsetBytes) % strideBytes == 0;
        if (joinsBatch) {
            claimForThisThread();
            allocator.appendConstants(constants);
        } else {
            setInlineConstants(binding, constants, DrawBatch.MOST_DRAWS * constants.length);
            startBatch(vertices, strideBytes);
            // A stride of 0 would divide by zero above. The validator rejects it later.
            batchVertices = strideBytes == 0 ? null : vertices;
            batchStrideBytes = strideBytes;
            batchOffsetBytes = offsetBytes;
            batchBinding = binding;
            batchConstantFloats = constants.length;
        }
        allocator.addDraw(batchSizeIndex, offsetBytes, sizeBytes, firstIndex, indexCount);
    }

    @Override
    public void uploadRows(
            TextureHandle texture, int level, int firstRow, int rowCount, BufferHandle source, int offsetBytes) {
        start(Op.UPLOAD_ROWS).put(texture).putInt(level).putInt(firstRow).putInt(rowCount);
        put(source).putInt(offsetBytes);
    }

    @Override
    public void copyBuffer(BufferHandle source, int fromBytes, BufferHandle destination, int toBytes, int sizeBytes) {
        start(Op.COPY_BUFFER)
                .put(source)
                .putInt(fromBytes)
                .put(destination)
                .putInt(toBytes)
                .putInt(sizeBytes);
    }

    /** Records a copy between the transitions that it needs, for a destination that is in GENERIC_READ before and after. */
    public void copyIntoReadable(
            BufferHandle source, int fromBytes, BufferHandle destination, int toBytes, int sizeBytes) {
        transition(destination, ResourceState.COPY_DEST);
        copyBuffer(source, fromBytes, destination, toBytes, sizeBytes);
        transition(destination, ResourceState.GENERIC_READ);
    }

    @Override
    public void copySmallestLevels(TextureHandle source, TextureHandle destination, int mips) {
        start(Op.COPY_SMALLEST_LEVELS).put(source).put(destination).putInt(mips);
    }

    @Override
    public void resolve(TextureHandle source, TextureHandle destination) {
        start(Op.RESOLVE).put(source).put(destination);
    }

    @Override
    public void copyToBuffer(TextureHandle source, BufferHandle destination, int offsetBytes) {
        start(Op.COPY_TO_BUFFER).put(source).put(destination).putInt(offsetBytes);
    }

    @Override
    public void copyToWindow(TextureHandle source) {
        start(Op.COPY_TO_WINDOW).put(source);
    }

    /** Ends the recording, so that the device's thread may submit what another thread recorded. */
    public void close() {
        if (!closed) {
            claimForThisThread();
            closed = true;
            batchVertices = null;
        }
    }

    /** Replays the recorded commands to {@code target}, in order. Devices call this during submission. */
    public void replay(Commands target) {
        nextObject = 0;
        nextNumber = 0;
        while (nextObject < allocator.objects.size()) {
            switch (take(Op.class)) {
                case TRANSITION_TEXTURE -> target.transition(texture(), take(ResourceState.class));
                case TRANSITION_BUFFER -> target.transition(buffer(), take(ResourceState.class));
                case BEGIN_PASS -> target.beginPass(take(PassDesc.class));
                case END_PASS -> target.endPass();
                case SET_PIPELINE -> target.setPipeline(take(PipelineHandle.class));
                case SET_VERTEX_BUFFER -> target.setVertexBuffer(buffer(), number(), number(), number());
                case SET_INDEX_BUFFER -> target.setIndexBuffer(buffer());
                case SET_CONSTANTS -> target.setConstants(number(), buffer(), number(), number());
                case SET_INLINE_CONSTANTS ->
                    target.setConstants(
                            number(), Objects.requireNonNull(constantBuffer), constantOffsetBytes + number(), number());
                case SET_TEXTURE -> target.setTexture(number(), take(Descriptor.class), take(Descriptor.class));
                case DRAW -> target.draw(number(), number());
                case DRAW_INDEXED -> target.drawIndexed(number(), number(), number());
                case DRAW_BATCH -> target.drawBatch(buffer(), number(), batch());
                case UPLOAD_ROWS -> target.uploadRows(texture(), number(), number(), number(), buffer(), number());
                case COPY_BUFFER -> target.copyBuffer(buffer(), number(), buffer(), number(), number());
                case COPY_SMALLEST_LEVELS -> target.copySmallestLevels(texture(), texture(), number());
                case RESOLVE -> target.resolve(texture(), texture());
                case COPY_TO_BUFFER -> target.copyToBuffer(texture(), buffer(), number());
                case COPY_TO_WINDOW -> target.copyToWindow(texture());
            }
        }
    }

    /** Drops a recording that will not be submitted. No thread may still be adding to it. */
    public void discard() {
        allocator = new CommandAllocator();
        reopen();
    }

    public String label() {
        return label;
    }

    public CommandAllocator allocator() {
        return allocator;
    }

    /** Tells the list where the constants that it stores have been copied to, so that a replay can bind them. */
    public void placeConstants(BufferHandle buffer, int offsetBytes) {
        constantBuffer = buffer;
        constantOffsetBytes = offsetBytes;
    }

    /** Keeps the submitted recording until its fence passes, and starts the next in an allocator that is idle or new. */
    public void reopenAfterSubmission(long currentFence, long passedFence) {
        allocator.fence = currentFence;
        if (usedAllocators.size() < MAX_ALLOCATORS_KEPT) {
            usedAllocators.add(allocator);
        }
        if (usedAllocators.element().fence <= passedFence) {
            allocator = usedAllocators.remove();
            allocator.reset(passedFence);
        } else {
            allocator = new CommandAllocator();
        }
        reopen();
    }

    /** Lets any thread record into the list again. */
    public void reopen() {
        batchVertices = null;
        recorder.set(null);
        closed = false;
    }

    private CommandList start(Op op) {
        if (closed) {
            throw ValidationRule.LIST_CLOSED.broken(label, "command=" + op);
        }
        claimForThisThread();
        batchVertices = null;
        return put(op);
    }

    /** Binds a block of {@code blockFloats} that starts with a copy of the values. */
    private void setInlineConstants(int binding, float[] values, int blockFloats) {
        start(Op.SET_INLINE_CONSTANTS).putInt(binding);
        putInt(allocator.addConstants(values, blockFloats)).putInt(blockFloats * Float.BYTES);
    }

    private void startBatch(BufferHandle vertices, int strideBytes) {
        start(Op.DRAW_BATCH).put(vertices).putInt(strideBytes);
        batchSizeIndex = allocator.add(0);
    }

    private void claimForThisThread() {
        Thread caller = Thread.currentThread();
        if (!caller.equals(recorder.get())) {
            Thread owner = recorder.compareAndExchange(null, caller);
            if (owner != null) {
                throw ValidationRule.LIST_SHARED.broken(
                        label, "recording=" + owner.getName() + " caller=" + caller.getName());
            }
        }
    }

    private CommandList put(Object object) {
        allocator.objects.add(object);
        return this;
    }

    private CommandList putInt(int number) {
        allocator.add(number);
        return this;
    }

    private <T> T take(Class<T> type) {
        return type.cast(allocator.objects.get(nextObject++));
    }

    private BufferHandle buffer() {
        return take(BufferHandle.class);
    }

    private TextureHandle texture() {
        return take(TextureHandle.class);
    }

    private DrawBatch batch() {
        int size = number();
        replayedBatch.view(allocator.numbers(), nextNumber, size);
        nextNumber += size * DrawBatch.NUMBERS_PER_DRAW;
        return replayedBatch;
    }

    private int number() {
        return allocator.number(nextNumber++);
    }
}
