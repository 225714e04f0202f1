package dev.mipscope.diagnostics.explain;

import dev.mipscope.console.text.Span;
import dev.mipscope.console.text.Style;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.texture.CompressionError;
import java.util.List;

/** InvestigateTexture's verdict on one texture, the worst first. */
public enum Health {
    /** The texture's file cannot be read. */
    UNREADABLE("Unreadable", Style.ERROR),
    /** Pixels read a mip that is not resident. */
    BLURRY("Blurry", Style.ERROR),
    /** No pixels of it were counted, and it has fewer mips than its distance calls for. */
    SHORT("Short", Style.WARNING),
    /** The view needs its largest mip and has it, but compression has visibly harmed that mip. */
    BLOCKY("Blocky", Style.WARNING),
    /** Every mip is resident, and the largest is magnified. */
    MAGNIFIED("Magnified", Style.WARNING),
    /** Pixels of it were counted, and every mip that they read is resident. */
    SHARP("Sharp", Style.GOOD),
    /** No pixels of it were counted, and it has the mips that its distance calls for. */
    SUFFICIENT("Sufficient", Style.GOOD);

    private final String word;
    private final Style style;

    Health(String word, Style style) {
        this.word = word;
        this.style = style;
    }

    public static Health ofStatus(TextureStatus status) {
        return of(new TextureFacts(status, List.of()));
    }

    static Health of(TextureFacts facts) {
        TextureStatus status = facts.status();
        if (status.isUnreadable()) {
            return UNREADABLE;
        } else if (status.residentMips() < facts.neededMips()) {
            return status.pixels().isPresent() ? BLURRY : SHORT;
        } else if (facts.neededMips() == status.chain().mipCount() && showsCompression(facts)) {
            return BLOCKY;
        } else if (status.limit() == Limit.SOURCE_RESOLUTION) {
            return MAGNIFIED;
        }
        return status.pixels().isPresent() ? SHARP : SUFFICIENT;
    }

    private static boolean showsCompression(TextureFacts facts) {
        return facts.mayBeOnScreen()
                && facts.status()
                        .compressionError()
                        .filter(CompressionError::isVisible)
                        .isPresent();
    }

    public boolean lacksMips() {
        return this == UNREADABLE || this == BLURRY || this == SHORT;
    }

    public Span styled() {
        return style.of(word);
    }

    @Override
    public String toString() {
        return word;
    }
}
