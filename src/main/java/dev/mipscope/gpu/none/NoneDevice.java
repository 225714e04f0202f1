package dev.mipscope.gpu.none;

import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.ContextRecreator;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.DeviceCaps;
import dev.mipscope.gpu.device.DeviceFeature;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.device.MemoryReport;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.DescriptorHeaps;
import dev.mipscope.gpu.resource.HandleTable;
import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.texture.MipChain;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.Set;

/** A device that tracks resources and stores the bytes of buffers, but stores no texels and draws nothing. */
public final class NoneDevice implements Device {
    // It draws no pixels, and counts as software. It has 16x anisotropy, one sample, constants aligned to 16 bytes, and
    // no reports of loss.
    private static final DeviceCaps CAPS = new DeviceCaps(
            "simulated storage", false, true, MipChain.MAX_SIDE, 16, 1, 16, false, Set.of(DeviceFeature.BPTC));

    private final HandleTable<BufferHandle, ByteBuffer> buffers = new HandleTable<>(BufferHandle::new);
    private final HandleTable<TextureHandle, TextureDesc> textures = new HandleTable<>(TextureHandle::new);
    private final HandleTable<PipelineHandle, PipelineDesc> pipelines = new HandleTable<>(PipelineHandle::new);
    private final int lagFences;
    private final HazardTracker hazards;
    private final SimulatedCommands commands;
    private long signalled;
    private long completed;

    public NoneDevice() {
        this(/* lagFences= */ 0);
    }

    /**
     * Simulates a GPU that stays {@code lagFences} behind unless it is waited for. It throws if the CPU overwrites or
     * destroys anything that a queued command still needs.
     */
    public NoneDevice(int lagFences) {
        this.lagFences = lagFences;
        this.hazards = new HazardTracker(lagFences > 0);
        this.commands = new SimulatedCommands(buffers, textures, hazards);
    }

    @Override
    public DeviceCaps caps() {
        return CAPS;
    }

    @Override
    public BufferHandle createBuffer(BufferDesc desc) throws OutOfDeviceMemoryException {
        try {
            return buffers.add(ByteBuffer.allocateDirect(desc.sizeBytes()).order(ByteOrder.nativeOrder()));
        } catch (OutOfMemoryError e) {
            throw new OutOfDeviceMemoryException(desc.label(), desc.sizeBytes());
        }
    }

    @Override
    public ByteBuffer mapped(BufferHandle buffer) {
        return buffers.get(buffer);
    }

    @Override
    public void markWritten(BufferHandle buffer, int offsetBytes, int sizeBytes) {
        // The mapping is the buffer itself.
    }

    @Override
    public void destroy(BufferHandle buffer) {
        hazards.requireNotInUse(buffer);
        buffers.remove(buffer);
    }

    @Override
    public void destroy(TextureHandle texture) {
        hazards.requireNotInUse(texture);
        textures.remove(texture);
    }

    @Override
    public void destroy(PipelineHandle pipeline) {
        pipelines.remove(pipeline);
    }

    @Override
    public TextureHandle createTexture(TextureDesc desc) {
        return textures.add(desc);
    }

    @Override
    public PipelineHandle createPipeline(PipelineDesc desc) {
        return pipelines.add(desc);
    }

    @Override
    public void submit(CommandList list, DescriptorHeaps descriptors) {
        hazards.setFence(signalled + 1);
        commands.execute(list, descriptors);
    }

    @Override
    public long signal() {
        signalled++;
        complete(signalled - lagFences);
        return signalled;
    }

    @Override
    public long completedFence() {
        return completed;
    }

    @Override
    public void awaitFence(long value) {
        if (value > signalled) {
            throw new IllegalArgumentException("never signalled: value=" + value + " latest=" + signalled);
        }
        complete(value);
    }

    @Override
    public void readPixels(TextureHandle target, ByteBuffer destination) {
        throw new UnsupportedOperationException("the none device has no pixels");
    }

    @Override
    public long busyNanos() {
        return UNTIMED;
    }

    @Override
    public Optional<MemoryReport> memoryReport() {
        return Optional.empty();
    }

    @Override
    public boolean isLost() {
        return false;
    }

    /** Zeroes the buffers, because real ones lose their content too. */
    @Override
    public void reset(ContextRecreator context) throws DeviceUnavailableException {
        context.remake();
        byte[] zeros = new byte[1 << 16];
        for (ByteBuffer buffer : buffers.values()) {
            ByteBuffer whole = buffer.duplicate().clear();
            while (whole.hasRemaining()) {
                whole.put(zeros, 0, Math.min(zeros.length, whole.remaining()));
            }
        }
    }

    @Override
    public void close() {
        // The garbage collector frees the buffers.
    }

    private void complete(long fence) {
        completed = Math.max(completed, fence);
        hazards.finishUpTo(completed);
    }
}
