package dev.mipscope.streaming.transfer;

import dev.mipscope.streaming.plan.Plan;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The textures that have yet to reach the latest plan's targets, in the plan's order. An entry may be stale or
 * repeated, so whoever takes one checks {@link #needsWork}.
 */
final class WorkQueue {
    private final ArrayDeque<Residency> queue = new ArrayDeque<>();
    /** Textures whose storage changed after the next plan was requested, which its work list may therefore miss. */
    private final Set<Residency> changedSinceRequest = new LinkedHashSet<>();

    private @Nullable Plan plan;

    @Nullable
    Plan plan() {
        return plan;
    }

    void planRequested() {
        changedSinceRequest.clear();
    }

    /** Replaces the queue with a plan's work. {@code textures} is indexed by id. */
    void follow(Plan newPlan, List<@Nullable Residency> textures) {
        plan = newPlan;
        queue.clear();
        newPlan.work().forEach(id -> {
            Residency texture = textures.get(id);
            if (texture != null) {
                queue.add(texture);
            }
        });
        for (Residency texture : changedSinceRequest) {
            if (mustShrink(texture)) {
                queue.addFirst(texture);
            }
        }
    }

    void storageChanged(Residency texture) {
        changedSinceRequest.add(texture);
        // After its tail is rebuilt or an allocation is refused, a texture may still hold more mips than its target, in
        // room that the plan has promised to others.
        if (texture.body != null && mustShrink(texture)) {
            queue.addFirst(texture);
        }
    }

    boolean isEmpty() {
        return queue.isEmpty();
    }

    Residency take() {
        return queue.remove();
    }

    void putBack(Residency texture) {
        queue.addFirst(texture);
    }

    void clear() {
        queue.clear();
    }

    int waitingCount() {
        return (int) queue.stream().distinct().filter(this::needsWork).count();
    }

    long waitingTailBytes() {
        long bytes = 0;
        for (Residency texture : new LinkedHashSet<>(queue)) {
            int mips = plan == null || !needsWork(texture) ? 0 : plan.tailMips(texture.id);
            if (mips > texture.tailMips() && mips != texture.residentMips()) {
                bytes += texture.chain.bytesOfSmallest(mips);
            }
        }
        return bytes;
    }

    void loadFirst(IntPredicate first) {
        List<Residency> sorted = queue.stream()
                .sorted(Comparator.comparingInt(texture -> rank(texture, first)))
                .toList();
        queue.clear();
        queue.addAll(sorted);
    }

    /** Ranks shrinks first, then loads of tails, then the loads of the favoured textures, and then all others. */
    private int rank(Residency texture, IntPredicate favoured) {
        if (mustShrink(texture)) {
            return 0;
        } else if (texture.tail == null) {
            return 1;
        }
        return favoured.test(texture.id) ? 2 : 3;
    }

    /** Drops all queued loads except those of tails. */
    void dropGrows() {
        Plan current = plan;
        queue.removeIf(texture -> current != null
                && isPlanned(texture)
                && !mustShrink(texture)
                && current.tailMips(texture.id) == texture.tailMips());
    }

    void dropShrinks() {
        queue.removeIf(this::mustShrink);
    }

    boolean mustShrink(Residency texture) {
        return plan != null
                && isPlanned(texture)
                && (plan.targetMips(texture.id) < texture.residentMips()
                        || plan.tailMips(texture.id) < texture.tailMips());
    }

    boolean needsWork(Residency texture) {
        if (plan == null || !isPlanned(texture)) {
            return false;
        }
        boolean differs = plan.targetMips(texture.id) != texture.residentMips()
                || plan.tailMips(texture.id) != texture.tailMips();
        return texture.frozen ? mustShrink(texture) : differs;
    }

    /** Returns whether the plan's targets apply to a texture, and no transfer of it is under way. */
    private boolean isPlanned(Residency texture) {
        return plan != null && !texture.closed && texture.isKnownTo(plan) && texture.transfer == null;
    }
}
