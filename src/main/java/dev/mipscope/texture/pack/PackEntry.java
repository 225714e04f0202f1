package dev.mipscope.texture.pack;

import java.util.List;

/**
 * One texture in a pack's index: the request that it was cooked for, in a form that holds on any machine, and the file
 * that has its texels.
 *
 * @param source the parts of the image's path, starting with the deepest folder that holds all of the pack's images
 * @param offsetBytes where the image starts in its source file, such as a GLB; 0 for a whole file
 * @param use the texture kind and its alpha cutoff, such as {@code masked_color128}
 * @param compression the {@code Compression} setting that it was cooked with, in lower case
 * @param file the name of its KTX 2 file in the pack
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
     * Returns whether this entry matches a key of the same name. The first part of the path is not compared, since the
     * images' common folder may have been moved or renamed.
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
