package dev.mipscope.streaming;

import dev.mipscope.base.NameTable;
import dev.mipscope.streaming.transfer.TransferEvent;
import dev.mipscope.streaming.transfer.TransferScheduler;
import java.util.Comparator;
import java.util.List;

/** Frees room at once, without waiting for a plan, by taking textures down to their tails. */
public final class Evictor {
    /** What was streamed out. */
    public record Evicted(long bytes, int textures) {}

    private final NameTable<ManagedTexture> textures;
    private final TransferScheduler transfers;
    private final DrawnTextures drawn;

    Evictor(NameTable<ManagedTexture> textures, TransferScheduler transfers, DrawnTextures drawn) {
        this.textures = textures;
        this.transfers = transfers;
        this.drawn = drawn;
    }

    /** Frees at least so many bytes, or else all that it can. */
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

    /** The Character groups go last; before them forced textures, and before those what is in sight. Larger go first. */
    private Comparator<ManagedTexture> firstToGo() {
        return Comparator.comparing((ManagedTexture texture) -> texture.policy.isCharacter())
                .thenComparing(texture -> texture.policy.rules().force())
                .thenComparing(texture -> drawn.isDrawn(texture.id))
                .thenComparing(texture -> texture.wantedMips >= texture.residentMips())
                .thenComparingLong(texture -> -texture.residency.evictableBytes());
    }
}
