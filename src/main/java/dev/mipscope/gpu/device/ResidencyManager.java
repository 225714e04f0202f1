package dev.mipscope.gpu.device;

import dev.mipscope.gpu.resource.ResourceInfo;
import dev.mipscope.gpu.resource.ValidationRule;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Keeps {@link EvictableResource}s, such as meshes, within a budget of GPU memory. What a frame draws is loaded
 * regardless of the budget. Over the budget, resources that have been unused for the grace time are evicted, lowest
 * priority first and then least recently used. A view that needs more than the budget therefore exceeds it instead of
 * thrashing. Owned by the device's thread.
 */
public final class ResidencyManager {
    private static final Comparator<EvictableResource> EVICTION_ORDER = Comparator.comparingInt(
                    EvictableResource::priority)
            .thenComparingDouble(resource -> resource.lastUseSeconds)
            .thenComparingLong(resource -> resource.lastUseFence);

    private static final double RETRY_SECONDS = 0.5;

    private final FenceTimeline timeline;
    private final Set<EvictableResource> all = new LinkedHashSet<>();
    private final Set<EvictableResource> dormantResidents = new LinkedHashSet<>();
    private final Set<EvictableResource> refused = new LinkedHashSet<>();

    /** This repeats {@link #all} for the terminal's thread, which completes names from it. */
    private final Map<EvictableResource, String> labels = new ConcurrentHashMap<>();

    private long budgetBytes;
    private double graceSeconds;
    private double nowSeconds;
    private long residentBytes;
    private long loads;
    private long evictions;
    private long refusedRevision;
    private double nextRetrySeconds;

    public ResidencyManager(FenceTimeline timeline) {
        this.timeline = timeline;
    }

    /** Sets the budget, where 0 means no limit, and the grace time, for which an unused resource is kept. */
    public void configure(long newBudgetBytes, double newGraceSeconds) {
        budgetBytes = newBudgetBytes;
        graceSeconds = newGraceSeconds;
    }

    /**
     * Evicts resources whose grace time is over, if they are dormant or the budget is exceeded, and retries those for
     * which the device had no room. Call it once a frame, before any resource is used.
     */
    public void update(double seconds) {
        nowSeconds = seconds;
        if (!dormantResidents.isEmpty()) {
            dormantResidents.stream().filter(this::isExpired).toList().forEach(this::evict);
        }
        if (isOverBudget()) {
            evictInOrder(all.stream().filter(this::isExpired).toList(), residentBytes - budgetBytes);
        }
        if (!refused.isEmpty() && seconds >= nextRetrySeconds) {
            retryRefused();
        }
    }

    /** Returns the resources that a frame needed but for which the device still has no room. */
    public List<EvictableResource> refused() {
        return refused.isEmpty() ? List.of() : List.copyOf(refused);
    }

    /** Returns a number that changes whenever a resource is refused, or a refused one is loaded. */
    public long refusedRevision() {
        return refusedRevision;
    }

    /** Returns whether the resources used in this frame and the last exceed the budget by themselves. */
    public boolean isViewOverBudget() {
        if (!isOverBudget()) {
            return false;
        }
        long viewBytes = all.stream()
                .filter(resource -> resource.resident && resource.lastUseFrame >= timeline.frame() - 1)
                .mapToLong(EvictableResource::sizeBytes)
                .sum();
        return viewBytes > budgetBytes;
    }

    public boolean hasRoomFor(long sizeBytes) {
        return budgetBytes == 0 || residentBytes + sizeBytes <= budgetBytes;
    }

    public List<EvictableResource> all() {
        return List.copyOf(all);
    }

    /** Returns the resources' labels, sorted. Any thread may call this. */
    public List<String> labels() {
        return labels.values().stream().distinct().sorted().toList();
    }

    public ResidencyStats stats() {
        long allBytes = all.stream().mapToLong(EvictableResource::sizeBytes).sum();
        int residents = (int) all.stream().filter(EvictableResource::isResident).count();
        return new ResidencyStats(
                budgetBytes,
                residentBytes,
                residents,
                allBytes - residentBytes,
                all.size() - residents,
                loads,
                evictions);
    }

    /**
     * Evicts resources that the GPU has finished with, until {@code sizeBytes} are freed or none is left, ignoring the
     * grace time. Returns false if there was none.
     */
    boolean makeRoom(long sizeBytes) {
        return makeRoom(sizeBytes, this::isIdle);
    }

