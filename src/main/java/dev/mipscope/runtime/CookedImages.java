package dev.mipscope.runtime;

import dev.mipscope.api.TextureRequest;
import dev.mipscope.runtime.load.OpenedImage;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Images that were cooked away from the frame thread, and are not yet textures. They need no closing. */
public final class CookedImages {
    static final CookedImages NONE = new CookedImages(List.of());

    private final IdentityHashMap<TextureRequest, OpenedImage> byRequest = new IdentityHashMap<>();
    private final List<OpenedImage> all;

    CookedImages(List<OpenedImage> all) {
        this.all = all;
        all.forEach(opened -> byRequest.put(opened.request(), opened));
    }

    List<OpenedImage> all() {
        return all;
    }

    /** Returns the image that was cooked for this request, which is compared by identity. */
    Optional<OpenedImage> of(TextureRequest request) {
        return Optional.ofNullable(byRequest.get(request));
    }

    /** Returns the images of the requests, in the same order, or empty if any of them is missing. */
    Optional<List<OpenedImage>> matching(List<TextureRequest> requests) {
        List<OpenedImage> found =
                requests.stream().flatMap(request -> of(request).stream()).toList();
        return found.size() == requests.size() ? Optional.of(found) : Optional.empty();
    }
}
