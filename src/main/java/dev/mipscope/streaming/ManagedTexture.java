package dev.mipscope.streaming;

import dev.mipscope.base.OpaqueNames;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.gpu.resource.TextureBinding;
import dev.mipscope.streaming.clock.FadeClock;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.measure.CountedTexture;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.streaming.policy.SamplerChoice;
import dev.mipscope.streaming.policy.TexturePolicy;
import dev.mipscope.streaming.policy.TextureSpec;
import dev.mipscope.streaming.policy.UnreadableSource;
import dev.mipscope.streaming.transfer.Residency;
import dev.mipscope.texture.Layers;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.ReservedPoolSpace;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The streamer's record of one texture: its source, policy, storage and latest decision. Only the {@link Streamer}
 * changes it. {@link StatusReader#of} gives a snapshot for reports.
 */
public final class ManagedTexture implements TextureBinding, CountedTexture {
    /** Why a texture cannot gain mips: {@link Limit#READ_ERROR} or {@link Limit#OUT_OF_MEMORY}, with the cause. */
    record Fault(Limit limit, String message) {}

    public final int id;
    TextureSpec spec;
    final Residency residency;
    final Set<PlacedObject> users = new LinkedHashSet<>();
    final ForceTimers.State forces = new ForceTimers.State();

    /** The number of the texture's uses on shown objects that the distance estimate tracks. */
    int trackedUses;

    /** The number of the texture's uses on shown objects that the distance estimate does not track. */
    int untrackedUses;

    TexturePolicy policy;
    SamplerChoice samplerChoice;
    FadeClock.Fade fade = FadeClock.Fade.NONE;

    @Nullable
    Fault fault;
    /** Whether the mips that must stay resident did not fit in the latest plan. */
    boolean starved;

    /** The mips that were resident when the GPU refused more, or -1. A retry clears the fault, but not this. */
    int refusedAtMips = -1;

    /** The mips that the texture would hold in an unlimited pool, according to the latest plan that knew it. */
    int wantedMips;

    /** The mips that the latest plan that knew the texture lets it hold. */
    int targetMips;

    StreamType type = StreamType.NONE;

    /** The resident mips beyond this many were loaded because the camera was predicted to need them. */
    int unpredictedMips = Integer.MAX_VALUE;

    private final String name;
    private final boolean hasOpaqueName;
    private final FadeClock fades;

    ManagedTexture(
            int id,
            String name,
            TextureSpec spec,
            Residency residency,
            TexturePolicy policy,
            SamplerChoice samplerChoice,
            FadeClock fades) {
        this.id = id;
        this.name = name;
        this.hasOpaqueName = OpaqueNames.isOpaque(name);
        this.spec = spec;
        this.residency = residency;
        this.policy = policy;
        this.samplerChoice = samplerChoice;
        this.fades = fades;
    }

    public String name() {
        return name;
    }

    /** Returns the name to show. A name that is only a number or a hash is followed by a material and a slot. */
    public String label() {
        return label(object -> true);
    }

    /** Returns the {@link #label()}, taking the material from the first user that matches {@code objects}. */
    public String label(Predicate<PlacedObject> objects) {
        if (!hasOpaqueName) {
            return name;
        }
        return users.stream()
                .filter(objects)
                .limit(1)
                .flatMap(object -> object.uses().stream())
                .filter(use -> use.texture() == this)
                .findFirst()
                .map(use -> OpaqueNames.label(name, use.material(), use.slot()))
                .orElse(name);
    }

    public TextureSpec spec() {
        return spec;
    }

    /** Returns the source's levels that are in use, which for the UI group is mip 0 alone. */
    public MipChain chain() {
        return policy.rules().chain();
    }

    /** Returns the width of the source's mip 0, in texels. */
    public int width() {
        return chain().width();
    }

    public int height() {
        return chain().height();
    }

    /** Returns false for a cube map or an array. */
    public boolean isFlat() {
        return chain().layers().equals(Layers.FLAT);
    }

    public int residentMips() {
        return residency.residentMips();
    }

    public long residentBytes() {
        return residency.residentBytes();
    }

    public int wantedMips() {
        return wantedMips;
    }

    public TexturePolicy policy() {
        return policy;
    }

    public StreamType streamType() {
        return type;
    }

    /** Returns whether any object uses the texture, even one that is detached or hidden. */
    public boolean hasUsers() {
        // Every mark of a drawn texture asks this, and the counts spare it the cache misses of reading the set.
        return trackedUses > 0 || untrackedUses > 0 || !users.isEmpty();
    }

    /** Returns the largest demand multiplier of the objects that use this texture, or 1 if none does. */
    public float largestMultiplier() {
        return (float)
                users.stream().mapToDouble(PlacedObject::multiplier).max().orElse(1);
    }

    /** Returns the mip count of the storage that a transfer is filling, or 0 if there is none. */
    public int loadingMips() {
        return residency.loadingMips();
    }

    /** Returns whether the texture's file could not be opened or read. */
    public boolean hasReadError() {
        return fault != null && fault.limit() == Limit.READ_ERROR;
    }

    /** Returns whether the texture's image could not even be opened, so that its source is only a stand-in. */
    public boolean isUnopened() {
        return spec.source() instanceof UnreadableSource;
    }

    /** Returns the cooked size of all mips, or 0 for reserved pool space and for an image that could not be opened. */
    public long sourceBytes() {
        return isUnopened() || spec.source() instanceof ReservedPoolSpace
                ? 0
                : spec.source().chain().sizeBytes();
    }

    /** Returns how many of the resident mips have faded in completely. */
    int shownMips() {
        return fades.shownMips(fade, residentMips());
    }

    /** Returns whether the GPU has refused the texture storage, and has granted it none since. */
    boolean isRefused() {
        return residentMips() <= refusedAtMips && !residency.isClosed();
    }

    /** Returns the bytes that the texture lacks for a number of mips because the GPU refused them. */
    long refusedBytes(int mips) {
        TextureRules rules = policy.rules();
        return isRefused() ? Math.max(0, rules.costBytes(rules.clamp(mips)) - residency.residentBytes()) : 0;
    }

    boolean lacksWantedMips() {
        return residentMips() < wantedMips;
    }

    /** Returns the bytes of spare mips, which are resident but no longer wanted. */
    public long spareBytes() {
        return policy.rules().streams() && residentMips() > wantedMips
                ? residency.residentBytes() - policy.rules().costBytes(residency.tailMips(), wantedMips)
                : 0;
    }

    @Override
    public int plannerId() {
        return residency.isClosed() ? REMOVED : id;
    }

    @Override
    public Descriptor view() {
        return residency.view();
    }

    @Override
    public float minLod() {
        return fades.minLod(fade);
    }

    @Override
    public boolean isSigned() {
        return residentMips() > 0 && policy.rules().chain().format().isSigned();
    }

    @Override
    public boolean isSrgbEncoded() {
        return residentMips() > 0 && spec.source().isSrgb() && !chain().format().hasSrgbForm();
    }

    @Override
    public Descriptor sampler(SamplerDesc requested) {
        return samplerChoice.of(requested);
    }
}
