package dev.mipscope.api;

import java.util.List;
import java.util.Objects;

/**
 * One texture on one object, as {@link Mipscope#addObject} takes it.
 *
 * @param texture the texture that is sampled
 * @param material the material's name, for diagnostics
 * @param slot what the material uses it for, such as {@code baseColor}, for diagnostics
 * @param patches where the texture lies; the patch that needs the most texels decides
 */
public record TextureUse(StreamedTexture texture, String material, String slot, List<Patch> patches) {
    /** Keeps an unmodifiable copy of the patches. */
    public TextureUse {
        Objects.requireNonNull(texture, "texture");
        Objects.requireNonNull(material, "material");
        Objects.requireNonNull(slot, "slot");
        patches = List.copyOf(patches);
    }
}
