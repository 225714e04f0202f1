package dev.mipscope.gpu;

import dev.mipscope.gpu.command.CommandAllocator;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.command.SequentialWriter;
import dev.mipscope.gpu.device.ContextRecreator;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.device.EvictableResource;
import dev.mipscope.gpu.device.FenceTimeline;
import dev.mipscope.gpu.device.FrameMeter;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.device.ResidencyManager;
import dev.mipscope.gpu.device.ResourceTable;
import dev.mipscope.gpu.device.TrackedResource;
import dev.mipscope.gpu.device.ValidatingDevice;
import dev.mipscope.gpu.resource.BrokenRuleException;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.DescriptorHeaps;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.ResourceInfo;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.gpu.resource.ValidationRule;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A device with the fence timeline, descriptor heaps and per-frame memory that its users share. Owned by the device's thread. */
public final class Gpu implements AutoCloseable {
    private final Thread deviceThread = Thread.currentThread();
    private final ResourceTable resourceTable = new ResourceTable();
    private final DescriptorHeaps descriptors = new DescriptorHeaps();
    private final Map<SamplerDesc, Descriptor> samplers = new HashMap<>();
    private final Set<DeviceResetListener> resetListeners = new LinkedHashSet<>();
    private final FrameMeter meter = new FrameMeter();
    private final FenceTimeline timeline;
    private final ResidencyManager residency;
    private final Device device;
    private final TransientBuffer frameData;

    private final ParallelRecorder parallelRecorder;
    private int resets;

    // These count the locks of all dynamic buffers together.
    long discardLocks;
    long noOverwriteLocks;

    /**
     * Takes ownership of a device. If {@code repeatable}, each fence counts as passed a fixed number of frames later,
     * however fast the GPU is.
     */
    public Gpu(Device device, boolean repeatable) {
        this.timeline = new FenceTimeline(device, repeatable, meter);
        this.residency = new ResidencyManager(timeline);
        this.device = new ValidatingDevice(device, resourceTable, timeline, residency);
        this.frameData = new TransientBuffer(this);

        this.parallelRecorder = new ParallelRecorder(this);
    }

    /** Returns the device, wrapped in the validation layer. */
    public Device device() {
        return device;
    }

    public DescriptorHeaps descriptors() {
        return descriptors;
    }

    public FenceTimeline timeline() {
        return timeline;
    }

    /** Returns the memory for constants and small uploads that last one frame. */
    public TransientBuffer frameData() {
        return frameData;
    }

    public ResidencyManager residency() {
        return residency;
    }

    public ParallelRecorder parallelRecorder() {
        return parallelRecorder;
    }

    public FrameMeter meter() {
        return meter;
    }

    /** Returns the shared descriptor for a sampler state, which lasts as long as the device. */
    public Descriptor sampler(SamplerDesc desc) {
        return samplers.computeIfAbsent(desc, descriptors.samplers()::allocate);
    }

    /** Validates the list, hands it to the device, and empties it for the next recording. */
    public void submit(CommandList list) {
        if (!Thread.currentThread().equals(deviceThread)) {
            throw ValidationRule.WRONG_THREAD.broken(
                    list.label(), "thread=" + Thread.currentThread().getName() + " device=" + deviceThread.getName());
        }
        list.close();
        CommandAllocator recorded = list.allocator();
        if (recorded.isEmpty()) {
            list.reopen();
            return;
        }
        long startNanos = System.nanoTime();
        try {
            if (recorded.constantBytes() > 0) {
                recorded.writeConstants(frameData.writer(recorded.constantBytes()));
                list.placeConstants(frameData.buffer(), frameData.offsetBytes());
            }
            device.submit(list, descriptors);
            meter.submitted(recorded, System.nanoTime() - startNanos);
        } finally {
            list.reopenAfterSubmission(timeline.currentFence(), timeline.passedFence());
        }
    }

    /** Returns a writer for a range of a mappable buffer. Fill the range before the next call on the device. */
    public SequentialWriter write(BufferHandle buffer, int offsetBytes, int sizeBytes) {
        SequentialWriter writer = new SequentialWriter(device.mapped(buffer), offsetBytes, sizeBytes);
        device.markWritten(buffer, offsetBytes, sizeBytes);
        return writer;
    }

    /** Destroys a buffer once the GPU has finished the frames that may use it. */
    public void destroyBehindFence(BufferHandle buffer) {
        timeline.retire(() -> device.destroy(buffer));
    }

    /** Destroys a texture once the GPU has finished the frames that may use it. */
    public void destroyBehindFence(TextureHandle texture) {
        timeline.retire(() -> device.destroy(texture));
    }

    /** Destroys a pipeline once the GPU has finished the frames that may use it. */
    public void destroyBehindFence(PipelineHandle pipeline) {
        timeline.retire(() -> device.destroy(pipeline));
    }

    /** Adds a listener, which is called before and after each reset. Listeners are called in the order added. */
    public void addResetListener(DeviceResetListener listener) {
        resetListeners.add(listener);
    }

    public void removeResetListener(DeviceResetListener listener) {
        resetListeners.remove(listener);
    }

    /**
     * Resets the device on a new context, after a context loss or at the user's request. Call it between frames. After
     * a checked exception the device can only be closed.
     *
     * @throws BrokenRuleException if a resource of {@code MemoryClass.DEFAULT} is still held, in which case the old
     *     context stays usable
     */
    public void reset(ContextRecreator context) throws DeviceUnavailableException, OutOfDeviceMemoryException {
        List.copyOf(resetListeners).forEach(DeviceResetListener::beforeReset);
        timeline.flush();
        try {
            device.reset(context);
        } catch (BrokenRuleException refused) {
            notifyAfterReset();
            throw refused;
        }
        resets++;
        notifyAfterReset();
        // A lost context fails every allocation, so retry those that failed.
        residency.retryRefused();
    }

    /** Returns how many times the device has been reset. */
    public int resets() {
        return resets;
    }

    /** Returns how many times a {@link DynamicBuffer} has started a fresh page for a write. */
    public long discardLocks() {
        return discardLocks;
    }

    /** Returns how many times a {@link DynamicBuffer} has appended a write to its current page. */
    public long noOverwriteLocks() {
        return noOverwriteLocks;
    }

    /** Lists every live resource. After {@link #close}, these are the leaks. */
    public List<ResourceInfo> resources() {
        return Stream.concat(
                        resourceTable.all().map(TrackedResource::info),
                        residency.all().stream().map(EvictableResource::info))
                .toList();
    }

    @Override
    public void close() {
        try (device) {
            parallelRecorder.close();
            frameData.close();
            timeline.flush();
        }
    }

    ResourceTable resourceTable() {
        return resourceTable;
    }

    private void notifyAfterReset() throws OutOfDeviceMemoryException {
        for (DeviceResetListener listener : List.copyOf(resetListeners)) {
            listener.afterReset();
        }
    }
}
