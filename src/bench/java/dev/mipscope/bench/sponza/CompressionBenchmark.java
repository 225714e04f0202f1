package dev.mipscope.bench.sponza;

import static org.lwjgl.opengl.EXTTextureCompressionS3TC.GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
import static org.lwjgl.opengl.EXTTextureCompressionS3TC.GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;
import static org.lwjgl.opengl.GL42C.*;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mipscope.api.Compression;
import dev.mipscope.api.TextureKind;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.OffscreenGl;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Row.Target;
import dev.mipscope.bench.Samples;
import dev.mipscope.texture.ImageSource;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.cache.CookedLevels;
import dev.mipscope.texture.cook.CookRecipe;
import dev.mipscope.texture.cook.CookRequest;
import dev.mipscope.texture.image.Image;
import dev.mipscope.texture.image.ImageBytes;
import dev.mipscope.texture.texel.LevelArena;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import javax.imageio.ImageIO;
import org.lwjgl.BufferUtils;

/** The quality of the base colour maps of two scenes in BC7. OpenGL decodes the blocks, and the JDK the images. */
public final class CompressionBenchmark implements Benchmark {
    private static final String AGAINST = "Their images";
    private static final Target TARGET = Target.atLeast(42, " dB");

    /** The figures of one scene under one Compression. */
    private static final class Scores {
        final DoubleSummaryStatistics psnrDb = new DoubleSummaryStatistics();
        double squares;
        long texels;
        long nanos;
    }

    @Override
    public List<Row> run(Folders folders) throws Exception {
        List<Row> rows = new ArrayList<>();
        try (OffscreenGl unused = OffscreenGl.open()) {
            for (String scene : List.of("Sponza", "FlightHelmet")) {
                String what = "PSNR of " + scene + "'s colour maps with Compression=bc7, mean of the maps";
                Optional<Path> file = folders.findData("scenes/" + scene + "/" + scene + ".gltf");
                String missing = "needs scenes/" + scene + " in MIPSCOPE_TEST_DATA";
                rows.add(
                        file.isEmpty()
                                ? Row.skipped(what, AGAINST, TARGET, missing)
                                : row(what, colorMaps(file.get())));
            }
        }
        return rows;
    }

    private static Row row(String what, Set<CookRequest> maps) throws IOException {
        Scores fine = new Scores();
        Scores coarse = new Scores();
        for (CookRequest map : maps) {
            BufferedImage image = ImageIO.read(map.source().origin().toFile());
            score(map, image, Compression.BC7, fine);
            score(map, image, Compression.BC, coarse);
        }
        String detail = String.format(
                Locale.ROOT,
                "%d maps, the worst %.1f dB, all texels together %.1f dB; %.1f dB with bc. A core cooks %s megapixels a second, against %s",
                fine.psnrDb.getCount(),
                fine.psnrDb.getMin(),
                psnrDb(fine.squares / fine.texels),
                coarse.psnrDb.getAverage(),
                Samples.rounded(1e3 * fine.texels / fine.nanos),
                Samples.rounded(1e3 * coarse.texels / coarse.nanos));
        return new Row(what, AGAINST, TARGET, List.of(fine.psnrDb.getAverage()), detail);
    }

    private static Set<CookRequest> colorMaps(Path file) throws IOException {
        JsonNode gltf = new ObjectMapper().readTree(file.toFile());
        Set<CookRequest> maps = new LinkedHashSet<>();
        for (JsonNode material : gltf.get("materials")) {
            JsonNode index = material.at("/pbrMetallicRoughness/baseColorTexture/index");
            if (index.isInt()) {
                String uri = gltf.at("/images/" + gltf.at("/textures/" + index + "/source") + "/uri")
                        .asText();
                TextureKind kind =
                        switch (material.path("alphaMode").asText()) {
                            case "MASK" -> TextureKind.MASKED_COLOR;
                            case "BLEND" -> TextureKind.BLENDED_COLOR;
                            default -> TextureKind.COLOR;
                        };
                maps.add(new CookRequest(
                        new ImageSource.File(file.resolveSibling(uri)),
                        kind,
                        0.5f,
                        Optional.empty(),
                        false,
                        Optional.empty()));
            }
        }
        return maps;
    }

    /** Cooks a whole chain, and compares red, green and blue of its largest level wherever the image is not a hole. */
    private static void score(CookRequest map, BufferedImage image, Compression compression, Scores scores)
            throws IOException {

        long startNanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        MipChain chain;
        ByteBuffer blocks;
        try (LevelArena arena = new LevelArena()) {
            CookedLevels cooked = CookRecipe.of(Image.read(ImageBytes.open(map.source()), map.kind()), map, compression)
                    .cook(arena);
            chain = cooked.metadata().chain();
            blocks = cooked.copyTo(ByteBuffer.allocate(cooked.sizeBytes()));
        }
        scores.nanos += ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - startNanos;

        ByteBuffer decoded = decode(chain, blocks.array());
        int[] argb = image.getRGB(0, 0, chain.width(), chain.height(), null, 0, chain.width());
        long squares = 0;
        long count = 0;
        for (int texel = 0; texel < argb.length; texel++) {
            boolean shows = map.kind() == TextureKind.COLOR || argb[texel] >>> 24 != 0;
            for (int channel = 0; shows && channel < 3; channel++, count++) {
                long miss = (argb[texel] >> (16 - 8 * channel) & 0xFFL) - (decoded.get(4 * texel + channel) & 0xFFL);
                squares += miss * miss;
            }
        }
        // A flat map is exact, and has no ratio to average.
        if (squares > 0) {
            scores.psnrDb.accept(psnrDb((double) squares / count));
        }
        scores.squares += (double) squares / count * argb.length;
        scores.texels += argb.length;
    }

    private static ByteBuffer decode(MipChain chain, byte[] blocks) {
        int format =
                switch (chain.format()) {
                    case BC1 -> GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
                    case BC3 -> GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;
                    case BC7 -> GL_COMPRESSED_RGBA_BPTC_UNORM;
                    default -> throw new IllegalStateException("A colour map was cooked to " + chain.format() + ".");
                };
        int sizeBytes = (int) chain.levelBytes(0);
        ByteBuffer texels = BufferUtils.createByteBuffer(4 * chain.width() * chain.height());
        int name = glGenTextures();
        glBindTexture(GL_TEXTURE_2D, name);
        glCompressedTexImage2D(
                GL_TEXTURE_2D,
                0,
                format,
                chain.width(),
                chain.height(),
                0,
                BufferUtils.createByteBuffer(sizeBytes).put(0, blocks, 0, sizeBytes));
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
        glDeleteTextures(name);
        return texels;
    }

    private static double psnrDb(double meanSquare) {
        return 10 * Math.log10(255 * 255 / meanSquare);
    }
}
