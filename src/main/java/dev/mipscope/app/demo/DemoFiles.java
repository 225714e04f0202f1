package dev.mipscope.app.demo;

import static dev.mipscope.api.TextureKind.BLENDED_COLOR;
import static dev.mipscope.api.TextureKind.COLOR;
import static dev.mipscope.api.TextureKind.MASKED_COLOR;
import static dev.mipscope.api.TextureKind.NORMAL;

import dev.mipscope.api.TextureKind;
import dev.mipscope.app.demo.model.GltfWriter;
import dev.mipscope.app.demo.paint.EffectTextures;
import dev.mipscope.app.demo.paint.FoliageTextures;
import dev.mipscope.app.demo.paint.GroundTextures;
import dev.mipscope.app.demo.paint.Noise;
import dev.mipscope.app.demo.paint.PaintedImage;
import dev.mipscope.app.demo.paint.PaintedImage.Size;
import dev.mipscope.app.demo.paint.Sky;
import dev.mipscope.app.demo.paint.StoneTextures;
import dev.mipscope.app.demo.paint.WalkerAtlas;
import dev.mipscope.app.demo.paint.WoodTextures;
import dev.mipscope.app.demo.world.Cave;
import dev.mipscope.app.demo.world.Forest;
import dev.mipscope.app.demo.world.Sign;
import dev.mipscope.app.demo.world.TerrainTile;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Lists the demo world's files, each with a lazy generator. A file depends only on the seed, so any thread may generate
 * any file, in any order.
 */
final class DemoFiles {
    private static final Size SMALL = new Size(512, 512);
    private static final Size MEDIUM = new Size(1024, 1024);
    private static final Size LARGE = new Size(2048, 2048);
    private static final Size TALL = new Size(1024, 2048);

    private final Map<String, Supplier<byte[]>> contents = new LinkedHashMap<>();
    private final int divisor;
    private final Supplier<Noise> noise;

    /** Lists the files. The sides of every texture are divided by {@code divisor}, a power of two; 1 is full size. */
    DemoFiles(long seed, int divisor) {
        this.divisor = divisor;
        noise = new Lazy<>(() -> new Noise(seed));
        Supplier<Forest> forest = new Lazy<>(() -> new Forest(noise.get(), seed));
        Supplier<Cave> cave = new Lazy<>(() -> new Cave(noise.get(), seed));
        model("forest", () -> forest.get().model());
        model("cave", () -> cave.get().model());
        model("crate", Forest::crate);
        addCave(cave);
        addProps();
        addPlants();
        addTerrain(forest);
    }

    Map<String, Supplier<byte[]>> contents() {
        return contents;
    }

    private void addTerrain(Supplier<Forest> forest) {
        Supplier<GroundTextures> soils = new Lazy<>(() -> GroundTextures.paint(noise.get(), MEDIUM.dividedBy(divisor)));
        texture(
                "ground_normal",
                MEDIUM,
                NORMAL,
                size -> GroundTextures.lumps(noise.get(), size).normals(0.012));
        for (TerrainTile tile : TerrainTile.all()) {
            texture(tile.name(), LARGE, COLOR, size -> forest.get().paint(tile, soils.get(), size));
        }
    }

    private void addCave(Supplier<Cave> cave) {
        for (int index = 0; index < Cave.STRIPS; index++) {
            int strip = index;
            texture(
                    Cave.wallName(strip),
                    new Size(1024, 4096),
                    COLOR,
                    size -> StoneTextures.caveWall(noise.get(), size, strip, strip == Cave.PAINTED_STRIP));
            texture(
                    Cave.lightmapName(strip),
                    new Size(256, 1024),
                    COLOR,
                    size -> cave.get().lightmap(strip, size));
        }
        texture("cave_dripstone", TALL, COLOR, size -> StoneTextures.dripstone(noise.get(), size));
    }

