package dev.mipscope.feedback;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.RenderTarget;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.command.PassDesc;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureDesc.TargetFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The render targets and readback buffers of a {@link FeedbackPass}. Layer 0 holds what is not blended, and later
 * layers hold the blended draws. A <em>slot</em> is the index of a readback buffer.
 */
final class FeedbackTargets implements AutoCloseable {
    /**
     * A colour target with its passes: {@code first} clears colour and depth for layer 0. For any other layer,
     * {@code clear} clears only the colour, and {@code later} then draws with the depth of layer 0.
     */
    private record Color(RenderTarget target, PassDesc first, PassDesc clear, PassDesc later) {}

    private record Readback(BufferHandle buffer, LongBuffer texels) {}

    final int width;
    final int height;

    private final Gpu gpu;
    private final String label;
    private final RenderTarget depth;

    /** Layers alternate between two targets, since each reads the one before. The second is made on first use. */
    private final List<Color> colors = new ArrayList<>();

    private final List<Readback> readbacks = new ArrayList<>();

    FeedbackTargets(Gpu gpu, String label, int width, int height) throws OutOfDeviceMemoryException {
        this.gpu = gpu;
        this.label = label;
        this.width = width;
        this.height = height;
        if ((long) width * height * Long.BYTES > Integer.MAX_VALUE) {
            throw new OutOfDeviceMemoryException(label, (long) width * height * Long.BYTES);
        }
        depth = new RenderTarget(
                gpu, new TextureDesc.Target(label + " depth", TargetFormat.DEPTH32F, width, height, 1));
    }

    /** Makes the storage for drawing a layer and reading it back through a slot. */
    void reserve(int layer, int slot) throws OutOfDeviceMemoryException {
        while (colors.size() <= Math.min(layer, 1)) {
            RenderTarget target =
                    new RenderTarget(gpu, new TextureDesc.Target(label, TargetFormat.RG32UI, width, height, 1));
            PassDesc first = new PassDesc(label, target.attachment, depth.attachment, true);
            colors.add(new Color(
                    target, first, new PassDesc(label + " clear", target.attachment, null, true), first.resumed()));
        }
        while (readbacks.size() <= slot) {
            int sizeBytes = width * height * Long.BYTES;
            BufferHandle buffer = gpu.device()
                    .createBuffer(BufferDesc.dynamic(label + " readback", sizeBytes, BufferDesc.Placement.READBACK));
            ByteBuffer bytes = gpu.device().mapped(buffer).duplicate().clear();
            readbacks.add(
                    new Readback(buffer, bytes.order(ByteOrder.LITTLE_ENDIAN).asLongBuffer()));
        }
    }

    /** Begins a layer's pass. Returns the view of the layer before, if there is one. */
    @Nullable
    Descriptor begin(int layer, CommandList list) {
        Color color = colors.get(layer % 2);
        list.transition(color.target().texture, ResourceState.RENDER_TARGET);
        list.transition(depth.texture, ResourceState.DEPTH_WRITE);
        if (layer == 0) {
            list.beginPass(color.first());
            return null;
        }
        RenderTarget before = colors.get((layer - 1) % 2).target();
        list.transition(before.texture, ResourceState.SHADER_READ);
        list.beginPass(color.clear());
        list.endPass();
        list.beginPass(color.later());
        return before.view;
    }

    void end(int layer, int slot, CommandList list) {
        RenderTarget color = colors.get(layer % 2).target();
        BufferHandle readback = readbacks.get(slot).buffer();
        list.endPass();
        list.transition(color.texture, ResourceState.COPY_SOURCE);
        list.transition(readback, ResourceState.COPY_DEST);
        list.copyToBuffer(color.texture, readback, 0);
    }

    /** Returns the layer last copied to a slot, once the GPU has finished it. A texel's first word is its low half. */
    LongBuffer texels(int slot) {
        return readbacks.get(slot).texels();
    }

    @Override
    public void close() {
        depth.close();
        colors.forEach(color -> color.target().close());
        readbacks.forEach(readback -> gpu.destroyBehindFence(readback.buffer()));
    }
}
