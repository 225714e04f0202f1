package dev.mipscope.texture.pack;

import dev.mipscope.texture.ImageSource;
import dev.mipscope.texture.cook.CookRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The key by which a pack looks up a request. It holds none of the image's bytes, and making one reads no file.
 *
 * @param offsetBytes where the image starts in {@code origin}, such as a GLB; 0 for a whole file
 * @param use the kind and the alpha cutoff, as {@link CookRequest#use} names them
 */
public record PackKey(String name, Path origin, long offsetBytes, String use, boolean flipped) {
    public static PackKey of(String name, CookRequest request) {
        long offsetBytes = request.source() instanceof ImageSource.Range range ? range.offsetBytes() : 0;
        return new PackKey(name, request.source().origin(), offsetBytes, request.use(), request.flipped());
    }

    /** Returns the names along the origin's absolute path. The first is empty, and stands for the root. */
    List<String> path() {
        List<String> names = new ArrayList<>(List.of(""));
        origin.toAbsolutePath().normalize().forEach(part -> names.add(part.toString()));
        return names;
    }
}
