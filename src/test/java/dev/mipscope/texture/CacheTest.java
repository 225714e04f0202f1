package dev.mipscope.texture;

import static dev.mipscope.api.TextureKind.COLOR;
import static dev.mipscope.texture.BlockDecoder.decode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mipscope.api.TextureKind;
import dev.mipscope.testing.TestImages;
import dev.mipscope.texture.cook.CookOutcome;
import dev.mipscope.texture.cook.CookRequest;
import dev.mipscope.texture.cook.TextureCooker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CacheTest extends CookFixture {
    private static final int RED = 0xFFFF0000;
    private static final int BLUE = 0xFF0000FF;

    private Path flat(String name, int argb) {
        return TestImages.png(folder.resolve(name), 4, 4, (x, y) -> argb);
    }

    @Test
    void progressCountsOnlyRealWorkAndAWarmStartHasNone() {
        Path dds = TestImages.dds(folder.resolve("c.dds"), TextureFormat.BC1, 4, 4, RED, RED, RED);
        CookRequest[] requests = {
            request(flat("a.png", RED), COLOR),
            request(folder.resolve("missing.png"), COLOR),
            request(flat("twin.png", RED), COLOR),
            request(dds, COLOR),
            request(flat("a.png", RED), TextureKind.NORMAL)
        };
        assertThat(openAll(requests))
                .map(this::summary)
                .containsExactly("a.png true", "failed", "twin.png true", "c.dds false", "a.png true");
        assertThat(progress).containsExactly("0/2", "1/2", "2/2");
        progress.clear();
        assertThat(openAll(requests))
                .map(this::summary)
                .containsExactly("a.png false", "failed", "twin.png false", "c.dds false", "a.png false");
        assertThat(progress).isEmpty();
    }

    private String summary(CookOutcome outcome) {
        return outcome instanceof CookOutcome.Ready ready
                ? folder.relativize(Path.of(ready.source().origin())) + " " + ready.freshlyCooked()
                : "failed";
    }

    @Test
    void aSourceReplacedByOneOfTheSameSizeAndTimeIsCookedAgain() throws Exception {
        Path file = Files.write(folder.resolve("a.png"), Arrays.copyOf(TestImages.pngBytes(4, 4, (x, y) -> RED), 200));
        FileTime time = Files.getLastModifiedTime(file);
        assertThat(decode(open(file, COLOR), 0)).containsOnly(RED);
        Files.write(file, Arrays.copyOf(TestImages.pngBytes(4, 4, (x, y) -> BLUE), 200));
        Files.setLastModifiedTime(file, time);
        assertThat(decode(open(file, COLOR), 0)).containsOnly(BLUE);
    }

    @Test
    void anotherCutoffIsAnotherEntry() {
        ImageSource image = new ImageSource.File(flat("a.png", 0x80FF0000));
        ready(request(image, TextureKind.MASKED_COLOR, 0.3f));
        assertThat(ready(request(image, TextureKind.MASKED_COLOR, 0.7f)).freshlyCooked())
                .isTrue();
    }

    @Test
    void anEntryWithAnyByteWrongOrMissingIsCookedAgain() throws Exception {
        CookRequest request = request(flat("a.png", RED), COLOR);
        ready(request);
        Path entry = cacheFiles().get(0);
        byte[] sound = Files.readAllBytes(entry);
        assertThat(sound).hasSize(48 + 3 * 8 + 4);
        for (int index = 0; index < sound.length; index++) {
            byte[] flipped = sound.clone();
            flipped[index] ^= 0x41;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(sound, index))) {
                Files.write(entry, damaged);
                assertThat(ready(request).freshlyCooked()).as("byte %d", index).isTrue();
                assertThat(entry).hasBinaryContent(sound);
            }
        }
    }

    /** 43,704 bytes in BC1, which is three pieces. */
    private Path large(String name, int argb) {
        return TestImages.png(folder.resolve(name), 256, 256, (x, y) -> x < y ? argb : 0xFF000000 | x * y);
    }

    @Test
    void anyRangeOfAnEntryReadsAsItDoesWithinTheWhole() throws Exception {
        MipChainSource source = open(large("a.png", RED), COLOR);
        byte[] whole = bytesOf(source);
        Random random = new Random(5);
        for (int i = 0; i < 200; i++) {
            int from = i < 3 ? 16383 + i : random.nextInt(whole.length);
            int count = random.nextInt(whole.length - from + 1);
            ByteBuffer part = ByteBuffer.allocate(7 + count).position(7);
            source.read(from, part);
            assertThat(part.position(7)).isEqualTo(ByteBuffer.wrap(whole, from, count));
        }
    }

    @Test
    void anEntryThatIsDamagedDeletedOrSwappedWhileItStreamsIsCookedAgain() throws Exception {
        open(large("b.png", BLUE), COLOR);
        byte[] other = Files.readAllBytes(cacheFiles().get(0));
        cache().clear();
        MipChainSource source = open(large("a.png", RED), COLOR);
        byte[] levels = bytesOf(source);
        Path entry = cacheFiles().get(0);
        byte[] sound = Files.readAllBytes(entry);
        List<byte[]> damages = new ArrayList<>(List.of(other, new byte[0], Arrays.copyOf(sound, 20000)));
        Random random = new Random(7);
        for (int i = 0; i < 12; i++) {
            damages.add(sound.clone());
            damages.get(damages.size() - 1)[48 + random.nextInt(sound.length - 48)] ^= (byte) (1 << i % 8);
        }
        for (byte[] damaged : damages) {
            Files.write(entry, damaged);
            assertThat(bytesOf(source)).isEqualTo(levels);
            assertThat(entry).hasBinaryContent(sound);
        }
        Files.delete(entry);
        assertThat(bytesOf(source)).isEqualTo(levels);
    }

    @Test
    void anEntryThatIsLostTogetherWithItsSourceNamesBoth() throws Exception {
        MipChainSource source = open(flat("a.png", RED), COLOR);
        Path entry = cacheFiles().get(0);
        Files.delete(entry);
        Files.delete(folder.resolve("a.png"));
        assertThatThrownBy(() -> bytesOf(source))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll("a.png", entry.toString(), "deleted");
    }

    @Test
    void aRememberedHashIsNeverTakenForAChangedSourceOrWhenItIsDamaged() throws Exception {
        assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("unix"));
        later = Duration.ofMinutes(1);
        Path file = Files.write(folder.resolve("a.png"), Arrays.copyOf(TestImages.pngBytes(4, 4, (x, y) -> RED), 200));
        open(file, COLOR);
        Path redNote = notes().get(0);
        FileTime modified = Files.getLastModifiedTime(file);
        Object changed = Files.getAttribute(file, "unix:ctime");
        while (changed.equals(Files.getAttribute(file, "unix:ctime"))) {
            Files.write(file, Arrays.copyOf(TestImages.pngBytes(4, 4, (x, y) -> BLUE), 200));
            Files.setLastModifiedTime(file, modified);
        }
        assertThat(decode(open(file, COLOR), 0)).containsOnly(BLUE);

        assertThat(notes()).hasSize(2);
        byte[] red = Files.readAllBytes(redNote);
        for (Path note : notes()) {
            Files.write(note, red);
        }
        assertThat(decode(open(file, COLOR), 0)).containsOnly(BLUE);
    }

    @Test
    void theHashOfASourceThatWasJustWrittenIsNotRemembered() throws Exception {
        later = Duration.ofHours(-1);
        open(flat("a.png", RED), COLOR);
        assertThat(notes()).isEmpty();
    }

    private List<Path> notes() throws IOException {
        try (Stream<Path> files = Files.list(cacheFiles().get(0).getParent())) {
            return files.filter(file -> file.toString().endsWith(".hash")).toList();
        }
    }

    @Test
    void pastItsLimitTheCacheLosesWhatWasUsedLongestAgo() throws Exception {
        CookRequest a = request(large("a.png", RED), COLOR);
        CookRequest b = request(large("b.png", BLUE), COLOR);
        CookRequest c = request(large("c.png", 0xFF00FF00), COLOR);
        openAll(a, b);
        later = Duration.ofDays(1);
        ready(a);
        set("MaxCacheSize=0.1");
        ready(c);
        assertThat(cacheFiles()).hasSize(2);
        assertThat(openAll(a, b, c)).map(this::summary).containsExactly("a.png false", "b.png true", "c.png false");
        assertThat(cacheFiles()).as("what a run uses stays").hasSize(3);
    }

    @Test
    void clearingTakesEveryVersionsEntriesAndNothingElse() throws Exception {
        ready(request(flat("a.png", RED), COLOR));
        Path old = Files.createDirectory(folder.resolve("cache/textures-v1"));
        Files.createFile(old.resolve("0".repeat(32) + "-color.mips"));
        Path foreign = Files.createFile(old.resolve("notes.txt"));
        Path backup = Files.createDirectory(folder.resolve("cache/textures-v1 backup"));
        Path copied = Files.createFile(backup.resolve("0".repeat(32) + "-color.mips"));
        assertThat(cache().clear().entryCount()).isEqualTo(2);
        assertThat(cacheFiles()).containsExactlyInAnyOrder(foreign, copied);
    }

    @Test
    void whatAKilledRunLeftIsDeletedAndWhatALiveOneWritesIsNot() throws Exception {
        CookRequest request = request(flat("a.png", RED), COLOR);
        ready(request);
        Path entry = cacheFiles().get(0);
        long self = ProcessHandle.current().pid();
        Files.createFile(entry.resolveSibling(".mipscope-2147483647-1.tmp"));
        Files.setLastModifiedTime(
                Files.createFile(entry.resolveSibling(".mipscope-" + self + "-2.tmp")), FileTime.fromMillis(0));
        Files.createFile(Files.createDirectory(folder.resolve("cache/.mipscope-2147483647-4.tmp"))
                .resolve("a.png"));
        Path live = Files.createFile(entry.resolveSibling(".mipscope-" + self + "-3.tmp"));
        ready(request);
        assertThat(cacheFiles()).containsExactly(live, entry);
    }

    @Test
    void twoCookersShareACache() throws Exception {
        List<CookRequest> requests = IntStream.range(0, 20)
                .mapToObj(i -> request(TestImages.png(folder.resolve(i + ".png"), 40 + i, 40, (x, y) -> RED), COLOR))
                .toList();
        CompletableFuture<List<CookOutcome>> other = CompletableFuture.supplyAsync(
                () -> new TextureCooker(cache()).openAll(requests, config, (done, total) -> {}));
        for (List<CookOutcome> outcomes : List.of(openAll(requests.toArray(CookRequest[]::new)), other.get())) {
            for (CookOutcome outcome : outcomes) {
                assertThat(decode(((CookOutcome.Ready) outcome).source(), 0)).containsOnly(RED);
            }
        }
        assertThat(cacheFiles()).hasSize(20);
    }

    @Test
    void aCacheThatCannotBeWrittenIsNamedAndTheTextureStreamsFromMemory() throws Exception {
        Path cache = Files.createFile(folder.resolve("cache"));
        CookOutcome.Ready ready = ready(request(flat("a.png", RED), COLOR));
        assertThat(ready.warnings())
                .singleElement()
                .asString()
                .contains("cache folder " + cache + " cannot be written");
        assertThat(decode(ready.source(), 1)).containsOnly(RED);
    }
}
