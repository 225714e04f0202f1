package dev.mipscope.gpu.device;

import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.DescriptorHeaps;
import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * The interface to a GPU. One thread owns a device, and others may only record command lists and write to mapped
 * memory. Destroying a resource does not wait for the GPU, so callers defer it with {@link FenceTimeline#retire}.
 */
public interface Device extends AutoCloseable {
    /** What {@link #busyNanos} returns on a device without timers. */
    long UNTIMED = -1;

    DeviceCaps caps();

    BufferHandle createBuffer(BufferDesc desc) throws OutOfDeviceMemoryException;

    /**
     * Returns the buffer's mapping in native byte order, which is the same object until a reset. It is write-only
     * unless the buffer is for readback. Tell {@link #markWritten} what you write, unless only {@code uploadRows} reads
     * it.
     */
    ByteBuffer mapped(BufferHandle buffer);

    /**
     * Says that a range of a mapping has new bytes, or will have by the next call on this device that is not another
     * mark. Without persistent mapping, the GPU sees only ranges that were marked.
     */
    void markWritten(BufferHandle buffer, int offsetBytes, int sizeBytes);

    void destroy(BufferHandle buffer);

    /** Creates immutable storage with undefined content. */
    TextureHandle createTexture(TextureDesc desc) throws OutOfDeviceMemoryException;

    void destroy(TextureHandle texture);

    /** Compiles a pipeline. A rejected shader throws, with the pipeline's label and the compiler's log. */
    PipelineHandle createPipeline(PipelineDesc desc);

    void destroy(PipelineHandle pipeline);

    /** Hands the list's commands to the GPU, in order. Descriptors are looked up now, not when they were recorded. */
    void submit(CommandList list, DescriptorHeaps descriptors);

    /** Puts a fence after everything submitted so far and returns its value. Values count up from 1. */
    long signal();

    /** Returns the highest fence that the GPU has passed, or 0, without waiting. */
    long completedFence();

    void awaitFence(long value);

    /**
     * Waits for the GPU, then copies out a single-sample colour target, or the largest level of a sampled texture, as
     * RGBA8, top row first. Signed BC4 and BC5 map -1 to 0, and floats are clamped.
     */
    void readPixels(TextureHandle target, ByteBuffer destination);

    /** Returns the GPU time spent on finished lists, or {@link #UNTIMED}, without waiting. */
    long busyNanos();

    /** Returns the GPU's memory, if its driver reports it. */
    Optional<MemoryReport> memoryReport();

    /** Returns whether the driver reports a lost context. Calls then do nothing, and fences read as passed. */
    boolean isLost();

    /**
     * Moves to a new context. Handles stay valid, but refer to new storage with undefined content. Call it through
     * {@code Gpu.reset}, which has the owners refill their resources.
     */
    void reset(ContextRecreator context) throws DeviceUnavailableException, OutOfDeviceMemoryException;

    @Override
    void close();
}
