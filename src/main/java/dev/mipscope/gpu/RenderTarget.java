package dev.mipscope.gpu;

import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.DescriptorHeap;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;

/** A texture to draw into, with one descriptor for attaching it and one for sampling it. */
public final class RenderTarget implements AutoCloseable {
    public final TextureHandle texture;
    public final Descriptor attachment;
    public final Descriptor view;

    private final Gpu gpu;
    private final DescriptorHeap<TextureHandle> attachments;

    public RenderTarget(Gpu gpu, TextureDesc.Target desc) throws OutOfDeviceMemoryException {
        this.gpu = gpu;
        attachments = desc.format() == TextureDesc.TargetFormat.DEPTH32F
                ? gpu.descriptors().depthStencils()
                : gpu.descriptors().renderTargets();
        texture = gpu.device().createTexture(desc);
        attachment = attachments.allocate(texture);
        view = gpu.descriptors().shaderResources().allocate(texture);
    }

    /** Frees the target. Descriptors are read when a list is submitted, so only the storage has to wait for the GPU. */
    @Override
    public void close() {
        attachments.free(attachment);
        gpu.descriptors().shaderResources().free(view);
        gpu.destroyBehindFence(texture);
    }
}
