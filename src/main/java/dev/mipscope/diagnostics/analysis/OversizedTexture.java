package dev.mipscope.diagnostics.analysis;

import java.util.Comparator;
import java.util.List;

/**
 * A texture that was seen in a trace and is larger than it need be. No pixel read its largest mips, and the distance
 * estimate did not call for them even where the camera came nearest.
 */
public record OversizedTexture(TracedTexture texture, int neededMips) {
    /** Returns the oversized textures, with the largest saving first. */
    static List<OversizedTexture> among(TraceCoverage coverage) {
        return coverage.textures().stream()
                .map(texture -> new OversizedTexture(texture, coverage.neededMips(texture)))
                .filter(each -> each.neededMips < each.texture.chain().mipCount())
                .sorted(Comparator.comparingLong(OversizedTexture::savedBytes).reversed())
                .toList();
    }

    /** Returns the size of the mips that were never needed. */
    public long savedBytes() {
        return texture.chain().sizeBytes() - texture.chain().bytesOfSmallest(neededMips);
    }
}
