package dev.mipscope.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.mipscope.api.MipSource.Format;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Textures whose mips the host reads itself. */
class MipSourceTest {
    private static final Duration AMPLE = Duration.ofSeconds(60);

    private interface Reader {
        void read(int level, ByteBuffer destination) throws IOException;
    }

    private record Source(int width, int height, int mipCount, Format format, Reader reader) implements MipSource {
        @Override
        public void read(int level, ByteBuffer destination) throws IOException {
            reader.read(level, destination);
        }
    }

    @TempDir
    Path folder;

    private static byte[] noise(int level, int sizeBytes) {
        byte[] bytes = new byte[sizeBytes];
        new Random(level).nextBytes(bytes);
        return bytes;
    }

    private static void fill(int level, ByteBuffer destination) {
        destination.put(noise(level, destination.remaining()));
    }

    private static TextureRequest request(MipSource source) {
        return TextureRequest.ofSource("brick", TextureKind.COLOR, source);
    }

    private static StreamedTexture placed(Game game, Reader reader) {
        StreamedTexture texture = game.load(request(new Source(1024, 1024, 11, Format.BC1_SRGB, reader)));
        game.mipscope.addObject("wall", Game.at(1, texture));
        return texture;
    }

    /** The chain stops at 32 x 32. Seven mips end at 64 x 64, and nine at 256 x 256, as in a whole chain. */
    @Test
    void limitsOnTheCountOfMipsGoBySizeInAChainThatStopsShort() throws Exception {
        try (Mipscope mipscope = Mipscope.builder()
                .cacheFolder(folder)
                .set("MaxTextureMipCount", "9")
                .openSimulated()) {
            StreamedTexture texture = mipscope.loadTextures(
                            List.of(request(new Source(1024, 1024, 6, Format.BC1, MipSourceTest::fill))))
                    .get(0);
            mipscope.streamAll(AMPLE);
            assertThat(texture.residentMips()).isEqualTo(2);

            texture.force(AMPLE, false);
            mipscope.streamAll(AMPLE);
            assertThat(texture.residentMips()).isEqualTo(4);
        }
    }

