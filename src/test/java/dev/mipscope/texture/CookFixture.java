package dev.mipscope.texture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.api.TextureKind;
import dev.mipscope.config.Config;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ConfigLoader;
import dev.mipscope.texture.cache.TextureCache;
import dev.mipscope.texture.cook.CookOutcome;
import dev.mipscope.texture.cook.CookRequest;
import dev.mipscope.texture.cook.TextureCooker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A folder with a cache in it, and the progress that cooking reported. */
public abstract class CookFixture {
    @TempDir
    public Path folder;

    final List<String> progress = new ArrayList<>();

    Config config = Config.defaults();
    /** How far the cache's clock is ahead of the files'. */
    Duration later = Duration.ZERO;

    void set(String... keyEqualsValues) throws ConfigException {
        config = ConfigLoader.forViewer()
                .settings(List.of(keyEqualsValues))
                .load(warning -> {})
                .current();
    }

    /** As a new run would find it. */
    TextureCache cache() {
        return new TextureCache(folder.resolve("cache"), InstantSource.offset(InstantSource.system(), later));
    }

    CookOutcome.Ready ready(byte[] bytes, TextureKind kind) throws IOException {
        return ready(request(Files.write(Files.createTempFile(folder, "", ".img"), bytes), kind));
    }

    static CookRequest request(Path file, TextureKind kind) {
        return request(new ImageSource.File(file), kind, 0.5f);
    }

    static CookRequest request(ImageSource source, TextureKind kind, float alphaCutoff) {
        return new CookRequest(source, kind, alphaCutoff, Optional.empty(), false, Optional.empty());
    }

    List<CookOutcome> openAll(CookRequest... requests) {
        Thread caller = Thread.currentThread();
        return new TextureCooker(cache()).openAll(List.of(requests), config, (done, total) -> {
            assertThat(Thread.currentThread()).isSameAs(caller);
            progress.add(done + "/" + total);
        });
    }

    CookOutcome.Ready ready(CookRequest request) {
        CookOutcome outcome = openAll(request).get(0);
        assertThat(outcome).isInstanceOf(CookOutcome.Ready.class);
        return (CookOutcome.Ready) outcome;
    }

    public MipChainSource open(Path file, TextureKind kind) {
        return ready(request(file, kind)).source();
    }

    String failure(CookRequest request) {
        CookOutcome outcome = openAll(request).get(0);
        assertThat(outcome).isInstanceOf(CookOutcome.Failed.class);
        return ((CookOutcome.Failed) outcome).message();
    }

    String failure(byte[] bytes) throws IOException {
        Path file = Files.write(folder.resolve("bad.img"), bytes);
        String message = failure(request(file, TextureKind.COLOR));
        assertThat(message).startsWith(file + ": ");
        return message;
    }

    /** Without the notes on sources, which come only once a source is some seconds old. */
    List<Path> cacheFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("cache"))) {
            return files.filter(file ->
                            Files.isRegularFile(file) && !file.toString().endsWith(".hash"))
                    .sorted()
                    .toList();
        }
    }

    static byte[] bytesOf(MipChainSource source) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate((int) source.chain().sizeBytes());
        source.read(0, bytes);
        return bytes.array();
    }
}