    private void addProps() {
        texture("sky", new Size(4096, 1024), COLOR, size -> Sky.paint(noise.get(), size));
        textureWithNormalMap("rock", LARGE, 0.05, size -> StoneTextures.rock(noise.get(), size));
        textureWithNormalMap("cliff", LARGE, 0.06, size -> StoneTextures.cliff(noise.get(), size));
        textureWithNormalMap("rune_stone", TALL, 0.006, size -> StoneTextures.runeStone(noise.get(), size));
        texture("teleport_pad", LARGE, COLOR, size -> StoneTextures.teleportPad(noise.get(), size));
        for (Sign sign : Sign.all()) {
            texture(
                    sign.name(),
                    new Size(2048, 1024),
                    COLOR,
                    size -> WoodTextures.sign(
                            noise.get(), size, sign.title(), sign.lead(), sign.detail(), sign.command()));
        }
        texture("crate", MEDIUM, COLOR, size -> WoodTextures.crate(noise.get(), size));
        texture("walker", MEDIUM, COLOR, size -> WalkerAtlas.paint(noise.get(), size));
        texture("scorch", MEDIUM, BLENDED_COLOR, size -> EffectTextures.scorch(noise.get(), size));
        texture("moss", MEDIUM, BLENDED_COLOR, size -> EffectTextures.moss(noise.get(), size));
        texture("trail_mark", MEDIUM, BLENDED_COLOR, size -> EffectTextures.trailMark(noise.get(), size));
        texture("flame", SMALL, BLENDED_COLOR, size -> EffectTextures.flame(noise.get(), size));
        texture("smoke", SMALL, BLENDED_COLOR, size -> EffectTextures.smoke(noise.get(), size));
    }

    private void addPlants() {
        textureWithNormalMap("oak_bark", TALL, 0.025, size -> WoodTextures.oakBark(noise.get(), size));
        textureWithNormalMap("spruce_bark", TALL, 0.02, size -> WoodTextures.spruceBark(noise.get(), size));
        textureWithNormalMap("birch_bark", TALL, 0.01, size -> WoodTextures.birchBark(noise.get(), size));
        texture("oak_leaves", MEDIUM, MASKED_COLOR, size -> FoliageTextures.spray(size, 0x1C3A0E, 0x567A1E, 0.068));
        texture("birch_leaves", MEDIUM, MASKED_COLOR, size -> FoliageTextures.spray(size, 0x3E5A14, 0x84922A, 0.056));
        texture("maple_leaves", MEDIUM, MASKED_COLOR, size -> FoliageTextures.spray(size, 0x6A2A0C, 0xB07C1A, 0.068));
        texture("spruce_needles", MEDIUM, MASKED_COLOR, FoliageTextures::spruceBough);
        texture("fern", SMALL, MASKED_COLOR, FoliageTextures::fern);
        texture("grass", SMALL, MASKED_COLOR, FoliageTextures::tuft);
        texture("daisies", SMALL, MASKED_COLOR, size -> FoliageTextures.tuft(size, 0xC8C8C0, 0xC8C8C0, 0xC8A424));
        texture("asters", SMALL, MASKED_COLOR, size -> FoliageTextures.tuft(size, 0x6C54B0, 0x8C64B4));
    }

    /** Adds a colour texture and its normal map. Each paints the picture again, which keeps the files independent. */
    private void textureWithNormalMap(String name, Size size, double depth, Function<Size, PaintedImage> painter) {
        texture(name, size, COLOR, painter);
        texture(name + "_normal", size, NORMAL, painter.andThen(picture -> picture.normals(depth)));
    }

    private void texture(String name, Size size, TextureKind kind, Function<Size, PaintedImage> painter) {
        contents.put(name + ".dds", () -> painter.apply(size.dividedBy(divisor)).dds(kind));
    }

    private void model(String name, Supplier<GltfWriter> modeller) {
        Supplier<GltfWriter> model = new Lazy<>(modeller);
        contents.put(name + ".gltf", () -> model.get().json(name + ".bin"));
        contents.put(name + ".bin", () -> model.get().buffer());
    }
}
