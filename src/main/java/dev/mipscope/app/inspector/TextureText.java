package dev.mipscope.app.inspector;

import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.diagnostics.explain.Health;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.StatusReader;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.texture.MipChain;

/** Short descriptions of a texture, shared by the clicked surface's card, the image labels and the texture viewer. */
final class TextureText {
    private TextureText() {}

    static boolean lacksMips(StatusReader reader, ManagedTexture texture) {
        return reader.knows(texture) && Health.ofStatus(reader.of(texture)).lacksMips();
    }

    /**
     * Returns InvestigateTexture's verdict on a texture, such as "Blurry". If the texture lacks mips, the line also
     * names what keeps the next one out.
     */
    static Line verdict(StatusReader reader, ManagedTexture texture) {
        if (!reader.knows(texture)) {
            return Line.EMPTY;
        }
        TextureStatus status = reader.of(texture);
        Health health = Health.ofStatus(status);
        return Line.of(health.styled(), health.lacksMips() ? Line.of(Style.DIM.of(", limit "), status.limit()) : "");
    }

    static String sizeAndFormat(ManagedTexture texture) {
        MipChain chain = texture.chain();
        return chain.width() + "x" + chain.height() + " " + chain.format()
                + chain.layers().suffix();
    }
}
