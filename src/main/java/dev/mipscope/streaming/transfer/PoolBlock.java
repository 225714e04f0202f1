package dev.mipscope.streaming.transfer;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One allocation that counts against the pool.
 *
 * @param texture the name of the texture that owns it; empty once it is retired
 * @param address its offset in the modelled heap; empty unless the pool is contiguous
 */
public record PoolBlock(String texture, Role role, long sizeBytes, OptionalLong address) {
    /** What an allocation is used for. */
    public enum Role {
        /** The texture's smallest mips, which always stay resident. */
        TAIL,
        /** A second, longer mip chain, which is sampled in place of the tail. */
        BODY,
        /** New storage that a transfer is still filling. */
        FILLING,
        /** Storage that is no longer used, and is freed once the GPU's fence has passed. */
        RETIRED
    }

    /** Lists the pool's storage, by texture. What no texture owns has been retired and waits for a fence. */
    static List<PoolBlock> listOf(TexturePool pool, List<@Nullable Residency> textures) {
        List<PoolBlock> blocks = new ArrayList<>();
        Set<TextureStorage> unowned = new LinkedHashSet<>(pool.live());
        for (Residency texture : textures) {
            if (texture == null) {
                continue;
            }
            Transfer transfer = texture.transfer;
            BiConsumer<@Nullable TextureStorage, Role> claim = (storage, role) -> {
                if (storage != null && unowned.remove(storage)) {
                    blocks.add(new PoolBlock(texture.label, role, storage.sizeBytes(), pool.address(storage)));
                }
            };
            claim.accept(texture.tail, Role.TAIL);
            claim.accept(texture.body, Role.BODY);
            claim.accept(transfer == null ? null : transfer.storage, Role.FILLING);
        }
        unowned.forEach(
                storage -> blocks.add(new PoolBlock("", Role.RETIRED, storage.sizeBytes(), pool.address(storage))));
        return blocks;
    }
}
