package dev.mipscope.diagnostics.analysis;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A cut: a cap on one texture's size that withholds its largest mips, so that a scene fits a smaller pool.
 *
 * @param fromMips the most mips that the texture ever wanted
 * @param toMips the mips that the cut leaves it
 * @param blurryPercent the largest share of any one picture that read the mips which it loses
 */
public record TextureCut(TracedTexture texture, int fromMips, int toMips, double blurryPercent) {
    /** Returns each cut's {@link #maxSize} by its texture's name. */
    public static Map<String, Integer> maxSizes(List<TextureCut> cuts) {
        return cuts.stream().collect(Collectors.toMap(cut -> cut.texture.name(), TextureCut::maxSize));
    }

    public long savedBytes() {
        return texture.poolBytes(fromMips) - texture.poolBytes(toMips);
    }

    /** Returns the longer side of the largest mip that is left. */
    public int maxSize() {
        return texture.chain().sideOfSmallest(toMips);
    }

    /** Returns whether no pixel read the mips that are withheld. */
    boolean isInvisible() {
        return blurryPercent == 0;
    }
}
