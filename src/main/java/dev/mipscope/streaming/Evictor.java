package dev.mipscope.streaming;

import dev.mipscope.base.NameTable;
import dev.mipscope.streaming.transfer.TransferEvent;
import dev.mipscope.streaming.transfer.TransferScheduler;
import java.util.Comparator;
import java.util.List;

/** Frees room at once, without waiting for a plan, by taking textures down to their tails. */
public final class Evictor {
    public record Evicted(long bytes, int textures) {}

    private final NameTable<ManagedTexture> textures;
    private final TransferScheduler transfers;
    private final DrawnTextures drawn;

    Evictor(NameTable<ManagedTexture> textures, TransferScheduler transfers, DrawnTextures drawn) {
        this.textures = textures;
        this.transfers = transfers;
        this.drawn = drawn;
    }

    /** Frees at least the given number of bytes, or else as many as it can. */
    Evicted evict(long bytes, TransferEvent why) {
        List<ManagedTexture> victims = textures.all().stream()
                .filter(texture -> texture.residency.evictableBytes() > 0)
                .sorted(firstToGo())
                .toList();
        long freed = 0;
        int count = 0;
        for (; count < victims.size() && freed < bytes; count++) {
            freed += victims.get(count).residency.evictableBytes();
            transfers.evict(victims.get(count).residency, why);
        }
        return new Evicted(freed, count);
    }

    /**
     * Orders textures for eviction. The Character groups go last; before them go forced textures, and before those the
     * textures in sight. Among equals, textures with spare mips go first, and then larger ones.
     */
    private Comparator<ManagedTexture> firstToGo() {
        return Comparator.comparing((ManagedTexture texture) -> texture.policy.isCharacter())
                .thenComparing(texture -> texture.policy.rules().force())
                .thenComparing(texture -> drawn.isDrawn(texture.id))
                .thenComparing(texture -> texture.wantedMips >= texture.residentMips())
                .thenComparingLong(texture -> -texture.residency.evictableBytes());
    }
}
