package dev.mipscope.texture.pack;

import java.util.List;

/**
 * One texture of a pack's index: a {@link PackKey} in a form that holds on any machine, and the file that answers it.
 *
 * @param source the image's path, from the name of the deepest folder that holds all of the pack's images
 * @param compression the Compression that it was cooked with, in lower case
 */
record PackEntry(
        String name,
        List<String> source,
        long offsetBytes,
        String use,
        boolean flipped,
        String compression,
        String file) {
    /**
     * Returns whether this entry matches a key of the same name. The images' common folder may have been moved and
     * renamed.
     */
    boolean matches(PackKey key) {
        return use.equals(key.use())
                && flipped == key.flipped()
                && endsWith(key.path(), source.subList(1, source.size()));
    }

    /**
     * Ranks the entries that match a key. The higher the score, the more likely it is that the key means this image.
     */
    int matchScore(PackKey key) {
        return (endsWith(key.path(), source) ? 2 : 0) + (offsetBytes == key.offsetBytes() ? 1 : 0);
    }

    /** Says in a message what was packed. */
    String describe() {
        return use + (flipped ? ", flipped," : "") + " from " + String.join("/", source);
    }

    private static boolean endsWith(List<String> path, List<String> end) {
        return path.size() >= end.size()
                && path.subList(path.size() - end.size(), path.size()).equals(end);
    }
}