    private boolean makeRoom(long sizeBytes, Predicate<EvictableResource> evictable) {
        List<EvictableResource> idle = all.stream().filter(evictable).toList();
        evictInOrder(idle, sizeBytes);
        return !idle.isEmpty();
    }

    boolean isRefused(EvictableResource resource) {
        return refused.contains(resource);
    }

    /** Tries again to load each resource for which the device had no room. */
    public void retryRefused() {
        nextRetrySeconds = nowSeconds + RETRY_SECONDS;
        for (EvictableResource resource : refused()) {
            try {
                // Marking it as used keeps the next retry from evicting it.
                use(resource);
            } catch (OutOfDeviceMemoryException stillRefused) {
                // A smaller resource may still fit.
            }
        }
    }

    void add(EvictableResource resource) {
        all.add(resource);
        labels.put(resource, resource.label());
    }

    void remove(EvictableResource resource) {
        unload(resource);
        all.remove(resource);
        refused.remove(resource);
        labels.remove(resource);
    }

    void use(EvictableResource resource) throws OutOfDeviceMemoryException {
        try {
            makeResident(resource);
        } catch (OutOfDeviceMemoryException e) {
            if (refused.add(resource)) {
                refusedRevision++;
            }
            throw e;
        }
        resource.lastUseFence = timeline.currentFence();
        resource.lastUseFrame = timeline.frame();
    }

    void makeResident(EvictableResource resource) throws OutOfDeviceMemoryException {
        resource.lastUseSeconds = nowSeconds;
        if (resource.resident) {
            return;
        }
        if (!all.contains(resource)) {
            throw ValidationRule.STALE_HANDLE.broken(resource.label(), "closed");
        }
        load(resource);
        resource.resident = true;
        residentBytes += resource.sizeBytes();
        loads++;
        if (refused.remove(resource)) {
            refusedRevision++;
        }
        setDormant(resource, resource.dormant);
    }

    void evict(EvictableResource resource) {
        if (resource.resident) {
            evictions++;
        }
        unload(resource);
    }

    void setDormant(EvictableResource resource, boolean dormant) {
        resource.dormant = dormant;
        if (dormant && resource.resident) {
            dormantResidents.add(resource);
        } else {
            dormantResidents.remove(resource);
        }
    }

    /** Loads a resource, evicting others as needed. A retry evicts nothing visible, or two meshes would alternate. */
    private void load(EvictableResource resource) throws OutOfDeviceMemoryException {
        Predicate<EvictableResource> evictable = isRefused(resource) ? this::isOutOfView : this::isIdle;
        while (true) {
            try {
                resource.load();
                return;
            } catch (OutOfDeviceMemoryException e) {
                if (!makeRoom(resource.sizeBytes(), evictable)) {
                    throw e;
                }
            }
        }
    }

    private void unload(EvictableResource resource) {
        if (resource.resident) {
            resource.resident = false;
            residentBytes -= resource.sizeBytes();
            dormantResidents.remove(resource);
            resource.unload(resource.lastUseFence);
        }
    }

    private void evictInOrder(Collection<EvictableResource> candidates, long sizeBytes) {
        long goalBytes = residentBytes - sizeBytes;
        for (EvictableResource resource :
                candidates.stream().sorted(EVICTION_ORDER).toList()) {
            if (residentBytes > goalBytes) {
                evict(resource);
            }
        }
    }

    private boolean isOverBudget() {
        return budgetBytes > 0 && residentBytes > budgetBytes;
    }

    private boolean isExpired(EvictableResource resource) {
        return isOutOfView(resource) && nowSeconds - resource.lastUseSeconds >= graceSeconds;
    }

    /**
     * Returns whether a resource is idle and was drawn in neither this frame nor the last. One that the last frame drew
     * may be idle on a fast GPU, but the next frame will draw it again.
     */
    private boolean isOutOfView(EvictableResource resource) {
        return isIdle(resource)
                && (resource.lastUseFrame == ResourceInfo.NEVER_USED || resource.lastUseFrame < timeline.frame() - 1);
    }

    /** Returns whether a resource is loaded and the GPU has finished all the work that uses it. */
    private boolean isIdle(EvictableResource resource) {
        return resource.resident && timeline.hasPassed(resource.lastUseFence);
    }
}
