package dev.mipscope.streaming;

import dev.mipscope.base.ShortLists;
import dev.mipscope.streaming.plan.Plan;
import dev.mipscope.streaming.policy.Limit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Records textures' failed reads and refused allocations, warns of each once, and decides when to try again. */
final class TextureFaults {
    private static final double ALLOCATION_RETRY_SECONDS = 5;

    private record Retry(ManagedTexture texture, double seconds) {}

    private final Consumer<String> warnings;
    private final Consumer<ManagedTexture> changed;
    private final ArrayDeque<Retry> retries = new ArrayDeque<>();
    private final Set<String> warned = new HashSet<>();
    private final Set<ManagedTexture> refused = new HashSet<>();
    private final Set<String> unopenedSinceReset = new LinkedHashSet<>();

    /** The textures whose mips that must stay resident did not fit in the latest plan. */
    private List<ManagedTexture> starved = List.of();

    private boolean forcedDidNotFit;
    private int outOfMemoryCount;

    /** {@code changed} is called for each texture whose fault, or lack of room for a tail, began or ended. */
    TextureFaults(Consumer<String> warnings, Consumer<ManagedTexture> changed) {
        this.warnings = warnings;
        this.changed = changed;
    }

    int outOfMemoryCount() {
        return outOfMemoryCount;
    }

    /** Returns the textures that the GPU has refused storage, and has granted none since. */
    Set<ManagedTexture> refused() {
        return refused;
    }

    List<String> unopenedSinceReset() {
        return List.copyOf(unopenedSinceReset);
    }

    void resetStats(List<String> stillUnopened) {
        outOfMemoryCount = 0;
        unopenedSinceReset.retainAll(Set.copyOf(stillUnopened));
    }

    void readFailed(ManagedTexture texture, String message) {
        set(texture, new ManagedTexture.Fault(Limit.READ_ERROR, message));
        if (texture.isUnopened()) {
            unopenedSinceReset.add(texture.name());
        }
        String outcome = texture.residentMips() == 0 ? "A placeholder is drawn" : "The resident mips stay";
        // The warning is given once for each message, since one file can serve several textures.
        if (warned.add(message)) {
            warnings.accept(sentence(message) + " " + outcome + " for texture " + texture.name() + ".");
        }
    }

    void allocationFailed(ManagedTexture texture, String message, double seconds) {
        outOfMemoryCount++;
        texture.refusedAtMips = texture.residentMips();
        refused.add(texture);
        set(texture, new ManagedTexture.Fault(Limit.OUT_OF_MEMORY, message));
        retries.add(new Retry(texture, seconds + ALLOCATION_RETRY_SECONDS));
        if (warned.add("allocation")) {
            warnings.accept("Out of texture memory: " + message + ", although the pool had room. PoolSize may be more"
                    + " than the GPU has. Further refusals are only counted, in Stat Streaming.");
        }
    }

    void retryDue(double seconds) {
        while (!retries.isEmpty() && retries.element().seconds() <= seconds) {
            clear(retries.remove().texture());
        }
    }

    void clear(ManagedTexture texture) {
        if (texture.fault != null && !texture.isUnopened()) {
            warned.remove(texture.fault.message());
            texture.fault = null;
            changed.accept(texture);
        }
    }

    /**
     * Takes a new plan and the textures whose minimum of mips did not fit in it, and warns of any such texture that
     * fitted in the plan before.
     *
     * @param someAreHeld whether the program itself is forcing textures, as a survey does. It is then no fault of the
     *     user's if the forced textures do not fit
     */
    void planned(Plan plan, List<ManagedTexture> nowStarved, boolean someAreHeld) {
        forgetEndedRefusals();
        if (plan.forcedDoNotFit() && !forcedDidNotFit && !someAreHeld) {
            warnings.accept("The forced textures alone do not fit in the pool, so they share it."
                    + " Raise PoolSize or force fewer.");
        }
        forcedDidNotFit = plan.forcedDoNotFit();
        if (nowStarved.equals(starved)) {
            return;
        }
        List<ManagedTexture> newlyStarved = new ArrayList<>(nowStarved);
        newlyStarved.removeIf(texture -> texture.starved);
        starved.forEach(texture -> texture.starved = false);
        nowStarved.forEach(texture -> texture.starved = true);
        starved.forEach(changed);
        newlyStarved.forEach(changed);
        starved = nowStarved;
        if (!newlyStarved.isEmpty()) {
            outOfMemoryCount += newlyStarved.size();
            warnings.accept("Out of texture memory: the pool has no room for the mips that must stay resident of "
                    + ShortLists.of(newlyStarved, 1, ManagedTexture::name) + ". Raise PoolSize.");
        }
    }

    private void forgetEndedRefusals() {
        for (ManagedTexture texture : List.copyOf(refused)) {
            if (!texture.isRefused()) {
                texture.refusedAtMips = -1;
                refused.remove(texture);
            }
        }
    }

    private void set(ManagedTexture texture, ManagedTexture.Fault fault) {
        texture.fault = fault;
        changed.accept(texture);
    }

    private static String sentence(String message) {
        return message.endsWith(".") || message.endsWith("?") ? message : message + ".";
    }
}
