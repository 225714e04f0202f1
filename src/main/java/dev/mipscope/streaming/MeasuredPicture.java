package dev.mipscope.streaming;

import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.status.PixelUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A measurement with its textures looked up, which tells how sharp the measured picture is with the mips that are
 * resident now.
 */
final class MeasuredPicture {

    private record Column(Measurement.Surface surface, int index) {}

    final Measurement measurement;
    final long pixels;
    /** The texture of each surface and column of the measurement; null if it had been removed. */
    private final @Nullable ManagedTexture[][] textures;

    /** The measurement's columns by texture. Most pictures never need them, so they are gathered on first use. */
    private @Nullable Map<ManagedTexture, List<Column>> columns;

    /** Scratch space that holds {@link #finestServedLod} for each column of one surface. */
    private final int[] finestLods;

    MeasuredPicture(Measurement measurement, IntFunction<@Nullable ManagedTexture> byId) {
        this.measurement = measurement;
        this.pixels = measurement.pixels();
        List<Measurement.Surface> surfaces = measurement.surfaces();
        textures = new ManagedTexture[surfaces.size()][];
        int mostColumns = 0;
        for (int i = 0; i < textures.length; i++) {
            textures[i] = new ManagedTexture[surfaces.get(i).columns()];
            mostColumns = Math.max(mostColumns, textures[i].length);
            for (int column = 0; column < textures[i].length; column++) {
                textures[i][column] = byId.apply(surfaces.get(i).texture(column));
            }
        }
        finestLods = new int[mostColumns];
    }

    /** Returns the percentage of textured pixels that have every allowed mip which they read. */
    double sharpPercent() {
        return servedPercent(/* withinAllowedMips= */ true);
    }

    /** Returns the percentage of textured pixels that have every mip which they read, allowed or not. */
    double sourceSharpPercent() {
        return servedPercent(/* withinAllowedMips= */ false);
    }

    /** Returns the finest level of detail at which any pixel reads a texture, or the largest int if none reads it. */
    int finestRead(ManagedTexture texture) {
        int finest = Integer.MAX_VALUE;
        for (Column column : columnsOf(texture)) {
            finest = Math.min(finest, column.surface().finestLod(column.index()));
        }
        return finest;
    }

    /** Returns what the pixels read of a texture, or nothing if none reads it. */
    Optional<PixelUse> use(ManagedTexture texture) {
        return columnsOf(texture).stream()
                .map(column -> use(texture, column.surface(), column.index()))
                .reduce(PixelUse::plus);
    }

    private List<Column> columnsOf(ManagedTexture texture) {
        if (columns == null) {
            columns = columnsByTexture();
        }
        return columns.getOrDefault(texture, List.of());
    }

    private Map<ManagedTexture, List<Column>> columnsByTexture() {
        Map<ManagedTexture, List<Column>> found = new HashMap<>();
        for (int i = 0; i < textures.length; i++) {
            for (int column = 0; column < textures[i].length; column++) {
                ManagedTexture texture = textures[i][column];
                if (texture != null) {
                    found.computeIfAbsent(texture, unused -> new ArrayList<>())
                            .add(new Column(measurement.surfaces().get(i), column));
                }
            }
        }
        return found;
    }

    private double servedPercent(boolean withinAllowedMips) {
        long served = 0;
        for (int i = 0; i < textures.length; i++) {
            Measurement.Surface surface = measurement.surfaces().get(i);
            for (int column = 0; column < surface.columns(); column++) {
                finestLods[column] = finestServedLod(textures[i][column], withinAllowedMips);
            }
            for (int row = 0; row < surface.rows(); row++) {
                served += isServed(surface, row) ? surface.pixels(row) : 0;
            }
        }
        return pixels == 0 ? 100 : 100.0 * served / pixels;
    }

    private static PixelUse use(ManagedTexture texture, Measurement.Surface surface, int column) {
        int finestSharp = finestServedLod(texture, /* withinAllowedMips= */ true);
        TextureRules rules = texture.policy.rules();
        long pixels = 0;
        long blurry = 0;
        long capped = 0;
        for (int row = 0; row < surface.rows(); row++) {
            pixels += surface.pixels(row);
            blurry += surface.lod(row, column) < finestSharp ? surface.pixels(row) : 0;
            capped += surface.lod(row, column) < rules.finestServedLod(rules.allowedMips()) ? surface.pixels(row) : 0;
        }
        return new PixelUse(pixels, blurry, capped, surface.finestLod(column));
    }

    private boolean isServed(Measurement.Surface surface, int row) {
        for (int column = 0; column < surface.columns(); column++) {
            if (surface.lod(row, column) < finestLods[column]) {
                return false;
            }
        }
        return true;
    }

    /**
     * Returns the finest level of detail at which a pixel finds all the mips that it reads resident and faded in. With
     * {@code withinAllowedMips}, a mip that the settings withhold does not count as missing.
     */
    private static int finestServedLod(@Nullable ManagedTexture texture, boolean withinAllowedMips) {
        if (texture == null || texture.residency.isClosed()) {
            return Integer.MIN_VALUE;
        }
        TextureRules rules = texture.policy.rules();
        int shownMips = texture.shownMips();
        return withinAllowedMips ? rules.finestSharpLod(shownMips) : rules.finestServedLod(shownMips);
    }
}
