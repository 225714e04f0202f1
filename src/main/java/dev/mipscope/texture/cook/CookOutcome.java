package dev.mipscope.texture.cook;

import dev.mipscope.texture.MipChainSource;
import java.util.List;
import java.util.stream.Stream;

/** The result of opening an image as a texture: a source of mips, or an error message. */
public sealed interface CookOutcome {
    /**
     * The texture can be streamed.
     *
     * @param freshlyCooked false if it was in the cache or a pack, or streams from its own file
     * @param variant a key that is equal for requests of one image that give the same texels
     * @param warnings whole sentences; those about the cache are the same for every image
     */
    record Ready(MipChainSource source, boolean freshlyCooked, String variant, List<String> warnings)
            implements CookOutcome {
        public Ready withWarning(String warning) {
            return new Ready(
                    source,
                    freshlyCooked,
                    variant,
                    Stream.concat(warnings.stream(), Stream.of(warning)).toList());
        }
    }

    /** The image could not be opened. The message names the file and the cause. */
    record Failed(String message) implements CookOutcome {}
}
