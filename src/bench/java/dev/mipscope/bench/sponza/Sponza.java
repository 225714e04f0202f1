package dev.mipscope.bench.sponza;

import dev.mipscope.base.PictureSize;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.motion.Course;
import dev.mipscope.bench.motion.Routes;
import dev.mipscope.scene.model.CameraPose;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The scene, and the flight through it that the rows share: a glide from each of the views to the next.
 *
 * @param views an eye and a target each, as six numbers
 * @param cache where its cooked textures are kept between runs
 */
public record Sponza(Path file, List<String> views, Path cache) {
    static final int WIDTH = 1280;
    static final int HEIGHT = 720;

    public static final int FRAMES_PER_LEG = 2 * Course.FRAMES_PER_SECOND;
    static final double SHARP_PERCENT = 99;
    public static final String MISSING = "needs scenes/Sponza and sponza-views.txt in MIPSCOPE_TEST_DATA";

    public static Optional<Sponza> find(Benchmark.Folders folders) throws IOException {
        Optional<Path> file = folders.findData("scenes/Sponza/Sponza.gltf");
        Optional<Path> script = folders.findData("sponza-views.txt");
        if (file.isEmpty() || script.isEmpty()) {
            return Optional.empty();
        }
        List<String> views = Files.readAllLines(script.get()).stream()
                .filter(line -> line.startsWith("Camera "))
                .map(line -> line.substring("Camera ".length()).strip())
                .toList();
        return Optional.of(new Sponza(file.get(), views, folders.work().resolve("sponza-cache")));
    }

    /** Returns the glide, at 1280 x 720. */
    public Course glide() {
        return new Course(
                file,
                cache,
                new PictureSize(WIDTH, HEIGHT),
                IntStream.range(0, frames()).mapToObj(this::poseAt).toList());
    }

    int frames() {
        return (views.size() - 1) * FRAMES_PER_LEG + 1;
    }

    CameraPose poseAt(int frame) {
        int leg = Math.min(frame / FRAMES_PER_LEG, views.size() - 2);
        return pose(views.get(leg)).glideTo(pose(views.get(leg + 1)), (double) frame / FRAMES_PER_LEG - leg);
    }

    private static CameraPose pose(String view) {
        return Routes.pose(view.split(" ", -1), 0);
    }
}
