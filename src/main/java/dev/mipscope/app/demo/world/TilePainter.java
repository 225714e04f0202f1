package dev.mipscope.app.demo.world;

import static dev.mipscope.app.demo.paint.Noise.smoothstep;

import dev.mipscope.app.demo.paint.Colors;
import dev.mipscope.app.demo.paint.GroundTextures;
import dev.mipscope.app.demo.paint.PaintedImage;
import java.util.List;
import org.joml.Vector3d;

/**
 * Composes a tile's texture from the ground textures. Blend weights are computed on a coarse grid and interpolated, and
 * the height maps in the textures' alpha then roughen the borders between them. Used by one thread.
 */
final class TilePainter {
    private static final int CELL_TEXELS = 16;

    // These are the offsets of the values stored for each grid point: the weights of leaf litter, dirt and rock over
    // the grass, and then an RGB tint.
    private static final int LITTER = 0;
    private static final int DIRT = 1;
    private static final int ROCK = 2;
    private static final int RED = 3;
    private static final int GREEN = 4;
    private static final int BLUE = 5;
    private static final int VALUES = 6;

    private final Terrain terrain;
    private final TerrainTile tile;
    private final GroundTextures groundTextures;
    private final List<PlacedProp> near;

    TilePainter(Terrain terrain, List<PlacedProp> props, TerrainTile tile, GroundTextures groundTextures) {
        this.terrain = terrain;
        this.tile = tile;
        this.groundTextures = groundTextures;
        near = props.stream()
                .filter(prop -> prop.spot().distanceTo(tile.spot(0.5, 0.5)) < TerrainTile.SIDE)
                .toList();
    }

    PaintedImage paint(PaintedImage.Size size) {
        PaintedImage picture = new PaintedImage(size);
        int cells = size.width() / CELL_TEXELS;
        float[] lower = gridRow(0, cells);
        float[] line = new float[lower.length];
        for (int cell = 0; cell < cells; cell++) {
            float[] upper = lower;
            lower = gridRow(cell + 1, cells);
            for (int y = 0; y < CELL_TEXELS; y++) {
                for (int i = 0; i < line.length; i++) {
                    line[i] = upper[i] + (lower[i] - upper[i]) * (y + 0.5f) / CELL_TEXELS;
                }
                paintRow(picture, size.width(), cell * CELL_TEXELS + y, line);
            }
        }
        return picture;
    }

    private void paintRow(PaintedImage picture, int width, int y, float[] line) {
        for (int x = 0; x < width; x++) {
            int at = x / CELL_TEXELS * VALUES;
            float t = (x % CELL_TEXELS + 0.5f) / CELL_TEXELS;
            int color = groundTextures.grass().texel(x, y);
            color = cover(color, groundTextures.litter(), x, y, value(line, at + LITTER, t));
            color = cover(color, groundTextures.dirt(), x, y, value(line, at + DIRT, t));
            color = cover(color, groundTextures.rock(), x, y, value(line, at + ROCK, t));
            picture.set(
                    x,
                    y,
                    Colors.tint(
                            color, value(line, at + RED, t), value(line, at + GREEN, t), value(line, at + BLUE, t)));
        }
    }

    private static float value(float[] line, int at, float t) {
        return line[at] + (line[at + VALUES] - line[at]) * t;
    }

    private static int cover(int below, PaintedImage soil, int x, int y, float weight) {
        if (weight <= 0) {
            return below;
        }
        int above = soil.texel(x, y);
        return Colors.mix(
                below, above, weight + 7 * weight * (1 - weight) * (Colors.alpha(above) - Colors.alpha(below)));
    }

    private float[] gridRow(int row, int cells) {
        float[] values = new float[(cells + 1) * VALUES];
        for (int column = 0; column <= cells; column++) {
            GroundPoint spot = tile.spot((double) column / cells, (double) row / cells);
            double ragged = terrain.noise.cloud(spot.x() / 11, spot.z() / 11) - 0.5;
            double shelter = 0;
            for (PlacedProp prop : near) {
                shelter = Math.max(
                        shelter,
                        smoothstep(2.2 * prop.radius() + 0.5, 0.6 * prop.radius(), spot.distanceTo(prop.spot())));
            }
            double dirt = smoothstep(0.4, -0.3, terrain.distanceToDirt(spot) + 1.1 * ragged);
            double rock = smoothstep(0.7, 1.05, terrain.slope(spot) + 0.9 * ragged);
            Vector3d tint = terrain.grassTint(spot)
                    .lerp(new Vector3d(0.86), Math.max(dirt, rock))
                    .mul((1 - 0.35 * shelter) * (1 + 0.25 * ragged));
            int at = column * VALUES;
            values[at + LITTER] =
                    (float) smoothstep(0.35, 1, 0.7 * terrain.woodDensity(spot) + 0.5 * shelter + 1.2 * ragged);
            values[at + DIRT] = (float) dirt;
            values[at + ROCK] = (float) rock;
            values[at + RED] = (float) tint.x;
            values[at + GREEN] = (float) tint.y;
            values[at + BLUE] = (float) tint.z;
        }
        return values;
    }
}
