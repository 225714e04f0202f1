package dev.mipscope.diagnostics.analysis;

import java.util.Comparator;
import java.util.List;

/** A texture that was seen, and whose largest mips neither a pixel nor the camera's nearest pass called for. */
public record Oversized(TracedTexture texture, int neededMips) {
    /** Returns the oversized textures, with the largest saving first. */
    static List<Oversized> among(Evidence evidence) {
        return evidence.textures().stream()
                .map(texture -> new Oversized(texture, evidence.neededMips(texture)))
                .filter(each -> each.neededMips < each.texture.chain().mipCount())
                .sorted(Comparator.comparingLong(Oversized::savedBytes).reversed())
                .toList();
    }

    /** Returns the size of the mips that were never needed. */
    public long savedBytes() {
        return texture.chain().sizeBytes() - texture.chain().bytesOfSmallest(neededMips);
    }
}
