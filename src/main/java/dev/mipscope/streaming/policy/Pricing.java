package dev.mipscope.streaming.policy;

import dev.mipscope.config.PriceFormat;
import dev.mipscope.texture.BlockShape;
import dev.mipscope.texture.MipChain;
import java.util.Optional;

/**
 * Counts a texture's bytes as if it were compressed in the format that the {@code PriceAs} setting names, such as that
 * of another platform.
 */
public final class Pricing {
    private static final int BLOCK_BYTES = 16;

    private Pricing() {}

    /**
     * Returns a chain with the same levels, whose sizes are those in the given format. HDR textures keep their size, as
     * do uncompressed ones without mips, such as palettes and the room that a host reserves.
     */
    public static MipChain price(MipChain chain, Optional<PriceFormat> priceAs) {
        boolean keepsItsSize =
                switch (chain.format()) {
                    case BC6H, BC6H_SIGNED, RGBA16F -> true;
                    default -> !chain.format().isCompressed() && chain.mipCount() == 1;
                };
        if (priceAs.isEmpty() || keepsItsSize) {
            return chain;
        }
        PriceFormat format = priceAs.get();
        // Like BC1 and BC4, ETC2 takes half a block for opaque colour or a single channel.
        boolean half = format.equals(PriceFormat.ETC2)
                && chain.format().isCompressed()
                && chain.format().blockBytes() < BLOCK_BYTES;
        return chain.countedIn(
                new BlockShape(format.blockWidth(), format.blockHeight(), half ? BLOCK_BYTES / 2 : BLOCK_BYTES));
    }
}
