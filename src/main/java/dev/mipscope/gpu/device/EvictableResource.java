package dev.mipscope.gpu.device;

import dev.mipscope.gpu.resource.MemoryClass;
import dev.mipscope.gpu.resource.ResourceInfo;
import java.util.Set;

/**
 * A resource with a copy outside the GPU, such as a mesh, which a {@link ResidencyManager} loads and evicts. It starts
 * evicted. Owned by the device's thread.
 */
public abstract class EvictableResource implements AutoCloseable {
    private final ResidencyManager manager;
    private final String label;
    private final ResourceInfo.Kind kind;
    private final long sizeBytes;

    // The manager keeps these up to date.
    boolean resident;
    boolean dormant;
    int priority;
    long lastUseFence;
    long lastUseFrame = ResourceInfo.NEVER_USED;
    double lastUseSeconds;

    protected EvictableResource(ResidencyManager manager, String label, ResourceInfo.Kind kind, long sizeBytes) {
        this.manager = manager;
        this.label = label;
        this.kind = kind;
        this.sizeBytes = sizeBytes;
        manager.add(this);
    }

    /** Uploads the resource from its copy. A failed upload must leave nothing on the GPU. */
    protected abstract void load() throws OutOfDeviceMemoryException;

    /** Frees the storage once the GPU has passed the fence of its last use. */
    protected abstract void unload(long lastUseFence);

    /** Loads the resource and marks it as used by this frame. If there is no room, {@link #isRefused} becomes true. */
    public final void use() throws OutOfDeviceMemoryException {
        manager.use(this);
    }

    /**
     * Loads the resource ahead of its use. The budget then does not evict it before the grace time
     * ({@code ResidencyGraceTime}) has passed.
     */
    public final void makeResident() throws OutOfDeviceMemoryException {
        manager.makeResident(this);
    }

    /** Evicts the resource until its next use. Its storage is freed once the GPU has finished reading it. */
    public final void evict() {
        manager.evict(this);
    }

    /**
     * Says whether the resource is dormant, that is, not expected to be drawn soon. A dormant resource is evicted once
     * it has been unused for the grace time, even within the budget.
     */
    public final void setDormant(boolean isDormant) {
        manager.setDormant(this, isDormant);
    }

    /** Sets the priority, which starts at 0. Lower priorities are evicted first. */
    public final void setPriority(int value) {
        priority = value;
    }

    public final int priority() {
        return priority;
    }

    public final boolean isResident() {
        return resident;
    }

    /** Returns whether the device had no room when a frame needed the resource. Skip its draws: the manager retries. */
    public final boolean isRefused() {
        return manager.isRefused(this);
    }

    public final String label() {
        return label;
    }

    public final long sizeBytes() {
        return sizeBytes;
    }

    @Override
    public final void close() {
        manager.remove(this);
    }

    public ResourceInfo info() {
        return new ResourceInfo(label, kind, MemoryClass.MANAGED, Set.of(), null, sizeBytes, resident, lastUseFrame);
    }
}
