package dev.mipscope.streaming;

import dev.mipscope.streaming.StreamingDetails.Share;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.plan.Decision;
import dev.mipscope.streaming.plan.Plan;
import dev.mipscope.streaming.plan.Plan.ViewEstimate;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.status.PoolLoad;
import dev.mipscope.streaming.status.SharpnessStats;
import dev.mipscope.streaming.status.StreamingStats;
import dev.mipscope.streaming.transfer.PoolBlock;
import dev.mipscope.streaming.transfer.TransferScheduler;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads out what the streamer and its latest plan recorded; it decides nothing. Call {@link Streamer#refresh} first
 * if textures or objects may have been added since that plan.
 */
public final class StatusReader {
    /** The weight of the newest frame in the running mean of the time that an update takes. */
    private static final double NEWEST_UPDATE_WEIGHT = 0.05;

    private final TextureInventory inventory;
    private final PoolControls controls;
    private final Sharpness sharpness;
    private final Clock clock;
    private Plan plan;
    private @Nullable PoolLoad load;
    private long peakWantedBytes;
    private long peakOverBudgetBytes;

    private double plannerSeconds;
    private double updateSeconds;

    StatusReader(TextureInventory inventory, PoolControls controls, Sharpness sharpness, Clock clock, Plan plan) {
        this.sharpness = sharpness;
        this.controls = controls;
        this.inventory = inventory;
        this.clock = clock;
        this.plan = plan;
    }

    void updateTook(double seconds) {
        updateSeconds += (seconds - updateSeconds) * (updateSeconds == 0 ? 1 : NEWEST_UPDATE_WEIGHT);
    }

    void planned(Plan newPlan, double tookSeconds) {
        plannerSeconds = tookSeconds;
        plan = newPlan;
        peakWantedBytes = Math.max(peakWantedBytes, plan.wantedBytes());
        peakOverBudgetBytes = Math.max(peakOverBudgetBytes, overBudgetBytes());
    }

    /** Restarts every peak, minimum, mean and total from the present. */
    public void reset() {
        peakWantedBytes = plan.wantedBytes();
        peakOverBudgetBytes = overBudgetBytes();
        inventory.transfers.resetStats();
        inventory.faults.resetStats(unopened());
        controls.resetStats();
        sharpness.reset(clock.seconds());
    }

    /** Returns the sharpness figures, or nothing while there is no measurement. */
    public Optional<SharpnessStats> sharpness() {
        return sharpness.stats(plan.budget(), clock.seconds());
    }

    /** Returns whether the latest plan has a decision for a texture, which {@link #of} requires. */
    public boolean knows(ManagedTexture texture) {
        return texture.residency.isKnownTo(plan);
    }

    public TextureStatus of(ManagedTexture texture) {
        if (!knows(texture)) {
            throw new IllegalStateException("no plan knows of texture=" + texture.name() + " yet");
        }
        ManagedTexture.Fault fault = texture.fault;
        boolean forcedForGood = texture.policy.isAlwaysForced() || texture.forces.forcingObjects > 0;
        double forcedLeft =
                forcedForGood ? Double.POSITIVE_INFINITY : inventory.forces().secondsLeft(texture);
        Decision decision = plan.decision(texture.id);
        int predictedMips = texture.residentMips() - Math.max(texture.unpredictedMips, decision.visibleMips());
        return new TextureStatus(
                texture.name(),
                texture.label(),
                texture.spec.source().origin(),
                texture.sourceBytes(),
                texture.spec.source().compressionError(),
                texture.policy,
                decision,
                texture.residentMips(),
                texture.residency.residentBytes(),
                Math.max(0, predictedMips),
                texture.residency.loadingMips(),
                texture.minLod(),
                inventory.drawn.isDrawn(texture.id),
                inventory.drawn.secondsSinceDrawn(texture.id, clock.seconds()),
                texture.policy.rules().streams() ? forcedLeft : 0,
                controls.isPaused(),
                texture.starved,
                Optional.ofNullable(fault).map(ManagedTexture.Fault::limit),
                fault == null ? "" : fault.message(),
                sharpness.isMeasured(),
                sharpness.use(texture));
    }

    /**
     * Returns the pool's size, use and demand, as the same instance while it is unchanged, so that polling makes no
     * garbage.
     */
    public PoolLoad load() {
        long usedBytes = inventory.transfers.pool().usedBytes();
        long demandBytes = demandBytes();
        long uploadBytesPerSecond = inventory.transfers.meter().bytesPerSecond(clock.seconds());
        if (load == null
                || !load.budget().equals(plan.budget())
                || load.usedBytes() != usedBytes
                || load.demandBytes() != demandBytes
                || load.uploadBytesPerSecond() != uploadBytesPerSecond) {
            load = new PoolLoad(plan.budget(), usedBytes, demandBytes, uploadBytesPerSecond);
        }
        return load;
    }

    /** Returns every block of storage that counts against the pool. */
    public List<PoolBlock> poolBlocks() {
        return inventory.transfers.blocks();
    }

    public boolean isPoolContiguous() {
        return inventory.transfers.pool().fragmentation().isPresent();
    }

    public List<ViewEstimate> views(ManagedTexture texture) {
        return plan.views(texture.id);
    }

    /**
     * Counts a texture's objects that are not tracked: detached, in a hidden level, or dynamic while
     * {@code UseDynamicStreaming} is off.
     */
    public long untrackedUsers(ManagedTexture texture) {
        return texture.users.stream().filter(object -> !object.isTracked()).count();
    }

    /** Returns the status of every texture that the latest plan knew of, in order of name. */
    public List<TextureStatus> statuses() {
        return inventory.textures().all().stream()
                .filter(this::knows)
                .map(this::of)
                .toList();
    }

    public StreamingDetails details() {
        Map<StreamType, Share> types = new EnumMap<>(StreamType.class);
        for (StreamType type : StreamType.values()) {
            types.put(type, Share.NONE);
        }
        Share lightmaps = Share.NONE;
        Share shadowmaps = Share.NONE;
        for (TextureStatus status : statuses()) {
            types.computeIfPresent(status.streamType(), (type, share) -> share.plus(status));
            String group = status.policy().group().name();
            lightmaps = group.equals("Lightmap") ? lightmaps.plus(status) : lightmaps;
            shadowmaps = group.equals("Shadowmap") ? shadowmaps.plus(status) : shadowmaps;
        }
        TransferScheduler transfers = inventory.transfers;
        return new StreamingDetails(
                types,
                lightmaps,
                shadowmaps,
                transfers.counts(),
                transfers.pool(),
                transfers.meter(),
                transfers.meter().bytesPerSecond(clock.seconds()),
                controls.panics(),
                plan.viewCount(),
                controls.isPaused(),
                updateSeconds,
                plannerSeconds);
    }

    /** Returns the tracked uses of a texture that the latest plan knew of. */
    public List<TextureStatus.Instance> instances(ManagedTexture texture) {
        List<TextureStatus.Instance> instances = new ArrayList<>();
        for (PlacedObject object : texture.users) {
            if (!object.isTracked() || object.firstPlan > plan.serial()) {
                continue;
            }
            for (int i = 0; i < object.uses().size(); i++) {
                PlacedObject.Use use = object.uses().get(i);
                if (use.texture() == texture) {
                    instances.add(
                            new TextureStatus.Instance(object, use.material(), use.slot(), plan.use(object.id, i)));
                }
            }
        }
        return instances;
    }

    public StreamingStats stats() {
        long streamingBytes = 0;
        long nonStreamingBytes = 0;
        long missingBytes = 0;
        long spareBytes = 0;
        long sourceBytes = 0;
        int streamingTextures = 0;
        int nonStreamingTextures = 0;
        int shortTextures = 0;
        int unreadableTextures = 0;
        for (ManagedTexture texture : inventory.textures().all()) {
            TextureRules rules = texture.policy.rules();
            long bytes = texture.residency.residentBytes();
            if (rules.streams()) {
                streamingBytes += bytes;
                streamingTextures++;
                spareBytes += texture.spareBytes();
            } else {
                nonStreamingBytes += bytes;
                nonStreamingTextures++;
                missingBytes +=
                        texture.starved ? Math.max(0, rules.chain().bytesOfSmallest(rules.fullTailMips()) - bytes) : 0;
            }
            shortTextures += texture.lacksWantedMips() ? 1 : 0;
            unreadableTextures += texture.hasReadError() ? 1 : 0;
            sourceBytes += texture.sourceBytes();
        }
        TransferScheduler transfers = inventory.transfers;
        return new StreamingStats(
                plan.budget(),
                transfers.pool().usedBytes(),
                transfers.pool().peakBytes(),
                streamingBytes,
                nonStreamingBytes,
                missingBytes,
                refusedBytes(),
                spareBytes,
                plan.wantedBytes(),
                demandBytes(),
                overBudgetBytes(),
                peakWantedBytes,
                Math.max(peakOverBudgetBytes, overBudgetBytes()),
                sourceBytes,
                streamingTextures,
                nonStreamingTextures,
                shortTextures,
                unreadableTextures,
                transfers.counts().pending(),
                transfers.meter().streamedInBytes(),
                transfers.meter().streamedOutBytes(),
                inventory.faults.outOfMemoryCount());
    }

    /** Returns the names of the textures whose image could not be opened. No figure counts their bytes. */
    public List<String> unopened() {
        return inventory.textures().all().stream()
                .filter(ManagedTexture::isUnopened)
                .map(ManagedTexture::name)
                .toList();
    }

    /**
     * Returns the names of all textures that were {@link #unopened} at any time since the last reset, even if they have
     * been unloaded or mended since.
     */
    public List<String> unopenedSinceReset() {
        return inventory.faults.unopenedSinceReset();
    }

    private long demandBytes() {
        return plan.wantedBytes() + plan.nonStreamingBytes();
    }

    /** Returns {@link StreamingStats#overBudgetBytes} alone, which can be polled without making garbage. */
    public long overBudgetBytes() {
        return Math.max(plan.budget().excessBytes(demandBytes()), refusedBytes());
    }

    private long refusedBytes() {
        if (inventory.faults.refused().isEmpty()) {
            // Even an empty set's iterator is garbage.
            return 0;
        }
        long bytes = 0;
        for (ManagedTexture texture : inventory.faults.refused()) {
            bytes += texture.isRefused() && knows(texture)
                    ? texture.refusedBytes(plan.decision(texture.id).wantedMips())
                    : 0;
        }
        return bytes;
    }
}
