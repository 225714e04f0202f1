package dev.mipscope.bench.town;

import dev.mipscope.api.DynamicObject;
import dev.mipscope.api.Mipscope;
import dev.mipscope.api.MipscopeException;
import dev.mipscope.api.Patch;
import dev.mipscope.api.StreamResult;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.api.TextureUse;
import dev.mipscope.api.View;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Row.Target;
import dev.mipscope.bench.Samples;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** All that a host's thread spends on streaming in a frame, through the public API, in a town and in a tenth of it. */
public final class FrameCostBenchmark implements Benchmark {
    private static final int FRAMES_PER_ROUND = 240;
    private static final int DRAWN_INSTANCES = 1000;

    private record Mover(DynamicObject object, Town.Instance instance) {}

    /** A host that walks through a town. */
    private static final class Walk implements AutoCloseable {
        private final Mipscope mipscope;
        private final List<Mover> movers = new ArrayList<>();
        private final List<StreamedTexture> drawn;
        private int frame;

        Walk(Town town, Path cache) throws MipscopeException {
            mipscope = Mipscope.builder()
                    .cacheFolder(cache)
                    .set("PoolSize", Long.toString(town.poolBytes() >> 20))
                    .openSimulated();
            List<StreamedTexture> textures =
                    mipscope.loadTextures(IntStream.range(0, town.textures().size())
                            .mapToObj(i -> TextureRequest.ofSource(
                                    "texture" + i,
                                    TextureKind.COLOR,
                                    new BlankSource(town.textures().get(i), () -> {})))
                            .toList());
            Set<Integer> moving = town.moving().boxed().collect(Collectors.toSet());
            for (int i = 0; i < town.instances().size(); i++) {
                Town.Instance instance = town.instances().get(i);
                List<TextureUse> uses = List.of(new TextureUse(
                        textures.get(instance.texture()),
                        "material",
                        "baseColor",
                        List.of(new Patch(instance.box(), instance.texelFactor()))));
                if (moving.contains(i)) {
                    movers.add(new Mover(mipscope.addDynamicObject("object" + i, uses), instance));
                } else {
                    mipscope.addObject("object" + i, uses);
                }
            }
            drawn = town.instances().stream()
                    .filter(instance -> Math.abs(instance.x()) < 100 && Math.abs(instance.z()) < 100)
                    .sorted(Comparator.comparingDouble(instance -> Math.hypot(instance.x(), instance.z())))
                    .limit(DRAWN_INSTANCES)
                    .map(instance -> textures.get(instance.texture()))
                    .toList();
            frame();
            if (mipscope.streamAll(Duration.ofHours(1)) != StreamResult.ALL_THAT_FITS) {
                throw new IllegalStateException("The town should want more than its pool holds");
            }
        }

        double microsPerFrame() throws Exception {
            List<Integer> before = residentMips();
            double millis = Rounds.cpuMillis(() -> {
                for (int i = 0; i < FRAMES_PER_ROUND; i++) {
                    frame();
                }
            });
            if (residentMips().equals(before)) {
                throw new IllegalStateException("Nothing streamed during the walk");
            }
            return millis * 1000 / FRAMES_PER_ROUND;
        }

        private List<Integer> residentMips() {
            return drawn.stream().map(StreamedTexture::residentMips).toList();
        }

        private void frame() {
            double seconds = frame++ / 60.0;
            mipscope.setView(new View(Town.eyeX(seconds), 1.7f, 0, 1080, 1));
            float sway = Town.sway(seconds);
            for (Mover mover : movers) {
                mover.object().place(mover.instance().boxMovedBy(sway), 1);
            }
            mipscope.update();
            drawn.forEach(StreamedTexture::markDrawn);
        }

        @Override
        public void close() {
            mipscope.close();
        }
    }

    @Override
    public List<Row> run(Folders folders) throws Exception {
        Path cache = folders.cache();
        try (Walk full = new Walk(Town.of(Town.FULL_TEXTURES), cache);
                Walk tenth = new Walk(Town.of(Town.FULL_TEXTURES / 10), cache)) {
            List<Samples> sides = Rounds.alternate(4, 9, full::microsPerFrame, tenth::microsPerFrame);
            return List.of(Row.costRatio(
                    "Main-thread streaming cost in a frame with 100,000 textures and 1,000,000 instances, 1,000 moving",
                    "The same at a tenth of the size",
                    Target.atMost(2, "x"),
                    sides.get(0),
                    sides.get(1),
                    "us"));
        }
    }
}
