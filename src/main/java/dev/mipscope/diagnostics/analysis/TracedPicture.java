package dev.mipscope.diagnostics.analysis;

import dev.mipscope.streaming.journal.Measurement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The pixel count of one picture, with its texture ids resolved to {@link TracedTexture} instances.
 *
 * @param pixels all textured pixels of the count, including those of surfaces that have been left out
 */
record TracedPicture(List<SeenSurface> surfaces, long pixels) {
    static final TracedPicture NONE = new TracedPicture(List.of(), 0);

    /**
     * The pixels that read one set of textures. The surface is a table with a column for each of {@code textures}, and
     * a row for each combination of levels of detail that pixels read.
     */
    record SeenSurface(Measurement.Surface surface, List<TracedTexture> textures) {
        /** Returns the mips that the pixels of a row read of a column's texture. */
        int mips(int row, int column) {
            return Measurement.mipsFor(textures.get(column).chain().mipCount(), surface.lod(row, column));
        }
    }

    /** Resolves a count. A surface is left out if {@code byId} gives null for one of its textures. */
    static TracedPicture of(Measurement count, IntFunction<@Nullable TracedTexture> byId) {
        List<SeenSurface> surfaces = new ArrayList<>();
        for (Measurement.Surface surface : count.surfaces()) {
            List<TracedTexture> textures =
                    idsOf(surface).mapToObj(byId).filter(Objects::nonNull).toList();
            if (textures.size() == surface.columns()) {
                surfaces.add(new SeenSurface(surface, textures));
            }
        }
        return new TracedPicture(surfaces, count.pixels());
    }

    /** Returns the picture without the surfaces that read a texture. */
    TracedPicture without(int textureId) {
        return new TracedPicture(
                surfaces.stream()
                        .filter(seen -> idsOf(seen.surface).noneMatch(id -> id == textureId))
                        .toList(),
                pixels);
    }

    private static IntStream idsOf(Measurement.Surface surface) {
        return IntStream.range(0, surface.columns()).map(surface::texture);
    }
}
