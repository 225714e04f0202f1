package dev.mipscope.gpu;

import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.command.PassDesc;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.PipelineDesc.Attribute;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureDesc.TargetFormat;
import dev.mipscope.gpu.resource.TextureHandle;
import java.util.List;

/** A GPU with no pixels that lags as far as it may, and what a draw on it takes. */
public final class Bench {
    public static final int STRIDE_BYTES = 4;

    public final Gpu gpu;
    public final CommandList list = new CommandList("test list");
    public final TextureHandle target;
    public final PassDesc pass;
    public final PipelineHandle pipeline;

    public Bench() {
        this(new NoneDevice(100));
    }

    public Bench(Device device) {
        gpu = new Gpu(device, false);
        target = texture(new TextureDesc.Target("canvas", TargetFormat.RGBA8, 4, 4, 1));
        pass = new PassDesc("pass", gpu.descriptors().renderTargets().allocate(target), null, true);
        pipeline = gpu.device().createPipeline(pipeline(new Attribute(PipelineDesc.ComponentType.FLOAT, 1, 0)));
    }

    public static PipelineDesc pipeline(Attribute attribute) {
        return new PipelineDesc(
                "dots",
                "",
                "",
                STRIDE_BYTES,
                List.of(attribute),
                PipelineDesc.Topology.POINTS,
                PipelineDesc.Cull.NONE,
                PipelineDesc.Depth.OFF,
                PipelineDesc.Blend.OPAQUE);
    }

    public TextureHandle texture(TextureDesc desc) {
        try {
            return gpu.device().createTexture(desc);
        } catch (OutOfDeviceMemoryException e) {
            throw new AssertionError(e);
        }
    }

    public BufferHandle buffer(String label, BufferDesc.Placement placement) throws OutOfDeviceMemoryException {
        return gpu.device().createBuffer(BufferDesc.managed(label, 64, placement));
    }

    /** Submits a pass in which the pipeline is set and {@code draws} then records. */
    public void inPass(Runnable draws) {
        list.transition(target, ResourceState.RENDER_TARGET);
        list.beginPass(pass);
        list.setPipeline(pipeline);
        draws.run();
        list.endPass();
        gpu.submit(list);
    }

    public void draw(BufferHandle buffer, int offsetBytes, int sizeBytes) {
        inPass(() -> {
            list.setVertexBuffer(buffer, offsetBytes, sizeBytes, STRIDE_BYTES);
            list.draw(0, sizeBytes / STRIDE_BYTES);
        });
    }

    public void endFrames(int count) {
        for (int i = 0; i < count; i++) {
            gpu.timeline().endFrame();
        }
    }
}
