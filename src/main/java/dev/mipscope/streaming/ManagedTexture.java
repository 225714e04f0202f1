package dev.mipscope.streaming;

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
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.ReservedPoolSpace;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One texture of a {@link Streamer}, which alone changes it. {@link StatusReader#of} describes it. */
public final class ManagedTexture implements TextureBinding, CountedTexture {
    /** Why it cannot gain mips: a {@link Limit#READ_ERROR} or {@link Limit#OUT_OF_MEMORY}, and the cause in words. */
    record Fault(Limit limit, String message) {}

    public final int id;
    TextureSpec spec;
    final Residency residency;
    final Set<PlacedObject> users = new LinkedHashSet<>();
    final ForceTimers.State forces = new ForceTimers.State();

    /** Its uses on objects that are shown: those that the estimate follows, and those that it does not. */
    int trackedUses;

    int untrackedUses;

    TexturePolicy policy;
    SamplerChoice samplerChoice;
    FadeClock.Fade fade = FadeClock.Fade.NONE;

    @Nullable
    Fault fault;
    /** Whether its floor did not fit in the latest plan. */
    boolean starved;

    /** The mips that it held when the GPU refused it more, or -1. This outlasts the fault, which ends for each retry. */
    int refusedAtMips = -1;

    /** As of the latest plan that knew it. */
    int wantedMips;

    int targetMips;
    StreamType type = StreamType.NONE;

    private final String name;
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
        this.spec = spec;
        this.residency = residency;
        this.policy = policy;
        this.samplerChoice = samplerChoice;
        this.fades = fades;
    }

    public String name() {
        return name;
    }

    public TextureSpec spec() {
        return spec;
    }

    /** The source's levels that are in use. */
    public MipChain chain() {
        return policy.rules().chain();
    }

    /** The width of the source's mip 0, in texels. */
    public int width() {
        return chain().width();
    }

    public int height() {
        return chain().height();
    }

    public int residentMips() {
        return residency.residentMips();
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

    /** The most that any of its objects multiplies demand by; 1 if it has none. */
    public float largestMultiplier() {
        return (float)
                users.stream().mapToDouble(PlacedObject::multiplier).max().orElse(1);
    }

    /** The mips that a transfer under way leads to, or 0. */
    public int loadingMips() {
        return residency.loadingMips();
    }

    /** Whether its file could not be opened or read. */
    public boolean hasReadError() {
        return fault != null && fault.limit() == Limit.READ_ERROR;
    }

    /** The size of all its mips as cooked; 0 for reserved room and for an image that could not be opened. */
    long sourceBytes() {
        return spec.source() instanceof UnreadableSource || spec.source() instanceof ReservedPoolSpace
                ? 0
                : spec.source().chain().sizeBytes();
    }

    boolean isRefused() {
        return residentMips() <= refusedAtMips && !residency.isClosed();
    }

    /** The storage that it lacks for so many mips because the GPU refused it. */
    long refusedBytes(int mips) {
        TextureRules rules = policy.rules();
        return isRefused()
                ? Math.max(0, rules.costBytes(rules.floorMips(), rules.clamp(mips)) - residency.residentBytes())
                : 0;
    }

    /** The part of its storage that holds mips which nothing wants. */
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
    public Descriptor sampler(SamplerDesc requested) {
        return samplerChoice.of(requested);
    }
}
