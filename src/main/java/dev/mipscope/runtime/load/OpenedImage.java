package dev.mipscope.runtime.load;

import dev.mipscope.api.Compression;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.streaming.policy.TextureSpec;
import dev.mipscope.streaming.policy.UnreadableSource;
import java.util.List;
import java.util.Optional;

/**
 * The image of a request, ready to become a texture. If it could not be read, its source is an
 * {@link UnreadableSource}.
 *
 * @param compression the Compression that it was cooked with
 * @param key equal for images that can share one texture
 * @param freshlyCooked false if the cache had it, or it streams from its own file
 */
public record OpenedImage(
        TextureRequest request,
        Compression compression,
        TextureSpec spec,
        ImageKey key,
        boolean freshlyCooked,
        List<String> warnings) {

    /** Returns why the image could not be read, or empty if it could. */
    public Optional<String> readFailure() {
        return spec.source() instanceof UnreadableSource unreadable
                ? Optional.of(unreadable.message())
                : Optional.empty();
    }
}