    @Test
    void openGlHoldsExactlyTheLevelsGivenAndEachIsAskedForOnceOnAnIoThread() throws Exception {
        Queue<String> reads = new ConcurrentLinkedQueue<>();
        Source source = new Source(2045, 1000, 4, Format.BC3_SRGB, (level, destination) -> {
            reads.add(level + " " + destination.remaining() + " "
                    + Thread.currentThread().getName());
            fill(level, destination);
        });
        // In blocks of 16 bytes: 512 x 250, 256 x 125, 128 x 63 and 64 x 32.
        int[] sizesBytes = {2_048_000, 512_000, 129_024, 32_768};
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        for (int level = 0; level < sizesBytes.length; level++) {
            expected.write(noise(level, sizesBytes[level]));
        }
        try (GlEngine gl = new GlEngine(folder.resolve("cache"))) {
            StreamedTexture texture =
                    gl.mipscope.loadTextures(List.of(request(source))).get(0);
            texture.force(AMPLE, false);

            assertThat(gl.mipscope.streamAll(AMPLE)).isEqualTo(StreamResult.ALL_LOADED);
            assertThat(Arrays.mismatch(gl.largestTexture(), expected.toByteArray()))
                    .isEqualTo(-1);
        }
        assertThat(reads)
                .containsExactlyInAnyOrder(
                        "0 2048000 mipscope-io", "1 512000 mipscope-io", "2 129024 mipscope-io", "3 32768 mipscope-io");
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @EnumSource
    void everyFormatStreams(Format format) {
        try (Game game = new Game(folder)) {
            StreamedTexture texture = game.load(request(new Source(256, 130, 9, format, MipSourceTest::fill)));
            texture.force(AMPLE, false);
            game.settle();

            assertThat(texture.residentMips()).isEqualTo(9);
            assertThat(game.type("InvestigateTexture brick"))
                    .contains("MipSource of brick", format.name().replace("_SRGB", ""));
        }
    }

    static Stream<Arguments> faults() {
        Reader missing = (level, destination) -> {
            throw new IOException("the pack is gone");
        };
        Reader buggy = (level, destination) -> {
            throw new IllegalStateException("a bug");
        };
        Reader fatal = (level, destination) -> {
            throw new StackOverflowError();
        };
        Reader shortened = (level, destination) -> destination.limit(100).put(new byte[100]);
        Reader flipped =
                (level, destination) -> destination.put(new byte[524_288]).flip();
        Reader tooLong = (level, destination) -> destination.put(new byte[524_289]);
        return Stream.of(
                arguments(missing, "the pack is gone"),
                arguments(buggy, "the source threw java.lang.IllegalStateException: a bug"),
                arguments(fatal, "the source threw java.lang.StackOverflowError"),
                arguments(shortened, "the source put 100 of its 524288 bytes"),
                arguments(flipped, "the source put 0 of its 524288 bytes"),
                arguments(tooLong, "the source put more than the level's 524288 bytes"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("faults")
    void aReadThatFailsIsAReadErrorWithItsCauseAndHarmsNoOtherTexture(Reader fault, String cause) {
        try (Game game = new Game(folder)) {
            StreamedTexture texture = placed(
                    game,
                    (level, destination) ->
                            (level == 0 ? fault : (Reader) MipSourceTest::fill).read(level, destination));
            StreamedTexture other = game.placed("stone", 1);
            game.settle();

            assertThat(game.lines)
                    .filteredOn(line -> line.contains("MipSource of brick"))
                    .hasSize(1);
            assertThat(String.join(" ", game.lines)).contains("level 0 cannot be read: " + cause + ".");
            assertThat(texture.residentMips()).isBetween(7, 10);
            assertThat(other.residentMips()).isEqualTo(11);
            assertThat(game.type("InvestigateTexture brick")).contains("Limit ReadError", cause);
        }
    }

    @Test
    void aSourceThatRecoversIsReadAfreshWhenFaultsAreRetried() {
        AtomicBoolean broken = new AtomicBoolean(true);
        try (Game game = new Game(folder)) {
            StreamedTexture texture = placed(game, (level, destination) -> {
                if (level == 0 && broken.getAndSet(false)) {
                    throw new IOException("not yet");
                }
                fill(level, destination);
            });
            game.settle();
            assertThat(texture.residentMips()).isLessThan(11);

            game.type("ReloadConfig");
            game.settle();
            assertThat(texture.residentMips()).isEqualTo(11);
        }
    }

    @Test
    void scribblingOverOldBuffersChangesNoLaterRead() throws Exception {
        Queue<ByteBuffer> kept = new ConcurrentLinkedQueue<>();
        Source vandal = new Source(64, 64, 7, Format.RGBA8, (level, destination) -> {
            kept.add(destination);
            fill(level, destination);
        });
        Source victim = new Source(512, 512, 1, Format.RGBA8, (level, destination) -> {
            fill(level, destination);
            kept.forEach(old -> old.clear().put(new byte[old.capacity()]));
        });
        try (GlEngine gl = new GlEngine(folder)) {
            for (Source source : List.of(vandal, victim)) {
                gl.mipscope.loadTextures(List.of(request(source)));
                gl.mipscope.streamAll(AMPLE);
            }
            assertThat(kept).hasSize(7).noneMatch(ByteBuffer::isDirect);
            assertThat(Arrays.mismatch(gl.largestTexture(), noise(0, 1 << 20))).isEqualTo(-1);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0|4|1|BC1|its size is 0 x 4, and a side must be from 1 to 16384",
                "4|16385|1|BC1|its size is 4 x 16385, and a side must be from 1 to 16384",
                "8|4|5|BC1|it states 5 mips, and 8 x 4 has from 1 to 4",
                "8|4|0|BC1|it states 0 mips, and 8 x 4 has from 1 to 4",
                "8|4|1||asked for its shape, it threw java.lang.NullPointerException: format() is null"
            })
    void anImpossibleShapeIsAnImageThatCannotBeRead(int width, int height, int mips, Format format, String cause) {
        TextureRequest request = request(new Source(width, height, mips, format, MipSourceTest::fill));
        try (Game game = new Game(folder)) {
            assertThatThrownBy(() -> game.load(request.asRequired()))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessage("MipSource of brick: " + cause + ".");

            assertThat(game.load(request).width()).isZero();
            assertThat(String.join(" ", game.lines)).contains(cause, "A placeholder is drawn");
        }
    }

    @Test
    void onlyTheVerySameSourceSharesATextureAndCompressionLeavesItAlone() {
        Reader reader = MipSourceTest::fill;
        Source one = new Source(8, 8, 4, Format.BC7, reader);
        Source equal = new Source(8, 8, 4, Format.BC7, reader);
        try (Game game = new Game(folder)) {
            List<StreamedTexture> textures = game.mipscope.loadTextures(
                    List.of(request(one), game.request("file"), request(one), request(equal)));

            assertThat(textures).extracting(StreamedTexture::width).containsExactly(8, 1024, 8, 8);
            assertThat(textures.get(0).name())
                    .isEqualTo(textures.get(2).name())
                    .isNotEqualTo(textures.get(3).name());
            assertThat(game.type("Set Compression none; InvestigateTexture brick"))
                    .contains("BC7");
        }
    }
}
