package dev.mipscope.gpu.resource;

import java.util.List;

/** A device's four descriptor heaps, through which commands name textures, samplers and render targets. */
public record DescriptorHeaps(
        DescriptorHeap<TextureHandle> shaderResources,
        DescriptorHeap<SamplerDesc> samplers,
        DescriptorHeap<TextureHandle> renderTargets,
        DescriptorHeap<TextureHandle> depthStencils) {

    public DescriptorHeaps() {
        this(
                new DescriptorHeap<>(DescriptorHeap.Kind.SHADER_RESOURCE, 1 << 20),
                new DescriptorHeap<>(DescriptorHeap.Kind.SAMPLER, 2048),
                new DescriptorHeap<>(DescriptorHeap.Kind.RENDER_TARGET, 64),
                new DescriptorHeap<>(DescriptorHeap.Kind.DEPTH_STENCIL, 64));
    }

    public List<DescriptorHeap<?>> all() {
        return List.of(shaderResources, samplers, renderTargets, depthStencils);
    }
}
