package dev.mipscope.bench.town;

import dev.mipscope.api.Bounds;
import dev.mipscope.api.Mipscope;
import dev.mipscope.api.MipscopeException;
import dev.mipscope.api.Patch;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.api.TextureUse;
import dev.mipscope.api.View;
import dev.mipscope.base.Units;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.OffscreenGl;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Samples;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** How fast a host's textures stream in, at 240 frames a second, behind one whose source has stopped answering. */
public final class StalledSourceBenchmark implements Benchmark {
    private static final MipChain USUAL = MipChain.full(TextureFormat.BC1, 2048, 2048);

    /** This texture is larger than the staging buffer. */
    private static final MipChain STALLING = MipChain.full(TextureFormat.BC3, 8192, 8192);

    private static final int OTHER_TEXTURES = 200;
    private static final long FRAME_NANOS = 1_000_000_000 / 240;
    private static final long LIMIT_NANOS = 5_000_000_000L;
    private static final Bounds BOX = new Bounds(-1, -1, -2, 1, 1, -1);

    @Override
    public List<Row> run(Folders folders) throws Exception {
        Path cache = folders.cache();
        List<Samples> rates;
        // A simulated run would not do: it waits for every read, so that it repeats exactly.
        try (OffscreenGl gl = OffscreenGl.open()) {
            rates = Rounds.alternate(
                    1, 5, () -> megabytesPerSecond(cache, true), () -> megabytesPerSecond(cache, false));
        }
        return List.of(new Row(
                "Stream-in rate of 200 textures behind one stalled source",
                "The same without it",
                Row.Target.atLeast(0.9, "x"),
                rates.get(0).over(rates.get(1)),
                rates.get(0).against(rates.get(1), "MB/s")));
    }

    private static double megabytesPerSecond(Path cache, boolean withStall) throws MipscopeException {
        CompletableFuture<Void> stall = new CompletableFuture<>();
        try (Mipscope mipscope =
                Mipscope.builder().cacheFolder(cache).set("PoolSize", "0").open()) {
            try {
                StreamedTexture stalling = mipscope.loadTextures(List.of(request("stalling", STALLING, stall::join)))
                        .get(0);
                List<StreamedTexture> others = mipscope.loadTextures(IntStream.range(0, OTHER_TEXTURES)
                        .mapToObj(i -> request("other" + i, USUAL, () -> {}))
                        .toList());
                mipscope.setView(new View(0, 0, 0, 1080, 1));
                // The stalling texture is magnified the most, so it is asked for first.
                if (withStall) {
                    show(mipscope, stalling, 10_000);
                }
                others.forEach(texture -> show(mipscope, texture, 100));
                return megabytesPerSecond(mipscope, stalling, others);
            } finally {
                stall.complete(null);
            }
        }
    }

    private static double megabytesPerSecond(
            Mipscope mipscope, StreamedTexture stalling, List<StreamedTexture> others) {
        long startNanos = System.nanoTime();
        long loaded = 0;
        for (int frame = 1; loaded < others.size() && System.nanoTime() - startNanos < LIMIT_NANOS; frame++) {
            mipscope.update();
            stalling.markDrawn();
            others.forEach(StreamedTexture::markDrawn);
            loaded = others.stream()
                    .filter(texture -> texture.residentMips() == USUAL.mipCount())
                    .count();
            LockSupport.parkNanos(startNanos + frame * FRAME_NANOS - System.nanoTime());
        }
        return Units.toMegabytes(loaded * USUAL.sizeBytes()) / Units.secondsSince(startNanos);
    }

    private static TextureRequest request(String name, MipChain chain, Runnable beforeLargestLevel) {
        return TextureRequest.ofSource(name, TextureKind.COLOR, new BlankSource(chain, beforeLargestLevel));
    }

    private static void show(Mipscope mipscope, StreamedTexture texture, float texelFactor) {
        mipscope.addObject(
                texture.name(),
                List.of(new TextureUse(texture, "material", "baseColor", List.of(new Patch(BOX, texelFactor)))));
    }
}
