package dev.mipscope.texture.image;

import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.TexelCorrections;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Reads the orientation and swizzle from a KTX file's key/value data. */
final class KtxKeys {
    /** Reading stops here, which is enough because keys are sorted and the standard ones come first. */
    private static final int MAX_BYTES = 1 << 16;

    private KtxKeys() {}

    /**
     * Returns the corrections that the keys ask for. It stops without an error at a damaged key, because the keys are
     * only hints.
     */
    static TexelCorrections read(ImageBytes image, long offsetBytes, long sizeBytes, ByteOrder order)
            throws ImageException {
        ByteBuffer pairs = image.peek(offsetBytes, (int) Math.min(sizeBytes, MAX_BYTES), order);
        String orientation = "";
        String swizzle = TexelCorrections.NONE.swizzle();
        for (int at = 0; at + 4 <= pairs.limit(); ) {
            int length = pairs.getInt(at);
            if (length < 0 || length > pairs.limit() - at - 4) {
                break;
            }
            String[] pair = StandardCharsets.ISO_8859_1
                    .decode(pairs.slice(at + 4, length))
                    .toString()
                    .split("\0", 3);
            if (pair.length > 1 && pair[0].equalsIgnoreCase("KTXorientation")) {
                // KTX 1 writes "S=r,T=d" where KTX 2 writes "rd".
                orientation = pair[1].replaceAll("[STR]=|,", "");
            } else if (pair.length > 1 && pair[0].equals("KTXswizzle") && pair[1].matches("[rgba01]{4}")) {
                swizzle = pair[1];
            }
            at += 4 + ((length + 3) & ~3);
        }
        return new TexelCorrections(orientation.startsWith("l"), orientation.startsWith("u", 1), swizzle, false);
    }
}
