package dev.mipscope.bench.scale;

import dev.mipscope.api.TextureKind;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.cook.DdsFiles;
import java.awt.Color;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Paints numbered textures as DDS files. Each is a grid of tiles in colours of its own, with its number across the
 * middle. An encoder would take a quarter of an hour for 8 GB, so the BC1 blocks are put together from
 * {@link Bc1Pattern}s, at the speed of the disk. Any thread may paint.
 */
final class TexturePainter {
    /** A texture has this many tiles along a side, and so room for this many digits. */
    private static final int TILES = 8;

    static final int SMALLEST_SIDE = 4 * TILES;

    private static final int NUMBER_ROW = 3;
    private static final int LEAST_DIGITS = 4;
    /** The lowest bits of red and blue. Flipping them at random keeps a file system from sharing or packing the data. */
    private static final int GRAIN = 0x0801_0801;

    /** The paper, which is the background, is the lighter colour, which keeps BC1 in its mode with four colours. */
    private record Tile(Bc1Pattern pattern, int paperRgb, int inkRgb) {
        int colors() {
            return rgb565(paperRgb) | rgb565(inkRgb) << 16;
        }
    }

    private final MipChain chain;
    private final List<Bc1Pattern> motifs;
    private final List<Bc1Pattern> digits;

    /** The side is a power of two, and at least {@link #SMALLEST_SIDE}. */
    TexturePainter(int sideTexels) {
        chain = chainOf(sideTexels);
        motifs = Bc1Pattern.motifs(sideTexels / TILES);
        digits = Bc1Pattern.digits(sideTexels / TILES);
    }

    static MipChain chainOf(int sideTexels) {
        return MipChain.full(TextureFormat.BC1, sideTexels, sideTexels);
    }

    void write(int number, OutputStream out) throws IOException {
        SplittableRandom random = new SplittableRandom(number);
        Tile[] tiles = tiles(number, random);
        out.write(DdsFiles.header(chain));
        ByteBuffer band = ByteBuffer.allocate((int) chain.levelBytes(0) / TILES).order(ByteOrder.LITTLE_ENDIAN);
        for (int level = 0; chain.levelWidth(level) >= SMALLEST_SIDE; level++) {
            for (int row = 0; row < TILES; row++) {
                writeTileRow(tiles, row, level, random, band.clear());
                out.write(band.array(), 0, band.position());
            }
        }
        writeSmallest(tiles, out);
    }

    private Tile[] tiles(int number, SplittableRandom random) {
        float hue = random.nextFloat();
        Bc1Pattern[] pair = {motifs.get(random.nextInt(motifs.size())), motifs.get(random.nextInt(motifs.size()))};
        Tile[] tiles = new Tile[TILES * TILES];
        for (int i = 0; i < tiles.length; i++) {
            float tint = hue + 0.12f * random.nextFloat();
            tiles[i] = new Tile(
                    pair[(i + i / TILES) % 2],
                    Color.HSBtoRGB(tint, 0.35f, 0.95f),
                    Color.HSBtoRGB(tint + 0.05f, 0.8f, 0.5f));
        }
        String label = String.valueOf(number);
        label = "0".repeat(Math.max(0, LEAST_DIGITS - label.length())) + label;
        for (int i = 0; i < label.length(); i++) {
            tiles[NUMBER_ROW * TILES + (TILES - label.length()) / 2 + i] =
                    new Tile(digits.get(label.charAt(i) - '0'), 0xFFFFFF, 0x101010);
        }
        return tiles;
    }

    private void writeTileRow(Tile[] tiles, int row, int level, SplittableRandom random, ByteBuffer band) {
        int blocks = chain.blockRows(level) / TILES;
        for (int y = 0; y < blocks; y++) {
            for (int column = 0; column < TILES; column++) {
                Tile tile = tiles[row * TILES + column];
                int colors = tile.colors();
                int[] codes = tile.pattern().codes(level);
                for (int x = 0; x < blocks; x++) {
                    band.putInt(colors ^ (random.nextInt() & GRAIN)).putInt(codes[y * blocks + x]);
                }
            }
        }
    }

    /** Where a block spans several tiles, the real encoder takes over. */
    private static void writeSmallest(Tile[] tiles, OutputStream out) throws IOException {
        int side = 2 * TILES;
        int[] argb = new int[side * side];
        for (int i = 0; i < argb.length; i++) {
            Tile tile = tiles[i / side / 2 * TILES + i % side / 2];
            float ink = tile.pattern().ink(i % 2, i / side % 2);
            argb[i] = 0xFF000000;
            for (int shift = 0; shift < 24; shift += 8) {
                float mixed = (tile.paperRgb() >> shift & 0xFF) * (1 - ink) + (tile.inkRgb() >> shift & 0xFF) * ink;
                argb[i] |= Math.round(mixed) << shift;
            }
        }
        ByteArrayOutputStream dds = new ByteArrayOutputStream();
        DdsFiles.write(side, side, argb, TextureKind.COLOR, dds);
        int levelsBytes = (int) chainOf(side).sizeBytes();
        out.write(dds.toByteArray(), dds.size() - levelsBytes, levelsBytes);
    }

    private static int rgb565(int rgb) {
        return (rgb >> 19 & 31) << 11 | (rgb >> 10 & 63) << 5 | (rgb >> 3 & 31);
    }
}
